//! The cells and turns of one piece, whatever the size of the field.
//!
//! A position is the bottom-left corner of the piece's cells, as in the core. So the positions of a
//! row fit the bits of a row, and rotations with the same cells have the same positions.
//!
//! All here is `const`, so that a kernel can be compiled for a piece that is known in advance.

use tetris_core::rules::{KickTable, List, Orientations, PieceSpec, RuleSpec};
use tetris_core::{Preset, Rotation, Shape, Turn};

use crate::lanes::Lanes;

const SIZE: usize = Shape::SIZE as usize;

/// The most rows or columns by which a turn can move a position: a kick, and a change of corner.
pub(super) const LONGEST_KICK: usize = 7 + SIZE - 1;

/// The pieces of `modern` and the I of `versus`, which get a kernel each under any rules that move
/// them alike.
pub(super) const USUAL: [Moves; 8] = {
    let (spec, versus) = (Preset::Modern.rules().spec(), Preset::Versus.rules().spec());
    let pieces = spec.pieces.as_slice();
    let mut all = [Moves::new(versus, &versus.pieces.as_slice()[0]); 8];
    let mut index = 0;
    while index < pieces.len() {
        all[index] = Moves::new(spec, &pieces[index]);
        index += 1;
    }
    all
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moves {
    pub(super) ways: [Way; 4],
    /// Whether turning changes anything. If not, only the first way is used.
    pub(super) turns: bool,
    /// Whether the middle column of its box can forbid a kick.
    pub(super) middle_stops_kicks: bool,
    /// The most rows by which a turn moves the position down, and up.
    pub(super) dip: usize,
    pub(super) rise: usize,
}

/// The piece in one rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way {
    /// The columns and rows of its cells from its position, in reading order from the bottom.
    pub(super) cells: List<(u8, u8), { SIZE * SIZE }>,
    /// The column of its position in its box.
    pub(super) margin: u8,
    /// The first way with the same cells.
    pub(super) same_as: usize,
    /// The quarter turns that lead to it: clockwise, and counter-clockwise.
    pub(super) entries: [Entry; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) from: usize,
    /// Its place in [`Way::entries`].
    pub(super) side: usize,
    /// The move of the position, right and up, if the box stays where it is.
    pub(super) in_box: (i8, i8),
    pub(super) kicks: List<Kick, 8>,
}

/// A move of the position. One of `left` and `right` is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kick {
    left: u8,
    right: u8,
    pub(super) up: i8,
}

impl Kick {
    const IN_PLACE: Self = Self { left: 0, right: 0, up: 0 };

    #[inline(always)]
    pub(super) fn apply<L: Lanes>(self, positions: L) -> L {
        positions.shl(self.right.into()).shr(self.left.into())
    }

    #[inline(always)]
    pub(super) fn undo<L: Lanes>(self, positions: L) -> L {
        positions.shl(self.left.into()).shr(self.right.into())
    }
}

/// Runs `$body` with `$way` as the index of each way in use. It is written out rather than left as
/// a loop, which is too long for the compiler to unroll, so that a known piece's tables fold away.
macro_rules! each_way {
    ($way:ident in $moves:expr => $body:block) => {
        each_way!(@ $way $body 0);
        if $moves.turns {
            each_way!(@ $way $body 1 2 3);
        }
    };
    (@ $way:ident $body:block $($index:literal)*) => {$({
        let $way: usize = $index;
        $body
    })*};
}
pub(super) use each_way;

impl Moves {
    pub(super) const fn new(spec: &RuleSpec, piece: &PieceSpec) -> Self {
        let mut ways = [Way::new(spec, piece, Rotation::Up); 4];
        let (mut turns, mut dip, mut rise) = (false, 0, 0);
        let mut index = 0;
        while index < 4 * 2 {
            let way = Way::new(spec, piece, Rotation::ALL[index / 2]);
            let mut kicks = way.entries[index % 2].kicks.as_slice();
            turns |= way.same_as != 0 || !matches!(kicks[0], Kick::IN_PLACE);
            while let [kick, later @ ..] = kicks {
                dip = if -kick.up > dip { -kick.up } else { dip };
                rise = if kick.up > rise { kick.up } else { rise };
                kicks = later;
            }
            ways[index / 2] = way;
            index += 1;
        }
        if turns && !matches!(piece.orientations, Orientations::One) {
            let middle_stops_kicks = spec.middle_stops_kicks
                && piece.box_size == 3
                && matches!(piece.orientations, Orientations::Four);
            Self { ways, turns, middle_stops_kicks, dip: dip as usize, rise: rise as usize }
        } else {
            Self { ways, turns: false, middle_stops_kicks: false, dip: 0, rise: 0 }
        }
    }

    /// How far above a row the flood looks, for a drop or for a turn's earlier kicks.
    #[inline(always)]
    pub(super) fn rows_looked_above(&self) -> usize {
        (self.dip + self.rise).max(1)
    }

    /// The ways in use that are the first with their cells.
    #[inline(always)]
    pub(super) fn distinct_ways(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&way| self.ways[way].same_as == way)
    }

    /// The number of ways in use.
    #[inline(always)]
    pub(super) const fn len(&self) -> usize {
        if self.turns { 4 } else { 1 }
    }
}

impl Way {
    const fn new(spec: &RuleSpec, piece: &PieceSpec, rotation: Rotation) -> Self {
        let own = Outline::new(spec, piece, rotation).cells;
        let mut same_as = 0;
        while Outline::new(spec, piece, Rotation::ALL[same_as]).cells != own {
            same_as += 1;
        }
        let (mut cells, mut count, mut rest) = ([(0, 0); SIZE * SIZE], 0, own);
        while rest != 0 {
            let bit = rest.trailing_zeros() as u8;
            cells[count] = (bit % Shape::SIZE, bit / Shape::SIZE);
            (count, rest) = (count + 1, rest & (rest - 1));
        }
        let entries = [
            Entry::new(spec, piece, rotation.turned(Turn::CounterClockwise), Turn::Clockwise),
            Entry::new(spec, piece, rotation.turned(Turn::Clockwise), Turn::CounterClockwise),
        ];
        let margin = Outline::new(spec, piece, rotation).left as u8;
        Self { cells: list(&cells, count), margin, same_as, entries }
    }
}

impl Entry {
    const fn new(spec: &RuleSpec, piece: &PieceSpec, from: Rotation, turn: Turn) -> Self {
        let before = Outline::new(spec, piece, from);
        let after = Outline::new(spec, piece, from.turned(turn));
        let is_long = matches!(piece.kicks, KickTable::Long);
        let offsets = if is_long { &spec.long_kicks } else { &spec.kicks }.get(from, turn);
        let (mut kicks, mut count) = ([Kick::IN_PLACE; 8], 0);
        while count < offsets.as_slice().len() {
            let (right, up) = offsets.as_slice()[count];
            let right = after.left - before.left + right;
            kicks[count] = Kick {
                left: if right < 0 { -right as u8 } else { 0 },
                right: if right > 0 { right as u8 } else { 0 },
                up: after.bottom - before.bottom + up,
            };
            count += 1;
        }
        Self {
            from: from as usize,
            side: !matches!(turn, Turn::Clockwise) as usize,
            in_box: (after.left - before.left, after.bottom - before.bottom),
            kicks: list(&kicks, count),
        }
    }
}

/// A piece in its box.
struct Outline {
    /// Where its position is, with rows counted upwards.
    left: i8,
    bottom: i8,
    /// A bit for each cell from there, [`SIZE`] to a row.
    cells: u32,
}

impl Outline {
    const fn new(spec: &RuleSpec, piece: &PieceSpec, rotation: Rotation) -> Self {
        let shape = piece.oriented(spec.turning, rotation);
        let cropped = shape.cropped();
        let (mut cells, mut bit) = (0, 0);
        while bit < cropped.height() * Shape::SIZE {
            let row = cropped.height() - 1 - bit / Shape::SIZE;
            cells |= (cropped.contains(bit % Shape::SIZE, row) as u32) << bit;
            bit += 1;
        }
        Self {
            left: (shape.width() - cropped.width()) as i8,
            bottom: -(shape.height() as i8),
            cells,
        }
    }
}

const fn list<T: Copy, const N: usize>(values: &[T; N], count: usize) -> List<T, N> {
    match List::new(values.split_at(count).0) {
        Ok(list) => list,
        Err(_) => panic!("checked rules have a cell in each piece and a kick in each turn"),
    }
}
