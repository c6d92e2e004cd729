//! The colours of locked cells: a layer beside the board that never changes how a game plays.

use crate::{Board, Colour, Piece};

/// Whether a [`Game`](crate::Game) remembers the colours of locked cells: [`Colours`] or
/// [`NoColours`]. The trait is sealed.
pub trait ColourLayer: sealed::Layer {}

/// No colours, at no cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoColours;

/// The colour of every locked cell, in 320 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colours {
    /// Four bits a cell. An empty cell has zero, and in a filled one zero is garbage.
    rows: [u64; Board::MAX_HEIGHT as usize],
}

impl ColourLayer for NoColours {}
impl ColourLayer for Colours {}

mod sealed {
    /// Mirrors the changes that a game makes to its board.
    // It has no constants, since those would rule out `dyn ColourLayer`.
    pub trait Layer {
        /// Whatever is on the board counts as garbage.
        fn blank() -> Self
        where
            Self: Sized;
        fn has_colours(&self) -> bool;

        fn lock(&mut self, _piece: &crate::Piece, _cleared: u8) {}
        fn raise(&mut self, _height: u8) {}
        fn row(&self, _y: u8) -> u64 {
            0
        }
        fn set_row(&mut self, _y: u8, _cells: u64) {}
    }
}

impl sealed::Layer for NoColours {
    #[inline]
    fn blank() -> Self {
        Self
    }

    #[inline]
    fn has_colours(&self) -> bool {
        false
    }
}

impl sealed::Layer for Colours {
    #[inline]
    fn blank() -> Self {
        Self { rows: [0; _] }
    }

    #[inline]
    fn has_colours(&self) -> bool {
        true
    }

    fn lock(&mut self, piece: &Piece, cleared: u8) {
        for (row, &cells) in self.rows[usize::from(piece.y)..].iter_mut().zip(&piece.rows) {
            // A 1 in the nibble of each cell.
            let ones = (0..5).fold(0, |ones, x| ones | u64::from(cells >> x & 1) << (4 * x))
                << (4 * piece.x);
            *row = *row & !(ones * 15) | (ones * u64::from(piece.colour.0));
        }
        for within in (0..piece.height).rev().filter(|within| cleared >> within & 1 != 0) {
            let y = usize::from(piece.y + within);
            self.rows[y] = 0;
            self.rows[y..].rotate_left(1);
        }
    }

    fn raise(&mut self, height: u8) {
        self.rows[..height.into()].rotate_right(1);
        self.rows[0] = 0;
    }

    fn row(&self, y: u8) -> u64 {
        self.rows[usize::from(y)]
    }

    fn set_row(&mut self, y: u8, cells: u64) {
        self.rows[usize::from(y)] = cells;
    }
}

impl Colours {
    pub(crate) fn set(&mut self, x: u8, y: u8, colour: Colour) {
        let row = &mut self.rows[usize::from(y)];
        *row = *row & !(15 << (4 * x)) | u64::from(colour.0) << (4 * x);
    }

    /// The colour of a cell that the board has filled.
    pub(crate) fn get(&self, x: u8, y: u8) -> Colour {
        Colour::new((self.rows[usize::from(y)] >> (4 * x)) as u8 & 15).unwrap_or(Colour::GARBAGE)
    }
}
