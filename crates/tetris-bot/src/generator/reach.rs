//! Floods the positions that a piece can reach.
//!
//! For each rotation and row, one vector holds a bit for each position on each board. Drops and
//! shifts are spread in one sweep from the top; then turns are tried from the rows that changed, which
//! may give the next sweep new starts. Turns are only tried near the rows that still have something
//! unreached.

use tetris_core::Piece;

use super::plan::{Kick, Plan, Turning};
use super::{Batch, bits};
use crate::lanes::{Kernel, LANES, Lanes, Row};

/// Rows are looked up modulo this, with no check. Those past the ceiling are never filled in, so a
/// kick that ends over it, or comes round from under the floor, finds nothing free.
const WRAP: usize = 64;

/// A few rows longer than need be, so that the same row of each map is not in the same cache set.
pub(super) type Map = [Row; WRAP + 5];
pub(super) const BLANK: Map = [Row([0; LANES]); WRAP + 5];

/// For each rotation, bits for positions.
#[derive(Clone, Debug)]
pub(super) struct Maps {
    /// The row that stands for all those above it: open air, or else beyond the ceiling.
    pub(super) top: usize,
    /// The rows of the boards, up to `top`.
    pub(super) boards: Map,
    pub(super) free: [Map; 4],
    pub(super) reached: [Map; 4],
    /// The rows of `free` and `reached` that are filled in: as far above `top` as turns look.
    known_rows: usize,
    /// What was free but unreached at the last sweep, in the rows where anything was.
    unreached: [Map; 4],
    /// Where the piece started on each board, if the flood began there rather than in open air.
    pub(super) start_way: Option<usize>,
    pub(super) starts: Map,
    /// The answer, in the first of the rotations that have the same cells.
    pub(super) resting: [Map; 4],
    /// A bit for each row of `resting` that is filled in.
    pub(super) resting_rows: [u64; 4],
}

impl Default for Maps {
    fn default() -> Self {
        Self {
            top: 0,
            boards: BLANK,
            free: [BLANK; 4],
            reached: [BLANK; 4],
            known_rows: 0,
            unreached: [BLANK; 4],
            start_way: None,
            starts: BLANK,
            resting: [BLANK; 4],
            resting_rows: [0; 4],
        }
    }
}

/// Fills in the maps, and answers with the number of placements.
pub(super) struct Reach<'a> {
    pub(super) plan: &'a Plan,
    pub(super) batch: &'a Batch,
    pub(super) start: &'a Piece,
    pub(super) maps: &'a mut Maps,
}

/// The rows below `row`.
#[inline(always)]
const fn below(row: usize) -> u64 {
    (1 << row) - 1
}

impl Kernel for Reach<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        let Self { plan, batch, start, maps } = self;
        let in_open_air = plan.is_in_open_air(start, batch.height);
        maps.top = if in_open_air { batch.height } else { plan.rows };
        maps.known_rows = maps.top + 1 + if in_open_air { plan.dip + plan.rise } else { 0 };

        // Rows with new starts for a sweep; rows that changed in the last one; those that ever did;
        // and those with something unreached.
        let (mut seeded, mut changed, mut visited) = ([0; 4], [0; 4], [0; 4]);
        let mut open = find_free::<L>(plan, batch, in_open_air, maps);
        if in_open_air {
            maps.start_way = None;
            seeded[..plan.ways.len()].fill((1 << maps.top) >> 1);
            changed = [below(plan.dip + 1) << maps.top; 4];
        } else {
            let way = plan.way_of(start);
            seeded[way] = place_start::<L>(plan, start, way, maps);
        }
        loop {
            for way in 0..plan.ways.len() {
                changed[way] |=
                    sweep::<L>(maps, way, std::mem::take(&mut seeded[way]), &mut open[way]);
            }
            for way in 0..plan.ways.len() {
                visited[way] |= changed[way];
            }
            if !could_rest_elsewhere::<L>(plan, maps, &open) {
                break;
            }
            let mut touched = [0; 4];
            for (from, way) in plan.ways.iter().enumerate() {
                for turning in &way.turns {
                    touched[turning.to] |=
                        turn::<L>(maps, from, turning, changed[from], open[turning.to]);
                }
            }
            for way in 0..plan.ways.len() {
                for y in bits(open[way] & touched[way]) {
                    let is_new =
                        (L::load(&maps.unreached[way][y]) & L::load(&maps.reached[way][y])).any();
                    seeded[way] |= u64::from(is_new) << y;
                }
            }
            if seeded == [0; 4] {
                break;
            }
            changed = [0; 4];
        }
        find_resting::<L>(plan, batch, maps, &visited)
    }
}

/// Works out where the piece fits, and answers with the rows in which it does anywhere.
#[inline(always)]
fn find_free<L: Lanes>(plan: &Plan, batch: &Batch, in_open_air: bool, maps: &mut Maps) -> [u64; 4] {
    let mut open = [0; 4];
    let (top, known) = (maps.top, maps.known_rows);
    if plan.spins {
        maps.boards[..=top].copy_from_slice(&batch.rows[..=top]);
    }
    for (index, way) in plan.ways.iter().enumerate() {
        let (free, reached, unreached) =
            (&mut maps.free[index], &mut maps.reached[index], &mut maps.unreached[index]);
        let under_ceiling = (plan.rows + 1).saturating_sub(way.piece.height().into()).min(known);
        free[..under_ceiling].fill(L::splat(way.columns).row());
        free[under_ceiling..known].fill(Row::default());
        for &(x, y) in &way.cells {
            let rows = &batch.rows[y.min(batch.height)..batch.height];
            for (free, row) in free.iter_mut().zip(rows) {
                *free = L::load(free).without(L::load(row).shr(x)).row();
            }
        }
        reached[..=top].fill(Row::default());
        if in_open_air {
            reached[top..known].fill(free[top]);
        }
        // A row in which nothing fits has nothing to reach.
        for (y, (free, unreached)) in free[..top].iter().zip(unreached).enumerate() {
            *unreached = *free;
            open[index] |= u64::from(L::load(free).any()) << y;
        }
    }
    open
}

/// Puts the piece on each board at the lowest start that is free, and answers with those rows.
#[inline(always)]
fn place_start<L: Lanes>(plan: &Plan, start: &Piece, way: usize, maps: &mut Maps) -> u64 {
    let mut waiting = L::splat(1u16.checked_shl(start.x().into()).unwrap_or(0));
    let mut rows = 0;
    for y in usize::from(start.y())..(usize::from(start.y()) + plan.lift + 1).min(maps.top) {
        let here = waiting & L::load(&maps.free[way][y]);
        maps.reached[way][y] = here.row();
        waiting = waiting ^ here;
        rows |= u64::from(here.any()) << y;
    }
    if plan.spins {
        maps.starts[..=maps.top].copy_from_slice(&maps.reached[way][..=maps.top]);
    }
    maps.start_way = Some(way);
    rows
}

/// Spreads by drops and shifts from the `seeded` rows down, and answers with the rows that changed.
#[inline(always)]
fn sweep<L: Lanes>(maps: &mut Maps, way: usize, mut seeded: u64, open: &mut u64) -> u64 {
    let (free, reached) = (&maps.free[way], &mut maps.reached[way]);
    let mut changed = 0;
    while seeded != 0 {
        let mut y = seeded.ilog2() as usize;
        let mut above = L::load(&reached[y + 1]);
        let mut now = L::load(&reached[y]);
        loop {
            let room = L::load(&free[y]);
            above = now | (above & room);
            // Only under an overhang is there anywhere to shift to.
            if ((above.shl(1) | above.shr(1)) & room).without(above).any() {
                above = slide(above, room);
            }
            maps.unreached[way][y] = room.without(above).row();
            *open &= !(u64::from(!room.without(above).any()) << y);
            reached[y] = above.row();
            changed |= 1 << y;
            if y == 0 {
                break;
            }
            now = L::load(&reached[y - 1]);
            if !(above & L::load(&free[y - 1])).without(now).any() {
                break;
            }
            y -= 1;
        }
        seeded &= below(y);
    }
    changed
}

/// Every position of `room` that is joined along its row to one of `from`.
#[inline(always)]
fn slide<L: Lanes>(from: L, room: L) -> L {
    // A carry runs up each stretch of room; the other way takes doubling steps.
    let (mut all, mut stretch) = (from, room);
    for step in [1, 2, 4, 8] {
        all = all | (stretch & all.shr(step));
        stretch = stretch & stretch.shr(step);
    }
    all | room.without(room.plus(from))
}

/// Whether the piece could rest on any cells that it has not reached. If not, the flood can stop.
#[inline(always)]
fn could_rest_elsewhere<L: Lanes>(plan: &Plan, maps: &Maps, open: &[u64; 4]) -> bool {
    for (index, way) in plan.ways.iter().enumerate() {
        // It could as well be there half a turn further round, if that has the same cells.
        let twin = if plan.ways[(index + 2) % plan.ways.len()].same_as == way.same_as {
            (index + 2) % plan.ways.len()
        } else {
            index
        };
        let mut resting = L::splat(0);
        for y in bits(open[index]) {
            let under = L::load(&maps.free[index][y.wrapping_sub(1) % WRAP]);
            resting = resting
                | L::load(&maps.unreached[index][y])
                    .without(under | L::load(&maps.reached[twin][y]));
        }
        if resting.any() {
            return true;
        }
    }
    false
}

/// Turns from those of the `changed` rows whose kicks could land in an `open` one, and answers with
/// the rows in which they may have.
#[inline(always)]
fn turn<L: Lanes>(maps: &mut Maps, from: usize, turning: &Turning, changed: u64, open: u64) -> u64 {
    // With the usual number of kicks known, their loop unrolls and they stay in registers.
    match <[Kick; 5]>::try_from(&turning.kicks[..]) {
        Ok(kicks) => kick::<L>(maps, from % 4, turning.to % 4, &kicks, changed, open),
        Err(_) => kick::<L>(maps, from % 4, turning.to % 4, &turning.kicks, changed, open),
    }
}

#[inline(always)]
fn kick<L: Lanes>(
    maps: &mut Maps,
    from: usize,
    to: usize,
    kicks: &[Kick],
    changed: u64,
    open: u64,
) -> u64 {
    let mut sources = 0;
    for kick in kicks {
        sources |= changed & open.rotate_right(kick.up as u32);
    }
    for y in bits(sources) {
        let mut trying = L::load(&maps.reached[from][y]);
        for kick in kicks {
            let target = y.wrapping_add_signed(kick.up) % WRAP;
            let fits = kick.undo(L::load(&maps.free[to][target]));
            let reached = &mut maps.reached[to][target];
            *reached = (L::load(reached) | kick.apply(trying & fits)).row();
            trying = trying.without(fits);
        }
    }
    let mut targets = 0;
    for kick in kicks {
        targets |= sources.rotate_left(kick.up as u32);
    }
    targets
}

#[inline(always)]
fn find_resting<L: Lanes>(plan: &Plan, batch: &Batch, maps: &mut Maps, visited: &[u64; 4]) -> u32 {
    let mut in_use = Row::default();
    in_use.0[..batch.len].fill(u16::MAX);
    let mut count = L::splat(0);
    maps.resting_rows = [0; 4];
    for (index, way) in plan.ways.iter().enumerate() {
        let rows = visited[index] & below(batch.height.min(maps.top) + 1);
        let known_rows = maps.resting_rows[way.same_as];
        for y in bits(rows) {
            let under = L::load(&maps.free[index][y.wrapping_sub(1) % WRAP]);
            let resting = &mut maps.resting[way.same_as][y];
            let known = if known_rows >> y & 1 == 0 { L::splat(0) } else { L::load(resting) };
            let new = (L::load(&maps.reached[index][y]) & L::load(&in_use)).without(under | known);
            *resting = (known | new).row();
            count = count.plus(new.count());
        }
        maps.resting_rows[way.same_as] |= rows;
    }
    let mut total = 0;
    for lane in count.row().0 {
        total += u32::from(lane);
    }
    total
}
