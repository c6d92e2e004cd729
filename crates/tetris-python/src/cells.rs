//! Boards and pieces in the forms that are quickest to observe.

use tetris_core::{Board, Piece, Rotation, Rules, Shape};

/// Bit `n` of the index is byte `n` of the entry.
static SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 8 * 256 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8)) as u8 & 1;
        at += 1;
    }
    table
};

/// Each row is written as if it were as wide as any can be, and the next covers the excess.
const WIDEST: usize = Board::MAX_WIDTH as usize;
const TALLEST: usize = Shape::SIZE as usize;

/// The lowest rows of a board, top first, with a byte for each cell: 1 if it is locked.
#[derive(Clone)]
pub struct Picture {
    bytes: Box<[u8]>,
    rows: u8,
}

impl Picture {
    pub fn new(board: &Board, rows: u8) -> Self {
        let size = usize::from(rows) * usize::from(board.width());
        let mut picture = Self { bytes: vec![0; size + WIDEST].into(), rows };
        picture.draw(board);
        picture
    }

    /// Shows another board of the same width.
    #[inline]
    pub fn draw(&mut self, board: &Board) {
        let width = usize::from(board.width());
        for (line, y) in (0..self.rows).rev().enumerate() {
            let [left, right] = board.row(y).to_le_bytes().map(|half| SPREAD[usize::from(half)]);
            self.bytes[line * width..][..WIDEST].copy_from_slice([left, right].as_flattened());
        }
    }

    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - WIDEST]
    }

    #[inline]
    pub fn cells_mut(&mut self) -> &mut [u8] {
        let size = self.bytes.len() - WIDEST;
        &mut self.bytes[..size]
    }
}

/// A board's rows with room above them, so that a piece is added to any eight at once.
pub struct Stack {
    pub rows: [u16; Self::ROWS],
    pub height: usize,
    pub full: u16,
}

impl Stack {
    pub const ROWS: usize = Board::MAX_HEIGHT as usize + 8;

    #[inline]
    pub fn new(board: &Board) -> Self {
        let rows = std::array::from_fn(|y| board.row(y as u8));
        Self { rows, height: board.stack_height().into(), full: u16::MAX >> (16 - board.width()) }
    }

    /// The rows from the piece's lowest up, with its cells, and whether it fills any of them.
    #[inline(always)]
    pub fn with(&self, piece: &Piece, stamps: &Stamps) -> ([u16; 8], bool) {
        let (under, cells) = (&self.rows[piece.y().into()..][..8], stamps.rows[way(piece)]);
        let rows: [u16; 8] = std::array::from_fn(|y| under[y] | cells[y] << (piece.x() % 16));
        (rows, rows.iter().fold(false, |any, &row| any | (row == self.full)))
    }
}

/// The place of a piece's kind and rotation among all of them.
#[inline(always)]
const fn way(piece: &Piece) -> usize {
    4 * piece.kind().index() + piece.rotation() as usize
}

/// Where in a [`Picture`] or a [`Stack`] the cells of each piece are, from its corner.
#[derive(Clone)]
pub struct Stamps {
    /// In fours, for each way that a piece points and each number of its rows that are in the
    /// picture. Some are repeated to make up the number, which spares a branch that is hard to foresee.
    offsets: Vec<[i16; 4]>,
    fours: usize,
    rows: Vec<[u16; 8]>,
    width: isize,
    /// The picture's highest row.
    top: isize,
}

impl Stamps {
    pub fn new(rules: &Rules, rows: u8) -> Self {
        let pieces = rules.kinds().flat_map(|kind| Rotation::ALL.map(|way| (kind, way)));
        let pieces = Vec::from_iter(pieces.filter_map(|(kind, way)| Piece::new(rules, kind, way)));
        let fours = pieces.iter().map(|piece| piece.cells().count().div_ceil(4)).max().unwrap_or(0);
        let width = i16::from(rules.spec().width);
        let mut offsets = Vec::new();
        for (piece, shown) in
            pieces.iter().flat_map(|piece| (1..=TALLEST).map(move |rows| (piece, rows)))
        {
            let cells = piece.at(0, 0).cells().filter(|&(_, y)| usize::from(y) < shown).cycle();
            offsets.extend(cells.take(4 * fours).map(|(x, y)| i16::from(x) - i16::from(y) * width));
        }
        let top = isize::from(rows) - 1;
        let rows = pieces.iter().map(|piece| std::array::from_fn(|y| piece.at(0, 0).row(y as u8)));
        Self {
            offsets: offsets.as_chunks().0.to_vec(),
            fours,
            rows: rows.collect(),
            width: width.into(),
            top,
        }
    }

    /// Sets those of the piece's cells that are in the picture to `value`.
    #[inline(always)]
    pub fn stamp(&self, piece: &Piece, value: u8, cells: &mut [u8]) {
        let line = self.top - isize::from(piece.y());
        let corner = line * self.width + isize::from(piece.x());
        let first = (way(piece) * TALLEST + (line as usize).min(TALLEST - 1)) * self.fours;
        for four in &self.offsets[first..first + self.fours] {
            for &offset in four {
                // Of a piece that is wholly above the picture, every cell is outside it.
                if let Some(cell) = cells.get_mut((corner + isize::from(offset)) as usize) {
                    *cell = value;
                }
            }
        }
    }
}
