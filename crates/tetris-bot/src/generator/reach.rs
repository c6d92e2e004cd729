//! Finds the positions that a piece can reach, and those of them at which it rests.
//!
//! For each way and row, one vector holds a bit for each position on each board. One sweep from the
//! top finds most of them, and the [`flood`] the rest. Ways are indexed modulo 4 to spare a check.

use tetris_core::Piece;

use super::Batch;
use super::flood::{Frontier, flood, slide};
use super::maps::Maps;
use super::middle::find_stuck;
use super::moves::{Moves, USUAL, each_way};
use super::plan::Plan;
use crate::lanes::{Instructions, Kernel, Lanes, Row, run_anywhere};

/// Fills in the maps, and returns the number of placements.
pub(super) struct Reach<'a> {
    pub(super) plan: &'a Plan,
    pub(super) batch: &'a Batch,
    pub(super) start: &'a Piece,
    pub(super) maps: &'a mut Maps,
}

impl Reach<'_> {
    /// Runs the kernel that suits the piece.
    #[inline]
    pub(super) fn run_with(self, instructions: Instructions) -> u32 {
        match self.plan.usual {
            Some(0) => instructions.run(Usual::<0>(self)),
            Some(1) => instructions.run(Usual::<1>(self)),
            Some(2) => instructions.run(Usual::<2>(self)),
            Some(3) => instructions.run(Usual::<3>(self)),
            Some(4) => instructions.run(Usual::<4>(self)),
            Some(5) => instructions.run(Usual::<5>(self)),
            Some(6) => instructions.run(Usual::<6>(self)),
            Some(7) => instructions.run(Usual::<7>(self)),
            _ => instructions.run(self),
        }
    }

    #[inline(always)]
    fn run_for<L: Lanes>(self, moves: &Moves) -> u32 {
        let Self { plan, batch, start, maps } = self;
        let (frontier, floor) = if plan.is_in_open_air(start, batch.height()) {
            fall_from_open_air::<L>(moves, plan, batch, maps)
        } else {
            (place_start::<L>(moves, plan, batch, start, maps), 0)
        };
        if plan.spins {
            maps.boards[..=maps.top].copy_from_slice(&batch.rows[..=maps.top]);
        }
        if moves.middle_stops_kicks {
            find_stuck::<L>(moves, plan, batch, &mut maps.layers);
        }
        flood::<L>(moves, &mut maps.layers, frontier);
        find_resting::<L>(moves, batch, floor, maps)
    }
}

impl Kernel for Reach<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        let plan = self.plan;
        self.run_for::<L>(&plan.moves)
    }

    #[inline(never)]
    fn run_portably(self) -> u32 {
        run_anywhere(self)
    }
}

/// The same work, compiled with one piece's cells and kicks as constants.
struct Usual<'a, const PIECE: usize>(Reach<'a>);

impl<const PIECE: usize> Kernel for Usual<'_, PIECE> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        self.0.run_for::<L>(const { &USUAL[PIECE] })
    }

    /// Eight copies in plain loops would be slow to compile, and large for a browser to download.
    fn run_portably(self) -> u32 {
        self.0.run_portably()
    }
}

/// The positions in row `y` at which `way` would overlap the stack.
#[inline(always)]
fn blocked<L: Lanes>(moves: &Moves, way: usize, batch: &Batch, y: usize) -> L {
    let mut blocked = L::splat(0);
    for &(right, up) in moves.ways[way].cells.iter() {
        blocked = blocked | L::load(&batch.rows[y + usize::from(up)]).shr(right.into());
    }
    blocked
}

/// Takes all above the stack as reached, and spreads from there by drops and shifts. Also returns
/// the lowest row in which the piece fits.
#[inline(always)]
fn fall_from_open_air<L: Lanes>(
    moves: &Moves,
    plan: &Plan,
    batch: &Batch,
    maps: &mut Maps,
) -> (Frontier, usize) {
    let top = batch.height();
    let mut columns = [L::splat(0); 4];
    each_way!(way in moves => {
        columns[way] = L::splat(plan.columns[moves.ways[way].same_as % 4]);
    });
    for y in top..top + moves.rows_looked_above() {
        each_way!(way in moves => {
            maps.layers[y].free[moves.ways[way].same_as % 4] = columns[way].row();
            maps.layers[y].reached[way] = columns[way].row();
        });
    }
    let (mut reached, mut open, mut floor) = (columns, [0; 4], top);
    for y in (0..top).rev() {
        let layer = &mut maps.layers[y];
        let (mut free, mut fits, mut covered) = ([L::splat(0); 4], L::splat(0), L::splat(0));
        each_way!(way in moves => {
            if moves.ways[way].same_as == way {
                free[way] = columns[way].without(blocked(moves, way, batch, y));
                layer.free[way] = free[way].row();
                fits = fits | free[way];
                covered = covered | free[way].without(reached[way]);
                reached[way] = reached[way] & free[way];
            }
        });
        floor = if fits.any() { y } else { floor };
        // Only under an overhang is there anywhere to shift to.
        if covered.any() {
            each_way!(way in moves => {
                if moves.ways[way].same_as == way {
                    reached[way] = slide(reached[way], free[way]);
                    open[way] |= u64::from(free[way].without(reached[way]).any()) << y;
                }
            });
        }
        each_way!(way in moves => {
            layer.reached[way] = reached[moves.ways[way].same_as % 4].row();
        });
    }
    each_way!(way in moves => {
        open[way] = open[moves.ways[way].same_as % 4];
    });
    (maps.top, maps.start_way) = (top, None);
    (Frontier { open, untried: if moves.turns { open } else { [0; 4] } }, floor)
}

/// Takes nothing as reached but the lowest start that is free on each board, and its row.
#[inline(always)]
fn place_start<L: Lanes>(
    moves: &Moves,
    plan: &Plan,
    batch: &Batch,
    start: &Piece,
    maps: &mut Maps,
) -> Frontier {
    let mut frontier = Frontier::default();
    each_way!(way in moves => {
        let same_as = moves.ways[way].same_as % 4;
        let under_ceiling = (plan.rows + 1).saturating_sub(plan.pieces[way].height().into());
        for y in 0..plan.rows + moves.rows_looked_above() {
            let mut free = L::splat(if y < under_ceiling { plan.columns[way] } else { 0 });
            if y < batch.height() {
                free = free.without(blocked(moves, way, batch, y));
            }
            maps.layers[y].free[same_as] = free.row();
            maps.layers[y].reached[way] = Row::default();
            frontier.open[way] |= u64::from(free.any()) << y;
        }
    });

    let way = plan.way_of(start);
    (maps.top, maps.start_way) = (plan.rows, Some(way));
    if plan.spins {
        maps.starts.fill(Row::default());
    }
    let mut waiting = L::splat(1u16.checked_shl(start.x().into()).unwrap_or(0));
    let first = usize::from(start.y());
    let cleared = L::load(&batch.cleared);
    let lift = if cleared.any() { plan.lift_after_clear } else { plan.lift };
    for y in first..(first + lift + 1).min(plan.rows) {
        if y > first + plan.lift {
            waiting = waiting & cleared;
        }
        let free = maps.layers.free(moves, way, y);
        let here = waiting & free;
        waiting = waiting ^ here;
        maps.starts[y] = here.row();
        maps.layers[y].reached[way] = slide(here, free).row();
        frontier.untried[way] |= (1 << y) >> 1;
        frontier.note_turns(moves, way, 1 << y);
    }
    frontier
}

/// Keeps the reached positions from which the piece cannot drop, and counts them.
#[inline(always)]
fn find_resting<L: Lanes>(moves: &Moves, batch: &Batch, floor: usize, maps: &mut Maps) -> u32 {
    let in_use = L::load(&Row::first(batch.len));
    let top = batch.height().min(maps.top);
    maps.resting_rows = floor..top + 1;
    let mut count = L::splat(0);
    for y in floor..top + 1 {
        let mut reached = [L::splat(0); 4];
        each_way!(way in moves => {
            let same_as = moves.ways[way].same_as % 4;
            reached[same_as] = reached[same_as] | maps.layers.reached(way, y);
        });
        each_way!(way in moves => {
            if moves.ways[way].same_as == way {
                let resting = reached[way].without(maps.layers.free(moves, way, y.wrapping_sub(1)));
                maps.resting[way][y] = resting.row();
                count = count.plus(resting.count());
            }
        });
    }
    let mut total = 0;
    for lane in (count & in_use).row().0 {
        total += u32::from(lane);
    }
    total
}
