//! The locked cells: one bit a cell, one `u16` a row.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::shape::picture_rows;
use crate::window::Window;
use crate::{FAST, Piece, Shape};

/// The locked cells of a field, 4 to 16 wide and up to 40 high.
///
/// It reads and prints as a picture, top row first, with the same symbols as a [`Shape`]:
///
/// ```
/// use tetris_core::Board;
///
/// let board: Board = "#........./###.######".parse()?;
/// assert!(board.is_filled(0, 1));
/// assert_eq!(board.row(0), 0b11_1111_0111);
/// assert_eq!(board.to_string(), "#.........\n###.######");
/// # Ok::<(), tetris_core::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Bottom row first; bit 0 is the left column.
    rows: [u16; Self::MAX_HEIGHT as usize],
    width: u8,
    height: u8,
    /// One more than the highest row in use, so that drops and clears skip the empty air.
    stack_height: u8,
}

/// Why a size or a picture does not make a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The width is out of range.
    #[error("a board is 4 to 16 cells wide, not {0}")]
    Width(usize),
    /// The height is out of range.
    #[error("a board is 1 to 40 rows high, not {0}")]
    Height(usize),
    /// The rows of a picture differ in length.
    #[error("row {row} of the board has {found} cells, but its first row has {expected}")]
    Ragged {
        /// The row, counted from 1 at the top.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: u8,
    },
}

impl Board {
    /// The narrowest board.
    pub const MIN_WIDTH: u8 = 4;
    /// The widest board.
    pub const MAX_WIDTH: u8 = 16;
    /// The highest board, hidden rows included.
    pub const MAX_HEIGHT: u8 = 40;

    /// An empty board.
    ///
    /// # Errors
    ///
    /// If the width or the height is out of range.
    pub const fn new(width: u8, height: u8) -> Result<Self, BoardError> {
        if width < Self::MIN_WIDTH || width > Self::MAX_WIDTH {
            Err(BoardError::Width(width as usize))
        } else if height == 0 || height > Self::MAX_HEIGHT {
            Err(BoardError::Height(height as usize))
        } else {
            Ok(Self::empty(width, height))
        }
    }

    /// An empty board of a size that has been checked.
    pub(crate) const fn empty(width: u8, height: u8) -> Self {
        Self { rows: [0; Self::MAX_HEIGHT as usize], width, height, stack_height: 0 }
    }

    /// The number of columns.
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows, hidden ones included.
    pub const fn height(&self) -> u8 {
        self.height
    }

    /// One more than the highest row that has a cell; 0 for an empty board.
    pub const fn stack_height(&self) -> u8 {
        self.stack_height
    }

    /// The cells of row `y`, column 0 in the lowest bit. Rows above the board are empty.
    #[cfg_attr(target_arch = "avr", inline(never))]
    #[cfg_attr(not(target_arch = "avr"), inline)]
    pub fn row(&self, y: u8) -> u16 {
        self.rows.get(usize::from(y)).copied().unwrap_or(0)
    }

    /// Whether a locked cell is at `x`, `y`. Nothing outside the board is.
    pub fn is_filled(&self, x: u8, y: u8) -> bool {
        x < self.width && self.row(y) >> x & 1 != 0
    }

    /// Replaces row `y`. Cells outside the board are left out.
    pub fn set_row(&mut self, y: u8, cells: u16) {
        if y < self.height {
            self.rows[usize::from(y)] = cells & self.full_row();
            self.measure_from(self.stack_height.max(y + 1));
        }
    }

    /// Whether `piece` is inside the board and on free cells only.
    pub fn fits(&self, piece: &Piece) -> bool {
        self.fits_at(piece, piece.x, piece.y)
    }

    /// Locks `piece` where it is and takes out the rows that it fills, answering with their number.
    /// If it does not fit, nothing changes and the answer is `None`.
    #[inline]
    pub fn place(&mut self, piece: &Piece) -> Option<u8> {
        self.fits(piece).then(|| self.lock(piece).count_ones() as u8)
    }

    /// Whether `piece` would fit with its corner at `x`, `y`. A coordinate that has wrapped below
    /// zero is simply far outside.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn fits_at(&self, piece: &Piece, x: u8, y: u8) -> bool {
        is_within(x, piece.width, self.width)
            && is_within(y, piece.height, self.height)
            && (FAST && y >= self.stack_height || self.is_free(piece, x, y))
    }

    /// Whether a piece that is inside the board at `x`, `y` is on free cells there.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn is_free(&self, piece: &Piece, x: u8, y: u8) -> bool {
        if FAST && let Some(rows) = self.window(y) {
            return !rows.overlaps(Window::of(piece, x));
        }
        let above = self.rows.get(usize::from(y)..).unwrap_or_default();
        above.iter().zip(&piece.rows).all(|(row, &cells)| row & (u16::from(cells) << x) == 0)
    }

    /// The rows from `y` up, unless that is too near the top.
    #[inline]
    fn window(&self, y: u8) -> Option<Window> {
        self.rows.get(usize::from(y)..)?.first_chunk().copied().map(Window::new)
    }

    /// The row at which `piece`, which fits, comes to rest if it falls straight down.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn resting_row(&self, piece: &Piece) -> u8 {
        let mut y = piece.y.min(self.stack_height);
        if FAST && self.window(y).is_some() {
            let cells = Window::of(piece, piece.x);
            while self.window(y.wrapping_sub(1)).is_some_and(|rows| !rows.overlaps(cells)) {
                y -= 1;
            }
            return y;
        }
        while self.fits_at(piece, piece.x, y.wrapping_sub(1)) {
            y -= 1;
        }
        y
    }

    /// Whether the cell is filled or outside the board.
    pub(crate) fn is_blocked(&self, x: u8, y: u8) -> bool {
        x >= self.width || y >= self.height || self.is_filled(x, y)
    }

    pub(crate) const fn full_row(&self) -> u16 {
        u16::MAX >> (Self::MAX_WIDTH - self.width)
    }

    /// Adds a piece that fits, and takes out the rows that it fills. Bit `n` of the answer is set
    /// if the `n`th row of the piece, from its bottom, was one of them.
    #[inline(always)]
    pub(crate) fn lock(&mut self, piece: &Piece) -> u8 {
        if FAST && let Some(rows) = self.window(piece.y) {
            let rows = rows.joined(Window::of(piece, piece.x));
            if rows.iter().all(|&row| row != self.full_row()) {
                self.rows[usize::from(piece.y)..][..rows.len()].copy_from_slice(&rows);
                self.stack_height = self.stack_height.max(piece.y + piece.height);
                return 0;
            }
        }
        self.lock_row_by_row(piece)
    }

    fn lock_row_by_row(&mut self, piece: &Piece) -> u8 {
        let full = self.full_row();
        let top = self.stack_height.max(piece.y + piece.height);
        let (mut cleared, mut kept) = (0, piece.y);
        for y in piece.y..top {
            let within = y - piece.y;
            let cells = piece.rows.get(usize::from(within)).copied().unwrap_or(0);
            let row = core::mem::take(&mut self.rows[usize::from(y)]) | u16::from(cells) << piece.x;
            if cells != 0 && row == full {
                cleared |= 1 << within;
            } else {
                self.rows[usize::from(kept)] = row;
                kept += 1;
            }
        }
        self.measure_from(kept);
        cleared
    }

    /// Pushes the stack up by a row that is full but for `hole`. False if a cell fell off the top.
    pub(crate) fn raise(&mut self, hole: u8) -> bool {
        let fits = self.stack_height < self.height;
        self.rows.copy_within(..usize::from(self.height - 1), 1);
        self.rows[0] = self.full_row() & !(1 << hole);
        self.measure_from(self.height);
        fits
    }

    pub(crate) fn clear(&mut self) {
        self.rows.fill(0);
        self.stack_height = 0;
    }

    fn measure_from(&mut self, mut at_most: u8) {
        while at_most > 0 && self.row(at_most - 1) == 0 {
            at_most -= 1;
        }
        self.stack_height = at_most;
    }
}

/// Whether `length` cells from `start` end by `limit`.
#[inline(always)]
fn is_within(start: u8, length: u8, limit: u8) -> bool {
    if FAST {
        return u32::from(start) + u32::from(length) <= u32::from(limit);
    }
    start < limit && length <= limit - start
}

/// The picture gives the width and the lowest rows of a board 40 high.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(picture: &str) -> Result<Self, BoardError> {
        let rows = picture_rows(picture);
        let height = rows.clone().count();
        if !(1..=usize::from(Self::MAX_HEIGHT)).contains(&height) {
            return Err(BoardError::Height(height));
        }
        let width = rows.clone().next().map_or(0, |row| row.chars().count());
        let narrow = u8::try_from(width).map_err(|_| BoardError::Width(width))?;
        let mut board = Self::new(narrow, Self::MAX_HEIGHT)?;
        for (index, row) in rows.enumerate() {
            let found = row.chars().count();
            if found != width {
                return Err(BoardError::Ragged { row: index + 1, found, expected: narrow });
            }
            let cells =
                row.chars().rev().fold(0, |bits, c| bits << 1 | u16::from(Shape::is_cell(c)));
            board.set_row((height - 1 - index) as u8, cells);
        }
        Ok(board)
    }
}

/// Prints the rows in use, top first, in `#` and `.`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..self.stack_height).rev() {
            for x in 0..self.width {
                f.write_char(if self.is_filled(x, y) { '#' } else { '.' })?;
            }
            if y > 0 {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {}x{} (\n{self}\n)", self.width, self.height)
    }
}
