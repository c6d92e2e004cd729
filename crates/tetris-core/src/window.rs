//! Five rows as two numbers, so that a piece meets the stack with no loop and no branch.

use crate::Piece;

/// As many rows as a piece can span.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The lower four, the lowest in the lowest bits.
    lower: u64,
    top: u16,
}

impl Window {
    #[inline]
    pub(crate) fn new([a, b, c, d, top]: [u16; 5]) -> Self {
        let row = |cells: u16, y: u8| u64::from(cells) << (16 * y);
        Self { lower: row(a, 0) | row(b, 1) | row(c, 2) | row(d, 3), top }
    }

    /// The cells of `piece` at column `x`, where it must be between the walls.
    #[inline]
    pub(crate) fn of(piece: &Piece, x: u8) -> Self {
        let Self { lower, top } = Self::new(piece.rows.map(u16::from));
        Self { lower: lower << x, top: top << x }
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.lower & other.lower | u64::from(self.top & other.top) != 0
    }

    /// The rows that the two make together.
    #[inline]
    pub(crate) fn joined(self, other: Self) -> [u16; 5] {
        let row = |y: u8| ((self.lower | other.lower) >> (16 * y)) as u16;
        [row(0), row(1), row(2), row(3), self.top | other.top]
    }
}
