//! Which pieces could fill a room, if they could go anywhere and in any order.
//!
//! That is a far smaller search than playing them, and rules out most moves. It errs only on the
//! side of hope, so the solver stays exact.

use tetris_core::{Piece, Rotation, Rules};

use super::grid::{Cells, Grid, MOST_LINES, PIECE_CELLS};
use super::memo::Memo;

/// A set of handfuls of pieces, blurred: a handful is the bit at the sum of its [`WEIGHTS`].
/// So adding a piece to every handful of a set is one rotation.
pub(super) type Handfuls = u64;

/// One for each kind, such that small handfuls seldom have the same sum; and then one for no piece.
pub(super) const WEIGHTS: [u32; 8] = [1, 5, 14, 24, 35, 43, 61, 0];

/// A larger room can be filled by almost any pieces, so it is not worth asking.
const LARGEST_ROOM: u32 = 5 * PIECE_CELLS;
/// What it costs to work one out, in steps of the search.
const WORK_OF_A_ROOM: u64 = 3;

/// A piece against the left wall. Its rows may lie apart, since those between can be cleared first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tile {
    cells: Cells,
    weight: u32,
}

/// Up to 64 tiles, and a way to try them all at once.
#[derive(Clone, Debug)]
struct Tray {
    tiles: Vec<Tile>,
    /// For each row, and each set of its first four cells: a bit for each tile that needs no others.
    fitting: [[u64; 16]; MOST_LINES as usize],
}

impl Tray {
    fn new(tiles: &[Tile], grid: Grid) -> Self {
        let mut fitting = [[0; 16]; MOST_LINES as usize];
        for (y, row) in (0..).zip(&mut fitting) {
            for (free, fits) in (0..).zip(row) {
                let is_inside = |tile: &Tile| grid.start_of_row(tile.cells, y) & !free == 0;
                *fits =
                    tiles.iter().rev().fold(0, |all, tile| all << 1 | u64::from(is_inside(tile)));
            }
        }
        Self { tiles: tiles.into(), fitting }
    }

    /// A bit for each tile that fits in `room`.
    #[inline]
    fn fits(&self, room: Cells, grid: Grid) -> u64 {
        let rows = (0..).zip(&self.fitting);
        rows.fold(u64::MAX, |fits, (y, row)| fits & row[grid.start_of_row(room, y)])
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tilings {
    grid: Grid,
    /// For each row, the tiles whose lowest cell in the left column is there.
    trays: Vec<Vec<Tray>>,
}

impl Tilings {
    pub(super) fn new(rules: &Rules, grid: Grid, lines: u8) -> Self {
        let mut tiles = vec![Vec::new(); lines.into()];
        for piece in orientations(rules) {
            let is_as_high = |rows: &u32| rows.count_ones() == u32::from(piece.height());
            for rows in (0..1 << lines).filter(is_as_high) {
                let rows = (0..u32::from(lines)).filter(|y| rows >> y & 1 != 0);
                let spread =
                    rows.zip(0..).map(|(y, own)| Cells::from(piece.row(own)) << (y * grid.width));
                let tile = Tile { cells: spread.sum(), weight: WEIGHTS[piece.kind().index()] };
                let alike = &mut tiles[grid.lowest_at_wall(tile.cells)];
                if !alike.contains(&tile) {
                    alike.push(tile);
                }
            }
        }
        let trays = |tiles: Vec<Tile>| tiles.chunks(64).map(|some| Tray::new(some, grid)).collect();
        Self { grid, trays: tiles.into_iter().map(trays).collect() }
    }

    /// The handfuls that may fill `room`. Each room that is not `known` yet adds to `work`.
    #[inline]
    pub(super) fn of(&self, room: Cells, known: &Memo<1>, work: &mut u64) -> Handfuls {
        if room == 0 {
            1
        } else if self.grid.is_split_unevenly(room) {
            0
        } else if room.count_ones() > LARGEST_ROOM {
            Handfuls::MAX
        } else {
            let room = self.grid.against_wall(room);
            known.get([room]).unwrap_or_else(|| self.work_out(room, known, work))
        }
    }

    /// Tries each tile on the lowest cell at the wall, since one of them must fill it.
    fn work_out(&self, room: Cells, known: &Memo<1>, work: &mut u64) -> Handfuls {
        let mut handfuls = 0;
        for tray in &self.trays[self.grid.lowest_at_wall(room)] {
            let mut fits = tray.fits(room, self.grid);
            while fits != 0 {
                let Tile { cells, weight } = tray.tiles[fits.trailing_zeros() as usize];
                handfuls |= self.of(room ^ cells, known, work).rotate_left(weight);
                fits &= fits - 1;
            }
        }
        *work += WORK_OF_A_ROOM;
        known.insert([room, handfuls]);
        handfuls
    }
}

/// Every piece, pointing every way, in the bottom left corner.
pub(super) fn orientations(rules: &Rules) -> impl Iterator<Item = Piece> {
    let ways =
        move |kind| Rotation::ALL.into_iter().filter_map(move |way| Piece::new(rules, kind, way));
    rules.kinds().flat_map(ways).map(|piece| piece.at(0, 0))
}
