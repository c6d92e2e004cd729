//! A match that bots play by themselves: for the demo, and for measuring them.

use std::time::Duration;

use tetris_core::Seat;
use tetris_formats::Error;
use tetris_formats::replay::{Header, Match, Replay};

use super::bot::{Level, Opponent};
use super::rounds::Rounds;
use super::session::Session;

/// A match with a bot on every side.
pub struct BotMatch {
    session: Session,
}

impl BotMatch {
    /// The seats have the `levels` by turns.
    pub fn new(header: Header, levels: [Level; 2]) -> Result<Self, Error> {
        let mut session = Session::new(header, Rounds::default())?;
        for (seat, level) in session.play().seats().zip(levels.into_iter().cycle()) {
            session.seat_bot(seat, &Opponent::Bot(level)).map_err(Error::new)?;
        }
        Ok(Self { session })
    }

    /// Lets time pass, up to the app's time `now`.
    pub fn run_for(&mut self, time: Duration, now: Duration) {
        self.session.next_round(now);
        self.session.run_for(time, now);
    }

    /// How long until the game or a bot does something. `None` once the match is over.
    pub fn until_deadline(&self) -> Option<Duration> {
        self.session.until_deadline()
    }

    /// The match as it stands.
    pub const fn play(&self) -> &Match {
        self.session.play()
    }

    /// The rows of garbage that a side has earned.
    pub fn attack(&self, seat: Seat) -> u32 {
        self.session.tracked().seen[seat.index()].stats.attack
    }

    /// The buttons that have been pressed.
    pub const fn replay(&self) -> &Replay {
        self.session.replay()
    }

    pub(super) const fn session(&self) -> &Session {
        &self.session
    }
}
