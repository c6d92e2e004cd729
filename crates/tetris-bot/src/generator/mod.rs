//! Finds every placement of a piece, on up to sixteen boards at once, without allocating.
//!
//! A placement is a set of cells on which the piece can come to rest, by shifts, quarter turns and
//! one-row drops from where it starts. [`Generator::choices`] lists those of a game, ready for
//! [`Game::place`](tetris_core::Game::place). A search gives it boards instead:
//!
//! ```
//! use tetris_bot::generator::{Batch, Generator};
//! use tetris_core::{Board, Piece, Preset, Rotation, Spin};
//!
//! let rules = Preset::Modern.rules();
//! let t = rules.kind_named('T').and_then(|t| Piece::new(rules, t, Rotation::Up)).unwrap();
//! let mut batch = Batch::new();
//! batch.push(&"####....../###...####/####.#####".parse::<Board>()?);
//!
//! let mut generator = Generator::new(rules);
//! let mut placements = generator.placements(&batch, &t);
//! assert_eq!(placements.count(), 37);
//! let mut spins = 0;
//! placements.for_each(0, |placement| spins += u32::from(placement.spin() == Spin::Full));
//! assert_eq!(spins, 2);
//! # Ok::<(), tetris_core::BoardError>(())
//! ```

mod batch;
mod choices;
mod flood;
mod maps;
mod middle;
mod moves;
mod plan;
mod reach;
mod spins;

pub use batch::Batch;
use maps::Maps;
use plan::Plan;
use reach::Reach;
use spins::{SpinMaps, Spins};
use tetris_core::{Piece, Rules, Spin};

use crate::lanes::{Instructions, LANES};

/// The move generator for one set of rules, with the room that it works in.
#[derive(Clone, Debug)]
pub struct Generator {
    plans: Vec<Plan>,
    instructions: Instructions,
    maps: Box<Maps>,
    spin_maps: Box<SpinMaps>,
    /// Room for sorting games by their pieces.
    order: Vec<choices::Start>,
}

impl Generator {
    /// A generator that uses AVX2 if this processor has it.
    pub fn new(rules: &Rules) -> Self {
        Self { instructions: Instructions::best(), ..Self::portable(rules) }
    }

    /// A generator that uses only what every processor has. It finds the same placements.
    pub fn portable(rules: &Rules) -> Self {
        Self {
            plans: rules.kinds().filter_map(|kind| Plan::new(rules, kind)).collect(),
            instructions: Instructions::PORTABLE,
            maps: Box::default(),
            spin_maps: Box::default(),
            order: Vec::new(),
        }
    }

    /// The placements of a piece that starts as `start`, or as much higher as the rules let a
    /// blocked one, on each board. A piece from other rules has none, and nor has a board of
    /// another width than the rules'. A lower board has those that fit under its top.
    pub fn placements(&mut self, batch: &Batch, start: &Piece) -> Placements<'_> {
        let plan = self.plans.get(start.kind().index());
        let count = plan.map_or(0, |plan| {
            let count =
                Reach { plan, batch, start, maps: &mut self.maps }.run_with(self.instructions);
            if batch.are_all(plan.size) { count } else { keep_fitting(plan, batch, &mut self.maps) }
        });
        Placements {
            generator: self,
            start: *start,
            boards: if count == 0 { 0 } else { batch.len },
            count,
            has_spins: false,
        }
    }
}

/// Takes out the placements that lie outside their own boards, and counts the rest.
#[cold]
fn keep_fitting(plan: &Plan, batch: &Batch, maps: &mut Maps) -> u32 {
    let mut count = 0;
    for way in plan.moves.distinct_ways() {
        for y in maps.resting_rows.clone() {
            let top = y + usize::from(plan.pieces[way].height());
            for (cells, [width, height]) in maps.resting[way][y].0.iter_mut().zip(batch.sizes()) {
                if width != plan.size[0] || top > height.into() {
                    *cells = 0;
                }
                count += cells.count_ones();
            }
        }
    }
    count
}

/// The placements of one piece on the boards of a [`Batch`].
#[derive(Debug)]
pub struct Placements<'a> {
    generator: &'a mut Generator,
    start: Piece,
    boards: usize,
    count: u32,
    /// Whether spins have been worked out, which waits until they are wanted.
    has_spins: bool,
}

impl Placements<'_> {
    /// How many there are on all the boards together.
    pub const fn count(&self) -> u32 {
        self.count
    }

    /// Calls `visit` with each placement on the board that was pushed in place `board`, from 0.
    #[inline]
    pub fn for_each(&mut self, board: usize, mut visit: impl FnMut(Placement)) {
        let Generator { plans, instructions, maps, spin_maps, .. } = &mut *self.generator;
        let Some(plan) =
            plans.get(self.start.kind().index()).filter(|plan| plan.spins && self.count > 0)
        else {
            return self.for_each_piece(board, |piece| visit(Placement { piece, spins: 1 }));
        };
        if !std::mem::replace(&mut self.has_spins, true) {
            instructions.run(Spins { plan, maps, spin_maps });
        }
        let spin_maps = &self.generator.spin_maps;
        self.for_each_piece(
            board,
            #[inline(always)]
            |piece| visit(Placement { piece, spins: spin_maps.of(&piece, board) }),
        );
    }

    /// The same without spins, which saves working them out.
    #[inline]
    pub fn for_each_piece(&self, board: usize, mut visit: impl FnMut(Piece)) {
        if board >= self.boards {
            return;
        }
        let Generator { plans, maps, .. } = &*self.generator;
        let plan = &plans[self.start.kind().index()];
        let end = maps.resting_rows.end;
        for way in plan.moves.distinct_ways() {
            let piece = plan.pieces[way];
            // Four rows to a word: the ends of short loops are hard for a processor to foresee.
            for bottom in maps.resting_rows.clone().step_by(4) {
                let rows = &maps.resting[way][bottom..bottom + 4];
                let word = rows
                    .iter()
                    .rev()
                    .fold(0, |word, row| word << 16 | u64::from(row.0[board % LANES]));
                let stale_rows = (bottom + 4).saturating_sub(end);
                for bit in bits(word & u64::MAX >> (16 * stale_rows)) {
                    visit(piece.at((bit % 16) as u8, (bottom + bit / 16) as u8));
                }
            }
        }
    }
}

/// Where a piece can come to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    piece: Piece,
    /// A bit for each [`Spin`].
    spins: u8,
}

impl Placement {
    /// The piece at rest, in the colour of its kind. Of rotations with the same cells, it is the first.
    pub const fn piece(&self) -> Piece {
        self.piece
    }

    /// Whether it can arrive as this kind of spin, or with [`Spin::None`] as none.
    pub const fn can_be(&self, spin: Spin) -> bool {
        self.spins >> spin as u8 & 1 != 0
    }

    /// The best kind of spin that it can be.
    pub const fn spin(&self) -> Spin {
        match self.spins {
            4.. => Spin::Full,
            2..4 => Spin::Mini,
            _ => Spin::None,
        }
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
const fn bits(set: u64) -> Bits {
    Bits(set)
}

struct Bits(u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
