//! The ways a piece moves and the ways it can point.

/// The direction of a sideways move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const fn dx(self) -> i8 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}

/// A turn that a player can ask for. As a number, it is so many quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise = 1,
    /// A half turn.
    Half = 2,
    /// A quarter turn counter-clockwise.
    CounterClockwise = 3,
}

impl Turn {
    /// All three turns.
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Half, Self::CounterClockwise];

    /// The turn that undoes this one.
    #[must_use]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::CounterClockwise,
            Self::Half => Self::Half,
            Self::CounterClockwise => Self::Clockwise,
        }
    }
}

/// Which way a piece points. A piece drawn in the rules points [`Up`](Self::Up).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rotation {
    /// As drawn.
    #[default]
    Up,
    /// After a clockwise turn.
    Right,
    /// After a half turn.
    Down,
    /// After a counter-clockwise turn.
    Left,
}

impl Rotation {
    /// All four, clockwise from [`Up`](Self::Up).
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Where a piece points after `turn`.
    #[must_use]
    pub const fn turned(self, turn: Turn) -> Self {
        Self::from_quarters(self as u8 + turn as u8)
    }

    pub(crate) const fn from_quarters(quarters: u8) -> Self {
        match quarters % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }
}
