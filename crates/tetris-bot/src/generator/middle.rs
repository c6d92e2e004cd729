//! The arcade's middle-column rule, applied to a row of places on sixteen boards at a time.

use super::Batch;
use super::maps::{Layers, blocked_at};
use super::moves::Moves;
use super::plan::Plan;
use crate::lanes::Lanes;

/// Finds the positions from which a turn may not kick: those where the first cell of the turned
/// piece that is blocked, read from the top left, is in the middle column of its box.
#[inline(always)]
pub(super) fn find_stuck<L: Lanes>(moves: &Moves, plan: &Plan, batch: &Batch, layers: &mut Layers) {
    for (way, maps) in moves.ways.iter().zip(&mut layers.stuck) {
        for (entry, map) in way.entries.iter().zip(maps) {
            let (right, up) = entry.in_box;
            for (y, positions) in map.iter_mut().enumerate().take(plan.rows) {
                let mut stuck = L::splat(0);
                // The cells are read backwards, so that each overrules those that come after it.
                for row_of_cells in way.cells.chunk_by(|a, b| a.1 == b.1) {
                    for &(column, row) in row_of_cells.iter().rev() {
                        let row = y.wrapping_add_signed(isize::from(up) + isize::from(row));
                        let cells = if row < plan.rows {
                            L::load(&batch.rows[row])
                        } else {
                            L::splat(u16::MAX)
                        };
                        let blocked = blocked_at(cells, plan.full_row, right + column as i8);
                        stuck = if way.margin + column == 1 {
                            stuck | blocked
                        } else {
                            stuck.without(blocked)
                        };
                    }
                }
                *positions = stuck.row();
            }
        }
    }
}
