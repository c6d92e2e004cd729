//! What the network is told of a board ten wide. Each input stands for one case, such as "the
//! third column is seven high", and a board is the list of the fifty or so that hold for it.

use super::States;
use super::features::{Tally, some};
use super::network::Style;
use super::weights::Weight::*;
use crate::lanes::{Lanes, Row};

const WIDTH: usize = 10;
const KINDS: usize = 7;
/// Higher rows and columns count as this high.
const TOP: u16 = 23;
/// A step between columns is one of so many, from three or more down to three or more up.
const STEPS: u16 = 7;
/// The pieces to come that it is told of.
const AHEAD: usize = 7;

/// Gives each group of inputs the place after the one before.
macro_rules! groups {
    ($at:expr;) => {
        /// The number of inputs.
        pub const INPUTS: usize = $at as usize;
    };
    ($at:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: u16 = $at;
        groups!($name + $size; $($rest)*);
    };
}

groups! { 0;
    /// For each row: its cells, holes and gaps, and whether a cell lies on a hole. The first is an
    /// empty row, which weighs nothing, as a batch has as many as its highest board needs.
    ROW: 10 * 3 * 3 * 2,
    /// For each column: its height.
    HEIGHT: WIDTH as u16 * (TOP + 1),
    /// For each column: the steps to its neighbours, and which of the three cells under its top
    /// are holes.
    COLUMN: STEPS * STEPS * 8,
    /// For every three steps side by side.
    SURFACE: STEPS * STEPS * STEPS,
    /// How far along a slot for a T-spin double is, and one for a triple.
    DOUBLE: 2 * 4,
    TRIPLE: 5 * 5,
    COVERING: 16,
    READY: 9,
    /// For perfect clears: the height of a low stack, with its cells modulo 4.
    LOW: 8 * 4,
    SPARE: KINDS as u16,
    STREAK: 13,
    BACK_TO_BACK: 11,
    LIFT: 13,
    /// The height of the stack, and of its middle four columns, once garbage has lifted them.
    PEAK: TOP + 1,
    MIDDLE: TOP + 1,
    /// For the highest row that lacks only a hole: the cells over that, and the rows.
    BURIED: 6 * 8,
    /// These are the same for all boards of a step.
    STYLE: Style::ALL.len() as u16,
    COMING: (AHEAD * KINDS) as u16,
}

/// The inputs that hold for each of sixteen boards.
pub(super) struct Inputs {
    rows: [Row; TOP as usize + 3 * WIDTH + 11],
    len: usize,
}

/// A case among `count` that are numbered from 0, within the case so far. Higher ones count as the last.
#[inline(always)]
fn then<L: Lanes>(so_far: L, case: L, count: u16) -> L {
    so_far.times(L::splat(count)).plus(case.min(L::splat(count - 1)))
}

impl Inputs {
    #[inline(always)]
    pub(super) fn new<L: Lanes>(
        rows: &[Row],
        tally: &Tally<L>,
        states: &States,
        style: Style,
    ) -> Self {
        let (zero, one) = (L::splat(0), L::splat(1));
        let mut inputs = Self { rows: [Row::default(); _], len: 0 };
        let (mut heights, mut middle) = ([zero; WIDTH], zero);
        let mut holed = [zero; TOP as usize];
        // The skylines of the four rows over this one, nearest first; the row itself; and the
        // columns that have a hole one, two and three cells under their tops.
        let (mut covers, mut over, mut hollow) = ([zero; 4], zero, [zero; 3]);
        for (row, holed) in rows.iter().zip(&mut holed).rev() {
            let row = L::load(row);
            let (skyline, holes) = (covers[0] | row, covers[0].without(row));
            let gaps = (row.shl(1) | one).without(row) & L::splat((1 << WIDTH) - 1);
            let case = then(row.count().min(L::splat(9)), holes.count(), 3);
            let case = then(then(case, gaps.count().minus(one), 3), some(holes & over), 2);
            inputs.push(ROW, case);
            *holed = holes & row.count().equals(L::splat(WIDTH as u16 - 1));
            middle = middle.plus(some(skyline & L::splat(0b1111 << 3)));
            for (x, height) in (0..).zip(&mut heights) {
                *height = height.plus(skyline.shr(x) & one);
            }
            for (depth, hollow) in hollow.iter_mut().enumerate() {
                *hollow = *hollow | (holes & covers[depth]).without(covers[depth + 1]);
            }
            (covers, over) = ([skyline, covers[0], covers[1], covers[2]], row);
        }

        // A wall is a step as high as any.
        let (level, most) = (L::splat(STEPS / 2), L::splat(STEPS - 1));
        let mut steps = [zero; WIDTH + 1];
        steps[WIDTH] = most;
        for x in 1..WIDTH {
            let raised = heights[x].plus(level);
            steps[x] = raised.minus(heights[x - 1].min(raised)).min(most);
        }
        for x in 0..WIDTH {
            inputs.push(HEIGHT + x as u16 * (TOP + 1), heights[x]);
            let sides = then(steps[x], steps[x + 1], STEPS);
            let mut column = sides;
            for hollow in hollow {
                column = column.shl(1) | (hollow.shr(x as u32) & one);
            }
            inputs.push(COLUMN, column);
            if x + 1 < WIDTH {
                inputs.push(SURFACE, then(sides, steps[x + 2], STEPS));
            }
        }

        let double = tally.of(Slot).plus(tally.of(SlotHalfReady)).plus(tally.of(SlotReady));
        inputs.push(DOUBLE, then(tally.of(SlotBase), double, 4));
        let shaft = tally.of(TripleShaft).plus(tally.of(TripleShaftRows)).min(L::splat(4));
        inputs.push(TRIPLE, then(shaft, tally.of(TripleSlot).plus(tally.of(TripleSlotRows)), 5));
        inputs.push(COVERING, then(zero, tally.of(Covering), 16));
        inputs.push(READY, then(zero, tally.of(ReadyRows), 9));
        inputs.push(LOW, then(then(zero, tally.of(Height), 8), tally.of(Cells) & L::splat(3), 4));
        inputs.push(SPARE, then(zero, L::load(&states.spare), KINDS as u16));
        inputs.push(STREAK, then(zero, L::load(&states.streak), 13));
        // Where bonuses count, they are told apart up to four, and then in fours.
        let most = L::splat(if style == Style::Versus { u16::MAX } else { 1 });
        let chain = L::load(&states.back_to_back).min(most);
        inputs.push(BACK_TO_BACK, then(zero, chain.min(chain.shr(2).plus(L::splat(4))), 11));
        let lift = L::load(&states.lift);
        inputs.push(LIFT, then(zero, lift, 13));
        inputs.push(PEAK, then(zero, tally.of(Height).plus(lift), TOP + 1));
        inputs.push(MIDDLE, then(zero, middle.plus(lift), TOP + 1));
        inputs.push(BURIED, buried(rows, &holed));
        inputs
    }

    #[inline(always)]
    fn push<L: Lanes>(&mut self, group: u16, case: L) {
        self.rows[self.len] = L::splat(group).plus(case).row();
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[Row] {
        &self.rows[..self.len]
    }
}

/// The case for [`BURIED`], given the hole of each row that lacks nothing else.
#[inline(always)]
fn buried<L: Lanes>(rows: &[Row], holed: &[L]) -> L {
    let zero = L::splat(0);
    let (mut hole, mut cells_over, mut rows_over) = (zero, zero, zero);
    for (row, &holed) in rows.iter().zip(holed) {
        let (row, is_plain) = (L::load(row), holed.equals(zero));
        cells_over = cells_over.plus(some(row & hole)) & is_plain;
        rows_over = rows_over.plus(some(row) & some(hole)) & is_plain;
        hole = (hole & is_plain) | holed;
    }
    then(then(zero, cells_over, 6), rows_over, 8)
}

/// The inputs that do not depend on the board, each with how far it holds: the style, and the
/// chance of each kind for each piece to come. After the `queue` they come from the `bag`.
pub fn shared(
    style: Style,
    queue: impl Iterator<Item = usize>,
    bag: u32,
) -> impl Iterator<Item = (u16, f32)> {
    let from_bag = std::iter::repeat_n(bag, bag.count_ones() as usize);
    let coming = queue.map(|kind| 1 << kind).chain(from_bag).chain(std::iter::repeat(0x7F));
    let chances = coming.take(AHEAD).enumerate().flat_map(|(place, kinds): (_, u32)| {
        let chance = 1.0 / kinds.count_ones() as f32;
        let possible = (0..KINDS).filter(move |kind| kinds >> kind & 1 != 0);
        possible.map(move |kind| (COMING + (place * KINDS + kind) as u16, chance))
    });
    chances.chain([(STYLE + style as u16, 1.0)])
}
