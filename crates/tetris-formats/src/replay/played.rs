//! A match as it stands.

use std::sync::Arc;

use tetris_core::battle::{Decision, Tally};
use tetris_core::{
    Battle, Colours, Contest, Duel, Event, Input, Millis, Player, Queued, Rules, Seat, TimedGame,
};

use super::Header;
use super::rounds::Rounds;
use crate::Error;

/// How the games of a [`Match`] hold their rules: shared, so that a match is cheap to clone.
pub type MatchRules = Queued<Arc<Rules>, Arc<str>>;

/// One player's game in a [`Match`].
pub type MatchGame = TimedGame<MatchRules, Colours>;

/// What a [`Header`] starts: a game for one player, a duel, or rounds of battle for up to eight,
/// behind one set of methods.
///
/// One clock runs through all the rounds. When a round is decided its games stay for
/// [`Tally::BREAK`], in which inputs do nothing, and then the next begins by itself.
///
/// ```
/// use tetris_core::{Button, Input, Millis, Seat};
/// use tetris_formats::replay::{Match, Replay};
///
/// let replay: Replay = "tetris-replay 2\nseats 2\nfirst-to 3".parse()?;
/// let (mut played, [first, second, ..]) = (Match::new(replay.header())?, Seat::ALL);
/// while !played.games()[first.index()].is_over() {
///     played.input(first, Input::Tap(Button::HardDrop), |_seat, _event| {});
/// }
/// played.run_to(Millis(5000), |_seat, _event| {});
/// assert_eq!((played.round(), played.tally().wins(second)), (2, 1));
/// # Ok::<(), tetris_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match(Sides);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Sides {
    One(Box<MatchGame>),
    Two(Box<Duel<MatchRules, Colours>>),
    Seated(Box<Rounds>),
}

impl Match {
    /// The match at time 0.
    ///
    /// # Errors
    ///
    /// If the queue, the level or the position does not suit the rules, or the seats are not two
    /// to eight where they are needed.
    pub fn new(header: &Header) -> Result<Self, Error> {
        header.check_seats().map_err(|(_, error)| error)?;
        if !header.seats.is_empty() {
            return Ok(Self(Sides::Seated(Box::new(Rounds::new(header)?))));
        }
        let seed = header.setup.seed;
        let game = header.start(&header.rules, seed).map_err(|(_, error)| error)?;
        Ok(Self(match header.contest {
            None => Sides::One(Box::new(header.with_clock(game))),
            Some(contest) => Sides::Two(Box::new(Duel::new(contest, [game.clone(), game], seed))),
        }))
    }

    /// The games of this round, in the order of [`Seat::index`].
    pub fn games(&self) -> &[MatchGame] {
        match &self.0 {
            Sides::One(game) => std::slice::from_ref(game),
            Sides::Two(duel) => duel.games(),
            Sides::Seated(rounds) => rounds.battle.games(),
        }
    }

    /// The seat of each game.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        Seat::ALL.into_iter().take(self.games().len())
    }

    /// The duel, if there are two players and the header has no seats.
    pub fn duel(&self) -> Option<&Duel<MatchRules, Colours>> {
        if let Sides::Two(duel) = &self.0 { Some(duel) } else { None }
    }

    /// This round, if the header has seats.
    pub fn battle(&self) -> Option<&Battle<MatchRules, Colours>> {
        self.rounds().map(|rounds| &rounds.battle)
    }

    /// How a round is won, if there are several players.
    pub fn contest(&self) -> Option<Contest> {
        self.duel().map(Duel::contest).or(self.battle().map(Battle::contest))
    }

    /// The number of this round, from 1. In a break it is still the one that was decided.
    pub fn round(&self) -> u16 {
        self.tally().rounds() + u16::from(self.decision().is_none())
    }

    /// How this round ended, once it has. A game for one has no decision.
    pub fn decision(&self) -> Option<Decision> {
        let verdict = self.duel().and_then(Duel::verdict);
        verdict.map(Decision::from).or(self.battle().and_then(Battle::decision))
    }

    /// The rounds won, with this one once it is decided, and how the whole match ended.
    pub fn tally(&self) -> Tally {
        self.rounds().map(|rounds| rounds.tally).unwrap_or_else(|| {
            let mut tally = Tally::new(1);
            self.decision().into_iter().for_each(|decision| tally.record(decision));
            tally
        })
    }

    /// In the break between two rounds, the time at which the next begins.
    pub fn next_round_at(&self) -> Option<Millis> {
        self.rounds()?.next_round_at()
    }

    /// The time since play began, through all the rounds. It stops when the match is over.
    pub fn time(&self) -> Millis {
        match &self.0 {
            Sides::One(game) => game.time(),
            Sides::Two(duel) => duel.time(),
            Sides::Seated(rounds) => rounds.now,
        }
    }

    /// Whether nothing more can happen.
    pub fn is_over(&self) -> bool {
        self.next_deadline().is_none()
    }

    /// How long from now until something happens by itself. `None` once the match is over.
    pub fn next_deadline(&self) -> Option<Millis> {
        match &self.0 {
            Sides::One(game) => game.next_deadline(),
            Sides::Two(duel) => duel.next_deadline(),
            Sides::Seated(rounds) => rounds.next_deadline(),
        }
    }

    /// Applies a seat's input now. In a game for one `seat` is not looked at, and otherwise an
    /// empty seat's input does nothing.
    pub fn input(&mut self, seat: Seat, input: Input, mut on_event: impl FnMut(Seat, Event)) {
        match (&mut self.0, player_in(seat)) {
            (Sides::One(game), _) => game.apply(input, |event| on_event(Seat::default(), event)),
            (Sides::Two(duel), Some(player)) => {
                duel.apply(player, input, |player, event| on_event(player.into(), event));
            }
            (Sides::Two(_), None) => {}
            (Sides::Seated(rounds), _) => rounds.battle.apply(seat, input, on_event),
        }
    }

    /// Lets time pass until `time`, if that is still to come.
    pub fn run_to(&mut self, time: Millis, mut on_event: impl FnMut(Seat, Event)) {
        match &mut self.0 {
            Sides::One(game) => game.advance_to(time, |event| on_event(Seat::default(), event)),
            Sides::Two(duel) => {
                duel.advance_to(time, |player, event| on_event(player.into(), event));
            }
            Sides::Seated(rounds) => rounds.run_to(time, on_event),
        }
    }

    /// [`input`](Self::input), for the first two seats.
    pub fn apply(&mut self, player: Player, input: Input, on_event: impl FnMut(Player, Event)) {
        self.input(player.into(), input, for_players(on_event));
    }

    /// [`run_to`](Self::run_to), telling only of the first two seats.
    pub fn advance_to(&mut self, time: Millis, on_event: impl FnMut(Player, Event)) {
        self.run_to(time, for_players(on_event));
    }

    pub(super) fn rounds(&self) -> Option<&Rounds> {
        if let Sides::Seated(rounds) = &self.0 { Some(rounds) } else { None }
    }

    pub(super) fn hashes(&self) -> Vec<u32> {
        self.games().iter().map(|game| game.state_hash()).collect()
    }
}

pub(super) fn player_in(seat: Seat) -> Option<Player> {
    Player::BOTH.get(seat.index()).copied()
}

fn for_players(mut on_event: impl FnMut(Player, Event)) -> impl FnMut(Seat, Event) {
    move |seat, event| player_in(seat).into_iter().for_each(|player| on_event(player, event))
}
