//! The seam between a match and whoever plays one side of it.

use std::collections::VecDeque;

use tetris_core::{Input, Millis};
use tetris_formats::replay::Match;

/// What kind of player fills a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OccupantKind {
    /// Someone at this computer's keyboard, pads or screen.
    Person,
    /// A bot, ours or another program.
    Bot,
    /// Someone elsewhere, in an online match that has ended.
    Remote,
}

/// Whoever fills a seat. Every input of a match comes from one of these: the match stops its clock
/// when one is [`due`](Self::due), lets it [`act`](Self::act), and records what it did.
pub trait Occupant {
    /// What kind of player this is.
    fn kind(&self) -> OccupantKind;

    /// When it next acts, by the match's clock. A time that has passed means at once, and `None`
    /// that it has nothing to do for now.
    fn due(&self) -> Option<Millis>;

    /// Does what is due, and returns the input for its own game, if any. It is called again for as
    /// long as it stays due.
    fn act(&mut self, play: &Match) -> Option<Input>;

    /// Takes an input from this computer's keyboard, pads or screen.
    fn hear(&mut self, _input: Input) {}

    /// Learns that the clock has stopped, for who knows how long.
    fn rest(&mut self) {}

    /// Learns that `play` has begun another round, with new games.
    fn begin_round(&mut self, _play: &Match) {}

    /// What it calls itself, if it has said.
    fn name(&self) -> Option<&str> {
        None
    }

    /// How it has failed, if it has. It then forfeits.
    fn fault(&self) -> Option<&str> {
        None
    }
}

/// Someone at this computer, who does at once what the keys say.
#[derive(Default)]
pub(super) struct Person {
    heard: VecDeque<Input>,
}

impl Occupant for Person {
    fn kind(&self) -> OccupantKind {
        OccupantKind::Person
    }

    fn due(&self) -> Option<Millis> {
        self.heard.front().map(|_| Millis(0))
    }

    fn act(&mut self, _: &Match) -> Option<Input> {
        self.heard.pop_front()
    }

    fn hear(&mut self, input: Input) {
        self.heard.push_back(input);
    }
}

/// Someone who played elsewhere, and has nothing more to do.
pub(super) struct Remote;

impl Occupant for Remote {
    fn kind(&self) -> OccupantKind {
        OccupantKind::Remote
    }

    fn due(&self) -> Option<Millis> {
        None
    }

    fn act(&mut self, _: &Match) -> Option<Input> {
        None
    }
}
