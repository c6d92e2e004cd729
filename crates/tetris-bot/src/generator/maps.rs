//! The room that the generator works in: a bit for each position of a piece, on each board.

use std::ops::{Index, IndexMut, Range};

use super::batch::ROWS;
use super::moves::{Entry, LONGEST_KICK, Moves};
use crate::lanes::{LANES, Lanes, Row};

/// Something for each row of the field.
pub(super) type Map = [Row; ROWS];
pub(super) const BLANK: Map = [Row([0; LANES]); ROWS];

#[derive(Clone, Debug)]
pub(super) struct Maps {
    pub(super) layers: Layers,
    /// The row that stands for all those above it: open air, or else beyond the ceiling.
    pub(super) top: usize,
    /// The result, in the first of the ways that have the same cells.
    pub(super) resting: [Map; 4],
    /// The rows of `resting` that are filled in.
    pub(super) resting_rows: Range<usize>,
    /// For spins: the rows of the boards up to `top`, and where the piece started on each if the
    /// flood began there rather than in open air.
    pub(super) boards: Map,
    pub(super) start_way: Option<usize>,
    pub(super) starts: Map,
}

impl Default for Maps {
    fn default() -> Self {
        Self {
            layers: Layers { rows: [Layer::default(); _], stuck: [[BLANK; 2]; 4] },
            top: 0,
            resting: [BLANK; 4],
            resting_rows: 0..0,
            boards: BLANK,
            start_way: None,
            starts: BLANK,
        }
    }
}

/// The positions of one row, for each way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layer {
    /// Where the piece fits. Only the first of the ways that have the same cells is filled in.
    pub(super) free: [Row; 4],
    pub(super) reached: [Row; 4],
}

/// How far a look can stray from its row: back along one kick, and then on along another.
const MARGIN: usize = 2 * LONGEST_KICK;

/// Layers by their row. Those under the floor stay blank, and there is room for any row that a
/// `u64` has a bit for, so that the flood needs no bounds checks.
#[derive(Clone, Debug)]
pub(super) struct Layers {
    rows: [Layer; MARGIN + u64::BITS as usize + MARGIN],
    /// For each way and each turn into it, the positions from which the middle column forbids a kick.
    pub(super) stuck: [[Map; 2]; 4],
}

impl Index<usize> for Layers {
    type Output = Layer;

    /// A row under the floor is one that has wrapped round from zero.
    #[inline(always)]
    fn index(&self, y: usize) -> &Layer {
        &self.rows[y.wrapping_add(MARGIN)]
    }
}

impl IndexMut<usize> for Layers {
    #[inline(always)]
    fn index_mut(&mut self, y: usize) -> &mut Layer {
        &mut self.rows[y.wrapping_add(MARGIN)]
    }
}

/// The positions from which the cell that lies `right` in a row with these `cells` is blocked.
#[inline(always)]
pub(super) fn blocked_at<L: Lanes>(cells: L, full_row: u16, right: i8) -> L {
    let (empty, columns) = (L::splat(full_row).without(cells), right.unsigned_abs().into());
    L::splat(u16::MAX).without(if right < 0 { empty.shl(columns) } else { empty.shr(columns) })
}

impl Layers {
    #[inline(always)]
    pub(super) fn free<L: Lanes>(&self, moves: &Moves, way: usize, y: usize) -> L {
        L::load(&self[y].free[moves.ways[way].same_as % 4])
    }

    #[inline(always)]
    pub(super) fn reached<L: Lanes>(&self, way: usize, y: usize) -> L {
        L::load(&self[y].reached[way % 4])
    }

    /// The positions in row `y` of `way` at which a turn by `entry` tries its kick `index`: those
    /// that the kick leads to from a reached one, where no earlier kick has fitted.
    #[inline(always)]
    pub(super) fn tries<L: Lanes>(
        &self,
        moves: &Moves,
        way: usize,
        entry: &Entry,
        index: usize,
        y: usize,
    ) -> L {
        let kick = entry.kicks[index];
        let source = y.wrapping_add_signed(-isize::from(kick.up));
        let mut trying: L = self.reached(entry.from, source);
        for earlier in &entry.kicks[..index] {
            let free = self.free(moves, way, source.wrapping_add_signed(earlier.up.into()));
            trying = trying.without(earlier.undo(free));
        }
        if moves.middle_stops_kicks
            && index > 0
            && let Some(stuck) = self.stuck[way % 4][entry.side].get(source)
        {
            trying = trying.without(L::load(stuck));
        }
        kick.apply(trying)
    }
}
