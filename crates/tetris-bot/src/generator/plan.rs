//! What the rules say of one piece, in the form that the kernels want.
//!
//! A position is the bottom-left corner of the piece's cells, as in the core. So the positions of a
//! row fit the bits of a row, and rotations with the same cells have the same positions.

use tetris_core::rules::{KickTable, Orientations};
use tetris_core::{Board, Kind, Piece, Rotation, Rules, Shape, Turn};

use crate::lanes::Lanes;

/// A T pointing up, and one pointing down. Any T is one of them after a quarter turn at most.
const T_SHAPES: [u16; 2] = [0x4E00, 0xE400];

#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// One for each rotation, or only one if turning changes nothing.
    pub(super) ways: Vec<Way>,
    /// Whether it is a T, under rules with spins.
    pub(super) spins: bool,
    /// The rows of the board.
    pub(super) rows: usize,
    pub(super) full_row: u16,
    /// How many rows higher a blocked piece may start.
    pub(super) lift: usize,
    /// The most rows by which a turn moves the position down, and up.
    pub(super) dip: usize,
    pub(super) rise: usize,
    /// For each rotation that it may start in, the row that it starts on, and the highest stack that
    /// leaves it free to reach every position near the top of that stack.
    open_air: [Option<(u8, usize)>; 4],
}

#[derive(Clone, Debug)]
pub(super) struct Way {
    pub(super) piece: Piece,
    /// The columns and rows of its cells, from its position.
    pub(super) cells: Vec<(u32, usize)>,
    /// The positions between the walls.
    pub(super) columns: u16,
    /// The first way with the same cells.
    pub(super) same_as: usize,
    pub(super) turns: Vec<Turning>,
}

#[derive(Clone, Debug)]
pub(super) struct Turning {
    pub(super) to: usize,
    pub(super) kicks: Vec<Kick>,
}

/// A move of the position. One of `left` and `right` is zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kick {
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) up: isize,
}

impl Kick {
    #[inline(always)]
    pub(super) fn apply<L: Lanes>(&self, positions: L) -> L {
        positions.shl(self.right).shr(self.left)
    }

    #[inline(always)]
    pub(super) fn undo<L: Lanes>(&self, positions: L) -> L {
        positions.shl(self.left).shr(self.right)
    }
}

impl Plan {
    #[inline(always)]
    pub(super) fn way_of(&self, piece: &Piece) -> usize {
        piece.rotation() as usize & (self.ways.len() - 1)
    }

    /// Whether a piece that starts as `start` can reach every position from which a move could lead
    /// into a stack this high. The flood can then begin at the top of the stack.
    #[inline(always)]
    pub(super) fn is_in_open_air(&self, start: &Piece, stack_height: usize) -> bool {
        let between_walls =
            u32::from(start.x()) < self.ways[self.way_of(start)].columns.count_ones();
        matches!(
            self.open_air[start.rotation() as usize],
            Some((y, highest)) if between_walls && y == start.y() && stack_height <= highest
        )
    }

    pub(super) fn new(rules: &Rules, kind: Kind) -> Option<Self> {
        let (spec, drawn) = (rules.spec(), rules.spec().pieces.get(kind.index())?);
        let pieces: Vec<Piece> =
            Rotation::ALL.iter().filter_map(|&way| Piece::new(rules, kind, way)).collect();
        // Where the position is in the box, with rows counted upwards.
        let corner = |rotation| {
            let shape = drawn.oriented(spec.turning, rotation);
            (
                shape.cells().map(|(x, _)| isize::from(x)).min().unwrap_or(0),
                -isize::from(shape.height()),
            )
        };
        let table = if drawn.kicks == KickTable::Long { &spec.long_kicks } else { &spec.kicks };
        let turning = |from: Rotation, turn| {
            let (before, after) = (corner(from), corner(from.turned(turn)));
            let kick = |&(right, up): &(i8, i8)| {
                let right = after.0 - before.0 + isize::from(right);
                Kick {
                    left: (-right).max(0) as u32,
                    right: right.max(0) as u32,
                    up: after.1 - before.1 + isize::from(up),
                }
            };
            Turning {
                to: from.turned(turn) as usize,
                kicks: table.get(from, turn).iter().map(kick).collect(),
            }
        };
        let way = |piece: &Piece| Way {
            piece: *piece,
            cells: piece.at(0, 0).cells().map(|(x, y)| (x.into(), y.into())).collect(),
            columns: ((1u32 << (spec.width + 1).saturating_sub(piece.width())) - 1) as u16,
            same_as: pieces.iter().position(|other| other.shape() == piece.shape()).unwrap_or(0),
            turns: [Turn::Clockwise, Turn::CounterClockwise]
                .map(|turn| turning(piece.rotation(), turn))
                .into(),
        };
        let mut ways: Vec<Way> = pieces.iter().map(way).collect();

        let stays_put =
            |turning: &Turning| matches!(turning.kicks[0], Kick { left: 0, right: 0, up: 0 });
        if drawn.orientations == Orientations::One
            || ways.iter().all(|way| way.same_as == 0 && way.turns.iter().all(stays_put))
        {
            ways.truncate(1);
            ways[0].turns.clear();
        }
        let ups = || {
            ways.iter()
                .flat_map(|way| &way.turns)
                .flat_map(|turning| &turning.kicks)
                .map(|kick| kick.up)
        };
        let (dip, rise) =
            (ups().fold(0, isize::min).unsigned_abs(), ups().fold(0, isize::max).unsigned_abs());

        let (empty, rows) =
            (Board::new(spec.width, spec.total_height()).ok()?, usize::from(spec.total_height()));
        let open_air = |start: Piece| {
            // From its start it turns all the way round in place, so it can fall to anywhere lower.
            let (mut piece, mut lowest) = (start, start.y());
            for _ in 1..ways.len() {
                piece = piece
                    .turned(rules, &empty, Turn::Clockwise)
                    .filter(|turned| turned.kick == 0)?
                    .piece;
                lowest = lowest.min(piece.y());
            }
            // No kick from just above the stack may feel the ceiling.
            let highest =
                usize::from(lowest).min(rows.checked_sub(rise + usize::from(Shape::SIZE))?);
            Some((start.y(), highest.checked_sub(dip)?)).filter(|_| empty.fits(&start))
        };
        Some(Self {
            spins: spec.scoring.t_spins
                && ways.len() == 4
                && ways.iter().any(|way| T_SHAPES.map(Shape::from).contains(&way.piece.shape())),
            rows,
            full_row: u16::MAX >> (16 - spec.width),
            lift: spec.start.lift.into(),
            dip,
            rise,
            open_air: std::array::from_fn(|rotation| open_air(pieces[rotation])),
            ways,
        })
    }
}
