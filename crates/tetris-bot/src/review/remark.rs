//! What a review says of one piece.

use tetris_core::{Choice, Millis};

use crate::finesse::Judgement;

/// What a review says of one piece. Its choices are for the game as the piece came.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remark {
    /// The number of its round, from 1.
    pub round: u16,
    /// Its number in that round, from 1.
    pub piece: u32,
    /// When it came, by that round's clock.
    pub time: Millis,
    /// What was played.
    pub played: Choice,
    /// What the bot would have played, if it finds that better.
    pub better: Option<Choice>,
    /// How much better, from 0 to 10. Where the bot attacks, it is about so many rows of garbage;
    /// in any mode, a needless hole costs about 2.
    pub loss: f32,
    /// A spin that would have cleared lines, if this move lost by using its piece or spoiling it.
    pub missed_spin: Option<Choice>,
    /// A perfect clear that the pieces in sight could make, and no longer can after this one.
    pub missed_perfect_clear: Option<Vec<Choice>>,
    /// Its presses.
    pub finesse: Judgement,
}

impl Remark {
    /// Its loss, in a word.
    pub fn severity(&self) -> Severity {
        match self.loss {
            ..0.5 => Severity::Good,
            ..1.5 => Severity::Inaccuracy,
            ..3.0 => Severity::Mistake,
            _ => Severity::Blunder,
        }
    }
}

/// How much a move lost, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// As good as the bot can tell.
    Good,
    /// A little worse.
    Inaccuracy,
    /// Plainly worse.
    Mistake,
    /// Much worse.
    Blunder,
}

impl Severity {
    /// Its name in JSON, such as `blunder`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}
