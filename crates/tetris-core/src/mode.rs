//! What a game is played for, and how it ends.

use crate::{Millis, Preset};

/// The goal of a game. Any mode works under any rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Clear 150 lines, for points.
    Marathon,
    /// Play until the stack tops out.
    Endless,
    /// Clear 40 lines, or another [goal](crate::Setup::goal), against the clock.
    Sprint,
    /// Score for two minutes. Only a [`TimedGame`](crate::TimedGame) has the clock to end it.
    Ultra,
    /// Clear ten rows of messy garbage, or another goal, against the clock. Ten show at a time, and
    /// more rise when a piece locks without a clear.
    Dig,
    /// The game never speeds up, and topping out only empties the field.
    Zen,
    /// Reach level 999, for a [grade](crate::TimedGame::grade).
    Master,
    /// Last as long as you can, while the clock raises messy rows ever faster.
    Survival,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[
        Self::Marathon,
        Self::Endless,
        Self::Sprint,
        Self::Ultra,
        Self::Dig,
        Self::Zen,
        Self::Master,
        Self::Survival,
    ];

    /// The levels in a section of [`Master`](Self::Master), and of
    /// [rules that have them](crate::rules::LevelUp::Sections).
    pub const SECTION: u16 = 100;

    pub(crate) const MASTER_LEVEL: u16 = 999;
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
            Self::Master => "master",
            Self::Survival => "survival",
        }
    }

    /// The rules that a front-end plays it under, unless told otherwise.
    pub const fn usual_rules(self) -> Preset {
        match self {
            Self::Master => Preset::Arcade,
            _ => Preset::Modern,
        }
    }

    /// The [goals](crate::Setup::goal) that a front-end offers; none, if the mode takes none.
    pub const fn goals(self) -> &'static [u16] {
        match self {
            Self::Sprint => &[20, 40, 100],
            Self::Dig => &[10, 18, 100],
            _ => &[],
        }
    }

    /// Its goal where a set-up gives none, if it takes one.
    pub const fn usual_goal(self) -> Option<u16> {
        match self {
            Self::Sprint => Some(40),
            Self::Dig => Some(Self::DIG_ROWS as u16),
            _ => None,
        }
    }

    /// Whether it needs the state that a basic build lacks.
    pub(crate) const fn is_extended(self) -> bool {
        matches!(self, Self::Ultra | Self::Master | Self::Survival)
    }

    /// How long survival waits for a row, after so many have `risen`.
    pub(crate) const fn survival_wait(risen: u16) -> Millis {
        Millis(240_000 / (48 + risen as u32))
    }

    /// The number of lines that usually finishes the game, if that is the goal.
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
    /// The mode's lines are cleared, or its level is reached.
    GoalReached,
    /// The mode's time is up.
    TimeUp,
    /// A queue that [ends](crate::Supply::Nothing) has been played.
    OutOfPieces,
    /// The player [gave up](crate::Input::Resign).
    Resigned,
}
