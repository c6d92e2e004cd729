//! What the rules say of one piece in their field, in the form that the kernels want.

use tetris_core::spin::Corners;
use tetris_core::{Board, Kind, Piece, Rotation, Rules, Shape, Turn};

use super::moves::{Moves, USUAL};

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) moves: Moves,
    /// The place of `moves` in [`USUAL`], if it has one.
    pub(super) usual: Option<usize>,
    /// The piece in each rotation, and its positions between the walls.
    pub(super) pieces: [Piece; 4],
    pub(super) columns: [u16; 4],
    /// Whether it is a T, under rules with spins.
    pub(super) spins: bool,
    /// Where a T's corners are in each rotation.
    pub(super) corners: [Option<Corners<(i8, i8)>>; 4],
    /// The rows of the board.
    pub(super) rows: usize,
    pub(super) full_row: u16,
    /// How many rows higher a blocked piece may start.
    pub(super) lift: usize,
    /// How many after a clear.
    pub(super) lift_after_clear: usize,
    /// The width and height of the board.
    pub(super) size: [u8; 2],
    /// For each rotation that it may start in, the highest stack that leaves it in open air.
    open_air: [Option<usize>; 4],
}

impl Plan {
    pub(super) fn new(rules: &Rules, kind: Kind) -> Option<Self> {
        let spec = rules.spec();
        let moves = Moves::new(spec, spec.pieces.get(kind.index())?);
        let [up, right, down, left] = Rotation::ALL.map(|way| Piece::new(rules, kind, way));
        let pieces = [up?, right?, down?, left?];
        let corners = pieces.map(|piece| Corners::of(&piece, |right, up| (right, up)));
        let columns = |piece: Piece| (1u32 << (spec.width + 1).saturating_sub(piece.width())) - 1;
        let mut plan = Self {
            moves,
            usual: USUAL.iter().position(|usual| *usual == moves),
            pieces,
            columns: pieces.map(|piece| columns(piece) as u16),
            spins: spec.scoring.t_spins && moves.turns && corners[0].is_some(),
            corners,
            rows: spec.total_height().into(),
            full_row: u16::MAX >> (16 - spec.width),
            lift: spec.start.lift.into(),
            lift_after_clear: if spec.start.lift_after_clear {
                spec.total_height()
            } else {
                spec.start.lift
            }
            .into(),
            size: [spec.width, spec.total_height()],
            open_air: [None; 4],
        };
        plan.open_air = pieces.map(|start| plan.highest_stack_in_open_air(rules, start));
        Some(plan)
    }

    #[inline(always)]
    pub(super) fn way_of(&self, piece: &Piece) -> usize {
        piece.rotation() as usize % self.moves.len()
    }

    /// Whether a piece that starts as `start` can reach every position from which a move could lead
    /// into a stack this high. The flood can then begin at the top of the stack.
    #[inline(always)]
    pub(super) fn is_in_open_air(&self, start: &Piece, stack_height: usize) -> bool {
        let rotation = start.rotation() as usize;
        u32::from(start.x()) < self.columns[rotation].count_ones()
            && start.y() == self.pieces[rotation].y()
            && self.open_air[rotation].is_some_and(|highest| stack_height <= highest)
    }

    fn highest_stack_in_open_air(&self, rules: &Rules, start: Piece) -> Option<usize> {
        let empty = Board::new(rules.spec().width, rules.spec().total_height()).ok()?;
        let moves = &self.moves;
        // From its start it turns all the way round in place, so it can fall to anywhere lower.
        let (mut piece, mut rows) = (Some(start).filter(|start| empty.fits(start))?, [0; 4]);
        rows[self.way_of(&piece)] = piece.y().into();
        for _ in 1..moves.len() {
            piece = piece.turned(rules, &empty, Turn::Clockwise).filter(|to| to.kick == 0)?.piece;
            rows[self.way_of(&piece)] = piece.y().into();
        }
        let mut highest: isize = *rows[..moves.len()].iter().min()?;

        // A turn matters if it ends under a cell of the stack, or for a spin beside one.
        let depth = if self.spins { 1 } else { 2 };
        for entry in moves.ways.iter().flat_map(|way| &way.entries).filter(|_| moves.turns) {
            for kick in entry.kicks.iter() {
                highest = highest.min(rows[entry.from] + isize::from(kick.up) + depth);
            }
        }
        // No kick from just above the stack may feel the ceiling.
        let headroom = moves.dip + moves.rise + usize::from(Shape::SIZE);
        Some(usize::try_from(highest).ok()?.min(self.rows.checked_sub(headroom)?))
    }
}
