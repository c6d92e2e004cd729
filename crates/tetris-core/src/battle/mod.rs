//! Matches for two to eight: a [`Battle`] is one round, and a [`Tally`] counts the rounds.
//!
//! ```
//! use tetris_core::battle::{Battle, Decision, Handicap, Seat, Tally};
//! use tetris_core::{Button, Contest, Game, Input, Millis, Preset, TimedGame};
//!
//! let mut tally = Tally::new(2);
//! while tally.decision().is_none() {
//!     // The same seed deals everyone the same pieces.
//!     let seed = tally.seed(9);
//!     let seat = (TimedGame::new(Game::new(Preset::Modern, seed)), Handicap::NONE);
//!     let mut round = Battle::new(Contest::Battle, [seat.clone(), seat.clone(), seat], seed)?;
//!     let decision = loop {
//!         for &reckless in &Seat::ALL[..2] {
//!             round.apply(reckless, Input::Tap(Button::HardDrop), |_seat, _event| {});
//!         }
//!         round.advance_to(Millis(round.time().0 + 16), |_seat, _event| {});
//!         if let Some(decision) = round.decision() {
//!             break decision;
//!         }
//!     };
//!     tally.record(decision);
//! }
//! assert_eq!((tally.decision(), tally.rounds()), (Some(Decision::Won(Seat::ALL[2])), 2));
//! # Ok::<(), tetris_core::battle::SeatsError>(())
//! ```

mod attacks;
mod decision;
mod seat;
mod tally;

use heapless::Vec;

pub use attacks::{Attacks, Handicap};
pub use decision::Decision;
use decision::Standing;
pub use seat::Seat;
pub use tally::Tally;

use crate::{ColourLayer, Contest, Event, Input, Millis, NoColours, Preset, RuleSource, TimedGame};

const SEATS: usize = Seat::ALL.len();

/// Too few games for a [`Battle`], or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a battle has 2 to {SEATS} seats")]
#[non_exhaustive]
pub struct SeatsError;

/// One round: two to eight timed games on one clock, each under rules of its own.
///
/// A millisecond is settled when the clock leaves it. Only then do its attacks arrive, and is the
/// round judged, so the order in which seats act within it changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Battle<R = Preset, C = NoColours> {
    contest: Contest,
    games: Vec<TimedGame<R, C>, SEATS>,
    attacks: Attacks,
    /// The rows that each seat has sent in this millisecond.
    sent: [u8; SEATS],
    now: Millis,
    decision: Option<Decision>,
}

impl<R: RuleSource, C: ColourLayer> Battle<R, C> {
    /// Seats the games in their order. `seed` decides where the holes in the garbage are.
    ///
    /// # Errors
    ///
    /// If there are fewer than two, or more than eight.
    pub fn new(
        contest: Contest,
        seats: impl IntoIterator<Item = (TimedGame<R, C>, Handicap)>,
        seed: u64,
    ) -> Result<Self, SeatsError> {
        let (mut games, mut handicaps) = (Vec::new(), [Handicap::NONE; SEATS]);
        for (game, handicap) in seats {
            games.push(game).map_err(|_| SeatsError)?;
            handicaps[games.len() - 1] = handicap;
        }
        if games.len() < 2 {
            return Err(SeatsError);
        }
        let attacks = Attacks::new(handicaps, seed);
        Ok(Self { contest, games, attacks, sent: [0; SEATS], now: Millis(0), decision: None })
    }

    /// How the round is won.
    pub const fn contest(&self) -> Contest {
        self.contest
    }

    /// The games, in the order of [`Seat::index`]. A seat is out when its game is over.
    pub fn games(&self) -> &[TimedGame<R, C>] {
        &self.games
    }

    /// The time since the round began. It stops when there is a decision.
    pub const fn time(&self) -> Millis {
        self.now
    }

    /// How the round ended, once the clock has left the millisecond in which it did.
    pub const fn decision(&self) -> Option<Decision> {
        self.decision
    }

    /// Who gets `seat`'s next attack: the next opponent in turn who is not out. Nobody in a race.
    pub fn target(&self, seat: Seat) -> Option<Seat> {
        let is_in = |seat: Seat| self.games.get(seat.index()).is_some_and(|game| !game.is_over());
        let attacks = self.contest == Contest::Battle && seat.index() < self.games.len();
        self.attacks.target(seat, is_in).filter(|_| attacks)
    }

    /// How long from now until something happens by itself. `None` once there is a decision.
    pub fn next_deadline(&self) -> Option<Millis> {
        if self.decision.is_some() {
            None
        } else if self.sent != [0; SEATS] || self.judge().is_some() {
            Some(Millis(1))
        } else {
            self.games.iter().filter_map(TimedGame::next_deadline).min()
        }
    }

    /// Applies one seat's input now. It does nothing for an empty seat, or once there is a decision.
    pub fn apply(&mut self, seat: Seat, input: Input, mut on_event: impl FnMut(Seat, Event)) {
        if let Some(game) = self.games.get_mut(seat.index()).filter(|_| self.decision.is_none()) {
            game.apply(input, listen(seat, &mut self.sent[seat.index()], &mut on_event));
        }
    }

    /// Lets time pass for all until `time` since the round began. A moment that is past does nothing.
    pub fn advance_to(&mut self, time: Millis, mut on_event: impl FnMut(Seat, Event)) {
        while self.now < time && self.decision.is_none() {
            self.settle();
            let stride = self.next_deadline().unwrap_or(Millis(1)).min(time.since(self.now));
            self.now.0 += stride.0;
            if self.decision.is_none() {
                for (seat, game) in Seat::ALL.into_iter().zip(&mut self.games) {
                    game.advance(stride, listen(seat, &mut self.sent[seat.index()], &mut on_event));
                }
            }
        }
    }

    fn settle(&mut self) {
        for (seat, rows) in Seat::ALL.into_iter().zip(core::mem::take(&mut self.sent)) {
            if rows > 0
                && let Some(target) = self.target(seat)
                && let game = &mut self.games[target.index()]
                && let Some(garbage) = self.attacks.send(seat, target, rows, game.board().width())
            {
                game.apply(Input::Garbage(garbage), |_| {});
            }
        }
        self.decision = self.judge();
    }

    fn judge(&self) -> Option<Decision> {
        let standing =
            |game: &TimedGame<R, C>| Standing { ending: game.ending(), score: game.score() };
        Decision::of(self.contest, self.games.iter().map(standing))
    }
}

/// Passes the events of one side on, adding up the garbage that it sends.
pub(crate) fn listen<S: Copy>(
    side: S,
    sent: &mut u8,
    mut on_event: impl FnMut(S, Event),
) -> impl FnMut(Event) {
    move |event| {
        if let Some(lock) = event.lock() {
            *sent = sent.saturating_add(lock.sent());
        }
        on_event(side, event);
    }
}
