//! Plays a replay.

use std::sync::Arc;

use tetris_core::{Colours, Duel, Event, Game, Input, Millis, Player, Queued, Rules, TimedGame};

use super::print::hex;
use super::{Header, Replay};
use crate::Error;

/// How the games of a [`Match`] hold their rules: shared, so that a match is cheap to clone.
pub type MatchRules = Queued<Arc<Rules>, Arc<str>>;

/// One player's game in a [`Match`].
pub type MatchGame = TimedGame<MatchRules, Colours>;

/// How many more pieces than inputs a replay may lock. Some rules play on for ever by themselves,
/// and a two-line file could otherwise ask for hours of work.
const UNATTENDED_PIECES: u64 = 1_000_000;

/// What a [`Header`] starts: a game for one player or a duel, behind one set of methods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match(Sides);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Sides {
    One(Box<MatchGame>),
    Two(Box<Duel<MatchRules, Colours>>),
}

impl Match {
    /// The match at time 0.
    ///
    /// # Errors
    ///
    /// If the queue, the level or the board does not suit the rules.
    pub fn new(header: &Header) -> Result<Self, Error> {
        let rules = Queued::new(header.rules.clone(), header.queue.clone()).map_err(Error::new)?;
        let game = Game::with_setup(rules, &header.setup).map_err(Error::new)?.with_colours();
        Ok(Self(match header.contest {
            None => Sides::One(Box::new(TimedGame::new(game))),
            Some(contest) => {
                Sides::Two(Box::new(Duel::new(contest, [game.clone(), game], header.setup.seed)))
            }
        }))
    }

    /// The one game, or the two.
    pub fn games(&self) -> &[MatchGame] {
        match &self.0 {
            Sides::One(game) => std::slice::from_ref(game),
            Sides::Two(duel) => duel.games(),
        }
    }

    /// The duel, if there are two players.
    pub fn duel(&self) -> Option<&Duel<MatchRules, Colours>> {
        match &self.0 {
            Sides::One(_) => None,
            Sides::Two(duel) => Some(duel),
        }
    }

    /// The time since play began. It stops when the match is over.
    pub fn time(&self) -> Millis {
        match &self.0 {
            Sides::One(game) => game.time(),
            Sides::Two(duel) => duel.time(),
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
        }
    }

    /// Applies an input now. Outside a duel `player` is not looked at.
    pub fn apply(&mut self, player: Player, input: Input, mut on_event: impl FnMut(Player, Event)) {
        match &mut self.0 {
            Sides::One(game) => game.apply(input, |event| on_event(Player::One, event)),
            Sides::Two(duel) => duel.apply(player, input, on_event),
        }
    }

    /// Lets time pass until `time`, if that is still to come.
    pub fn advance_to(&mut self, time: Millis, mut on_event: impl FnMut(Player, Event)) {
        let elapsed = time.since(self.time());
        match &mut self.0 {
            Sides::One(game) => game.advance(elapsed, |event| on_event(Player::One, event)),
            Sides::Two(duel) => duel.advance(elapsed, on_event),
        }
    }

    pub(super) fn hashes(&self) -> Vec<u32> {
        self.games().iter().map(|game| game.state_hash()).collect()
    }
}

impl Replay {
    /// Plays to the end, and answers with the match as it then stands.
    ///
    /// # Errors
    ///
    /// If the header does not start a match, the match ends with other hashes than the replay's,
    /// or it locks over a million more pieces than it has inputs.
    pub fn play(&self) -> Result<Match, Error> {
        let mut played = Match::new(&self.header)?;
        let most_pieces = UNATTENDED_PIECES + self.entries.len() as u64;
        for entry in &self.entries {
            wait(&mut played, entry.time, most_pieces)?;
            played.apply(entry.player, entry.input, |_, _| {});
        }
        wait(&mut played, self.duration(), most_pieces)?;

        let found = played.hashes();
        if let Some(end) =
            self.end.as_ref().filter(|end| !end.hashes.is_empty() && end.hashes != found)
        {
            let error = Error::new(format!(
                "the hash is {}, but the game ends with {}; if you edited the replay, remove the hash",
                hex(&end.hashes),
                hex(&found)
            ));
            return Err(end.line.into_iter().fold(error, Error::on_line));
        }
        Ok(played)
    }
}

fn wait(played: &mut Match, until: Millis, most_pieces: u64) -> Result<(), Error> {
    const STRIDE: u32 = 60_000;
    while played.time() < until && !played.is_over() {
        played.advance_to(until.min(Millis(played.time().0.saturating_add(STRIDE))), |_, _| {});
        if played.games().iter().any(|game| u64::from(game.pieces()) > most_pieces) {
            return Err(Error::new(format!(
                "the game plays on by itself past the limit of {UNATTENDED_PIECES} pieces without input"
            )));
        }
    }
    Ok(())
}
