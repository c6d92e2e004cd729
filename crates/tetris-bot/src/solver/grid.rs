//! The lines to clear, as one bit for each cell.

use tetris_core::{Board, Piece};

/// Cells, row after row from the bottom left.
pub(super) type Cells = u64;

/// The cells of every piece.
pub(super) const PIECE_CELLS: u32 = 4;
/// The most lines, and the most cells in them, which leaves a key three bits for a kind.
pub(super) const MOST_LINES: u8 = 6;
const MOST_CELLS: u8 = 60;

/// How the cells of a field lie in [`Cells`].
///
/// A position is its *room*: the cells that are still to be filled. A row that is cleared is taken
/// out, so every row up to the highest has some room, and a perfect clear leaves none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) width: u32,
    /// The lowest row, and the leftmost column.
    row: Cells,
    column: Cells,
}

impl Grid {
    pub(super) fn new(width: u8) -> Self {
        let column = (0..Self::most_lines(width)).fold(0, |cells, y| cells | 1 << (y * width));
        Self { width: width.into(), row: (1 << width) - 1, column }
    }

    pub(super) fn most_lines(width: u8) -> u8 {
        MOST_LINES.min(MOST_CELLS / width)
    }

    /// The free cells in the lowest `lines` of `board`.
    pub(super) fn room_of(&self, board: &Board, lines: u8) -> Cells {
        let free = |y| !Cells::from(board.row(y)) & self.row;
        (0..lines).rev().fold(0, |room, y| room << self.width | free(y))
    }

    /// Makes `board` the one that has `room`.
    pub(super) fn lay_out(&self, room: Cells, board: &mut Board) {
        for y in (0..MOST_LINES).rev() {
            let free = room.unbounded_shr(u32::from(y) * self.width) & self.row;
            board.set_row(y, if free == 0 { 0 } else { !free as u16 });
        }
    }

    /// The cells of `piece`, unless one is outside `room`.
    #[inline]
    pub(super) fn cells_of(&self, piece: &Piece, room: Cells) -> Option<Cells> {
        let top = piece.y() + piece.height() - 1;
        (room.unbounded_shr(u32::from(top) * self.width) != 0).then(|| {
            let row = |up| Cells::from(piece.row(piece.y() + up)) << (u32::from(up) * self.width);
            (row(0) | row(1) | row(2) | row(3)) << (u32::from(piece.y()) * self.width)
        })
    }

    /// The room that is left when `cells` are filled, and full rows have been cleared.
    #[inline]
    pub(super) fn after(&self, room: Cells, cells: Cells) -> Cells {
        let mut room = room ^ cells;
        let mut full = self.column & !self.rows_with(room) & self.rows_with(cells);
        while full != 0 {
            let below = (1 << full.ilog2()) - 1;
            (room, full) = (room & below | room >> self.width & !below, full & below);
        }
        room
    }

    /// The leftmost cell of each row that has one of `cells`.
    #[inline]
    fn rows_with(&self, cells: Cells) -> Cells {
        // Adding all ones to the rest of a row carries into its last cell.
        let last = self.column << (self.width - 1);
        let rest = last - self.column;
        ((((cells & rest) + rest) | cells) & last) >> (self.width - 1)
    }

    /// A bit for each column that has one of `cells`.
    #[inline]
    fn columns_with(&self, cells: Cells) -> Cells {
        let three = cells | cells >> (3 * self.width);
        (three | three >> self.width | three >> (2 * self.width)) & self.row
    }

    /// Some `cells`, moved as far left as they go.
    #[inline]
    pub(super) fn against_wall(&self, cells: Cells) -> Cells {
        cells >> self.columns_with(cells).trailing_zeros()
    }

    /// The lowest row in which one of `cells` is at the left wall.
    #[inline]
    pub(super) fn lowest_at_wall(&self, cells: Cells) -> usize {
        ((cells & self.column).trailing_zeros() / self.width) as usize
    }

    /// Those of `cells` that are in the first four columns of row `y`.
    #[inline]
    pub(super) fn start_of_row(&self, cells: Cells, y: u32) -> usize {
        cells.unbounded_shr(y * self.width) as usize & 15
    }

    /// Whether a wall that no piece can cross, whatever is cleared, parts off cells that do not
    /// come to whole pieces.
    #[inline]
    pub(super) fn is_split_unevenly(&self, room: Cells) -> bool {
        let mut walls = self.columns_with(room) & !self.columns_with(room & room >> 1);
        while walls != 0 {
            let left = self.column * (walls ^ (walls - 1));
            if !(room & left).count_ones().is_multiple_of(PIECE_CELLS) {
                return true;
            }
            walls &= walls - 1;
        }
        false
    }

    /// The cells of `room` that have a filled one somewhere above.
    #[inline]
    pub(super) fn covered(&self, room: Cells) -> Cells {
        let filled = (self.rows_with(room) * self.row) & !room;
        let near = filled >> self.width | filled >> (2 * self.width);
        room & (near | near >> (2 * self.width) | near >> (3 * self.width))
    }

    /// How unpromising `room` looks: its stretches along the rows, and its covered cells.
    #[inline]
    pub(super) fn roughness(&self, room: Cells) -> u32 {
        let beside = room & room >> 1 & !(self.column << (self.width - 1));
        let stretches = room.count_ones() - beside.count_ones();
        let roofs = room & !(room >> self.width) & self.covered(room);
        4 * stretches + 2 * roofs.count_ones() + self.covered(room).count_ones()
    }

    /// Where `cells` of `room` were before any line was cleared, given the room then left there.
    pub(super) fn before_clears(&self, mut cells: Cells, uncleared: Cells) -> Cells {
        let (mut rows, mut placed) = (self.rows_with(uncleared), 0);
        while rows != 0 {
            placed |= (cells & self.row) << rows.trailing_zeros();
            (rows, cells) = (rows & (rows - 1), cells >> self.width);
        }
        placed
    }
}
