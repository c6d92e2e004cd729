//! Boards side by side, a row of each to a vector.

use tetris_core::{Board, Piece, Shape};

use crate::lanes::{LANES, Lanes, Row};

/// Every row of a board, and as many above it as a piece can span.
pub(super) const ROWS: usize = Board::MAX_HEIGHT as usize + Shape::SIZE as usize;

/// Up to sixteen boards, laid out so that one instruction works on a row of each.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) rows: [Row; ROWS],
    pub(super) len: usize,
    /// That of the highest stack.
    height: usize,
    /// The width and height of each board, a byte each.
    sizes: Row,
    /// All ones for each board that a clear has just made.
    pub(super) cleared: Row,
}

impl Batch {
    /// The most boards in a batch. A full one takes little longer than a single board.
    pub const CAPACITY: usize = LANES;

    /// No boards.
    pub const fn new() -> Self {
        Self {
            rows: [Row([0; LANES]); ROWS],
            len: 0,
            height: 0,
            sizes: Row([0; LANES]),
            cleared: Row([0; LANES]),
        }
    }

    /// Adds a board. False, with nothing added, if the batch is full.
    #[inline]
    pub fn push(&mut self, board: &Board) -> bool {
        if self.len >= LANES {
            return false;
        }
        let height = usize::from(board.stack_height());
        for (y, row) in (0..).zip(&mut self.rows[..height]) {
            row.0[self.len] = board.row(y);
        }
        self.sizes.0[self.len] = size_of_board(board);
        (self.len, self.height) = (self.len + 1, self.height.max(height));
        true
    }

    /// The same for a board whose last piece cleared a line. Rules such as `versus` then raise a
    /// piece that cannot start until it can.
    #[inline]
    pub fn push_after_clear(&mut self, board: &Board) -> bool {
        self.cleared.0.get_mut(self.len).into_iter().for_each(|lane| *lane = u16::MAX);
        self.push(board)
    }

    /// One or the other of those.
    #[inline]
    pub(crate) fn push_after(&mut self, board: &Board, has_cleared: bool) -> bool {
        if has_cleared { self.push_after_clear(board) } else { self.push(board) }
    }

    /// Whether every board has this width and height.
    #[inline(always)]
    pub(super) fn are_all(&self, size: [u8; 2]) -> bool {
        !((self.sizes ^ Row::splat(u16::from_le_bytes(size))) & Row::first(self.len)).any()
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = [u8; 2]> {
        self.sizes.0[..self.len].iter().map(|size| size.to_le_bytes())
    }

    /// Copies `parent` into every free place, ready for [`push_child`](Self::push_child).
    #[inline]
    pub(crate) fn expect_children(&mut self, parent: &Board) {
        let taken = Row::first(self.len);
        self.sizes = (self.sizes & taken) | Row::splat(size_of_board(parent)).without(taken);
        self.height = self.height.max(parent.stack_height().into());
        for (y, row) in (0..).zip(&mut self.rows[..self.height]) {
            *row = (*row & taken) | Row::splat(parent.row(y)).without(taken);
        }
    }

    /// Adds the board that the expected `parent` becomes when one of its placements locks. Returns
    /// the lines that it clears, and whether that empties the board.
    #[inline(always)]
    pub(crate) fn push_child(&mut self, parent: &Board, piece: &Piece) -> (u8, bool) {
        let (lane, full) = (self.len % LANES, u16::MAX >> (16 - parent.width()));
        let (shape, bottom) = (piece.at(0, 0), usize::from(piece.y()));
        (self.len, self.height) =
            (self.len + 1, self.height.max(bottom + usize::from(piece.height())));
        // As many rows as any piece has, since a loop of varying length costs more than they do.
        let mut any_full = false;
        for (up, row) in (0..).zip(&mut self.rows[bottom..][..Shape::SIZE.into()]) {
            row.0[lane] |= shape.row(up) << piece.x();
            any_full |= row.0[lane] == full;
        }
        if any_full { self.replace_with_child(lane, parent, *piece) } else { (0, false) }
    }

    #[cold]
    fn replace_with_child(&mut self, lane: usize, parent: &Board, piece: Piece) -> (u8, bool) {
        let mut child = *parent;
        let lines = child.place(&piece).unwrap_or(0);
        for (y, row) in (0..).zip(&mut self.rows[..self.height]) {
            row.0[lane] = child.row(y);
        }
        self.cleared.0[lane] = if lines > 0 { u16::MAX } else { 0 };
        (lines, child.stack_height() == 0)
    }

    /// That of the highest stack, with a limit that spares the kernels their bounds checks.
    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        self.height.min(Board::MAX_HEIGHT.into())
    }

    /// The rows up to the top of the highest stack.
    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows[..self.height]
    }

    /// The number of boards.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether there is no room for another.
    pub const fn is_full(&self) -> bool {
        self.len == LANES
    }

    /// Takes out every board.
    pub fn clear(&mut self) {
        self.rows[..self.height].fill(Row::default());
        (self.len, self.height, self.cleared) = (0, 0, Row::default());
    }
}

#[inline(always)]
const fn size_of_board(board: &Board) -> u16 {
    u16::from_le_bytes([board.width(), board.height()])
}

impl Default for Batch {
    fn default() -> Self {
        Self::new()
    }
}
