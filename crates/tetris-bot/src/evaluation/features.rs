//! Counts the features of sixteen boards at once, a row at a time.

use super::weights::Weight::{self, *};
use super::weights::Weights;
use crate::lanes::{LANES, Lanes, Row};

const FEATURES: usize = Attack as usize;

/// The count of each feature on each board.
pub(super) struct Tally<L>([L; FEATURES]);

impl<L: Lanes> Tally<L> {
    #[inline(always)]
    pub(super) fn of(&self, feature: Weight) -> L {
        self.0[feature as usize]
    }

    /// The sum of each board's counts, times their weights.
    #[inline(always)]
    pub(super) fn weighed(&self, weights: &Weights) -> [i32; LANES] {
        let mut scores = [0; LANES];
        for (counts, weight) in self.0.into_iter().zip(weights.0) {
            for (score, count) in scores.iter_mut().zip(counts.row().0) {
                *score += weight * i32::from(count);
            }
        }
        scores
    }

    #[inline(always)]
    fn add(&mut self, feature: Weight, count: L) {
        self.0[feature as usize] = self.0[feature as usize].plus(count);
    }

    /// For a feature that counts once, however often it is there.
    #[inline(always)]
    fn note(&mut self, feature: Weight, present: L) {
        self.0[feature as usize] = self.0[feature as usize] | present;
    }
}

/// 1 in the lanes that have any bit.
#[inline(always)]
pub(super) fn some<L: Lanes>(cells: L) -> L {
    L::splat(1).without(cells.equals(L::splat(0)))
}

/// The cells of a row whose neighbour on each side is filled or a wall.
#[derive(Clone, Copy)]
struct Sides<L> {
    full: L,
    last: L,
}

impl<L: Lanes> Sides<L> {
    #[inline(always)]
    fn left(self, row: L) -> L {
        (row.shl(1) | L::splat(1)) & self.full
    }

    #[inline(always)]
    fn right(self, row: L) -> L {
        row.shr(1) | self.last
    }

    /// 1 in the lanes where `cells` are all that `row` lacks.
    #[inline(always)]
    fn completes(self, row: L, cells: L) -> L {
        (row | cells).equals(self.full) & L::splat(1)
    }
}

impl<L: Lanes> Tally<L> {
    /// For the `rows` of boards in a field of this size, which garbage will `lift` by so many rows.
    #[inline(always)]
    pub(super) fn count(rows: &[Row], (width, height): (u8, u8), lift: L) -> Self {
        let zero = L::splat(0);
        let sides =
            Sides { full: L::splat(u16::MAX >> (16 - width)), last: L::splat(1 << (width - 1)) };
        let (high, dangerous) =
            (L::splat(u16::from(height) / 2), L::splat(u16::from(height) * 3 / 4));
        let left_half = L::splat((1 << ((width - 1) / 2)) - 1);
        let mut tally = Tally([zero; FEATURES]);
        let mut holes = [zero; 40];
        // The four rows over this one, nearest first; all that is over it; and the last two rows'
        // steps and shafts.
        let (mut over, mut cover, mut steps, mut shafts) = ([zero; 4], zero, [zero; 2], [zero; 2]);
        for (y, row) in rows.iter().enumerate().rev() {
            let row = L::load(row);
            let (skyline, hole) = (cover | row, cover.without(row));
            let (in_use, open) = (some(skyline), sides.full.without(skyline));
            holes[y % 40] = hole;
            tally.add(Height, in_use);
            let lifted = lift.plus(L::splat(y as u16));
            tally.add(HighRows, in_use & lifted.min(high).equals(high));
            tally.add(DangerousRows, in_use & lifted.min(dangerous).equals(dangerous));
            let cells = row.count();
            tally.add(Cells, cells);
            tally.add(Holes, hole.count());
            tally.add(Overhangs, (hole & (open.shl(1) | open.shr(1))).count());
            tally.add(HoledRows, some(hole));
            tally.add(Roofs, (hole & over[0]).count());
            // Each gap has two edges, and the walls close those at the ends.
            let gaps = sides.left(row).without(row).without(skyline.equals(zero)).count();
            tally.add(RowEdges, gaps.plus(gaps));

            let step = (skyline ^ skyline.shr(1)).without(sides.last);
            tally.add(Steps, step.count());
            tally.add(TallSteps, (step & steps[0]).count());
            tally.add(Cliffs, (step & steps[0] & steps[1]).count());
            tally.add(Climbs, step.without(skyline ^ left_half).count());
            let shaft = open & sides.left(skyline) & sides.right(skyline);
            tally.add(Shafts, (shaft & shafts[0]).count());
            tally.add(DeepShafts, (shaft & shafts[0] & shafts[1]).count());
            let last_cell = open & cells.equals(L::splat(u16::from(width) - 1));
            tally.add(ReadyRows, some(last_cell));
            tally.add(ReadyAtWall, some(last_cell & (sides.last | L::splat(1))));
            tally.add(ReadyByWall, some(last_cell & (sides.last.shr(1) | L::splat(2))));

            let notch = sides.full.without(row) & sides.left(row) & sides.right(row);
            slots(&mut tally, sides, notch.without(cover), last_cell, &over, cover);
            triple_slots(&mut tally, sides, notch, row, &over);
            (over, cover) = ([row, over[0], over[1], over[2]], skyline);
            (steps, shafts) = ([step, steps[0]], [shaft, shafts[0]]);
        }
        let mut under = zero;
        for (row, hole) in rows.iter().zip(holes) {
            tally.add(Covering, (L::load(row) & under).count());
            under = under | hole;
        }
        tally.note(ReadyFour, some(tally.0[ReadyRows as usize].shr(2)));
        tally
    }
}

/// Slots for a T that points down, with its stem in an open `notch`.
#[inline(always)]
fn slots<L: Lanes>(
    tally: &mut Tally<L>,
    sides: Sides<L>,
    notch: L,
    last_cell: L,
    over: &[L; 4],
    cover: L,
) {
    let base = notch.without(sides.left(over[0]) | sides.right(over[0]));
    tally.note(SlotBase, some(base & last_cell));
    let roofed = sides.left(over[1]).without(sides.right(cover))
        | sides.right(over[1]).without(sides.left(cover));
    let slot = base & roofed;
    let half_ready = some(slot & last_cell);
    tally.note(Slot, some(slot));
    tally.note(SlotHalfReady, half_ready);
    tally.note(SlotReady, half_ready & sides.completes(over[0], slot | slot.shl(1) | slot.shr(1)));
}

/// Shafts three deep for an upright T, with its foot in a `notch` and its stem to either side.
#[inline(always)]
fn triple_slots<L: Lanes>(tally: &mut Tally<L>, sides: Sides<L>, notch: L, row: L, over: &[L; 4]) {
    let shaft =
        (notch & sides.left(over[1]) & sides.right(over[1])).without(over[0] | over[1] | over[2]);
    if !shaft.any() {
        return;
    }
    let (left, right) = (sides.left(over[0]), sides.right(over[0]));
    // The T comes in over the stem's side, which needs two cells of room in both rows.
    let entry = over[2] | over[3];
    let stem_right =
        (shaft & left).without(right | sides.right(entry) | sides.right(sides.right(entry)));
    let stem_left =
        (shaft & right).without(left | sides.left(entry) | sides.left(sides.left(entry)));
    let shaft = stem_right | stem_left;
    let middle = shaft | stem_right.shl(1) | stem_left.shr(1);
    let ready = sides
        .completes(row, shaft)
        .plus(sides.completes(over[0], middle))
        .plus(sides.completes(over[1], shaft));
    let slot = over[3] & ((stem_right & sides.left(over[2])) | (stem_left & sides.right(over[2])));
    tally.note(TripleShaft, some(shaft));
    tally.note(TripleShaftRows, ready.without(shaft.equals(L::splat(0))));
    tally.note(TripleSlot, some(slot));
    tally.note(TripleSlotRows, ready.without(slot.equals(L::splat(0))));
}
