//! What a game is played for, and how it ends.

use crate::Millis;

/// The goal of a game. Any mode works under any rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Clear 150 lines, for points.
    Marathon,
    /// Play until the stack tops out.
    Endless,
    /// Clear 40 lines, against the clock.
    Sprint,
    /// Score for two minutes. Only a [`TimedGame`](crate::TimedGame) has the clock to end it.
    Ultra,
    /// Clear ten rows of messy garbage, against the clock.
    Dig,
    /// The game never speeds up, and topping out only empties the field.
    Zen,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] =
        &[Self::Marathon, Self::Endless, Self::Sprint, Self::Ultra, Self::Dig, Self::Zen];

    pub(crate) const DIG_ROWS: u8 = 10;

    /// The mode's name in a replay and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Marathon => "marathon",
            Self::Endless => "endless",
            Self::Sprint => "sprint",
            Self::Ultra => "ultra",
            Self::Dig => "dig",
            Self::Zen => "zen",
        }
    }

    /// The number of lines that finishes the game, if that is the goal.
    pub const fn line_goal(self) -> Option<u32> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint => Some(40),
            _ => None,
        }
    }

    /// The time at which the game ends, if it has a limit.
    pub const fn time_limit(self) -> Option<Millis> {
        match self {
            Self::Ultra => Some(Millis(120_000)),
            _ => None,
        }
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A piece could not start, locked above the field, or garbage pushed the stack out.
    ToppedOut,
    /// The mode's lines are cleared.
    GoalReached,
    /// The mode's time is up.
    TimeUp,
}
