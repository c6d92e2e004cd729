//! Buttons, and everything else that can happen to a timed game from outside.

use crate::{Choice, Direction, Garbage, Kind, Turn};

/// A button of the game, whatever key or switch stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Moves left, and repeats while held.
    Left,
    /// Moves right, and repeats while held.
    Right,
    /// Moves down, and falls fast while held.
    SoftDrop,
    /// Drops the piece and locks it.
    HardDrop,
    /// Turns clockwise.
    RotateCw,
    /// Turns counter-clockwise.
    RotateCcw,
    /// Makes a half turn.
    Rotate180,
    /// Swaps the piece with the one in the hold.
    Hold,
}

impl Button {
    /// Every button.
    pub const ALL: &[Self] = &[
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::RotateCw,
        Self::RotateCcw,
        Self::Rotate180,
        Self::Hold,
    ];

    /// The button's name in a replay, such as `soft-drop`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::SoftDrop => "soft-drop",
            Self::HardDrop => "hard-drop",
            Self::RotateCw => "rotate-cw",
            Self::RotateCcw => "rotate-ccw",
            Self::Rotate180 => "rotate-180",
            Self::Hold => "hold",
        }
    }

    /// That of left or right.
    pub(crate) const fn direction(self) -> Direction {
        if matches!(self, Self::Left) { Direction::Left } else { Direction::Right }
    }

    /// That of one of the three buttons that turn.
    pub(crate) const fn turn(self) -> Turn {
        match self {
            Self::RotateCw => Turn::Clockwise,
            Self::RotateCcw => Turn::CounterClockwise,
            _ => Turn::Half,
        }
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One line of a replay: something that happens to a [`TimedGame`](crate::TimedGame) at a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// A button goes down.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// A button goes down and comes up again at once.
    Tap(Button),
    /// The piece takes one [`step_down`](crate::Game::step_down), as in turn-based play.
    Step,
    /// An attack arrives, and waits to rise.
    Garbage(Garbage),
    /// The piece is [placed](crate::Game::place).
    Place(Choice),
    /// A piece is [dealt](crate::Game::deal).
    Deal(Kind),
    /// Left or right goes down with its repeat delay already over, as when it was held through a
    /// countdown. Any other button simply goes down.
    Charge(Button),
    /// The player gives up, which ends the game.
    Resign,
}
