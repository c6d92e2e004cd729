//! Each orientation of each piece, worked out from a [`RuleSpec`].
//!
//! The [tables](super::tables) pack these into bytes. Where there is room they are also kept as they
//! are, so that a piece can start and turn without being decoded.

use super::{KickTable, Orientations, PieceSpec, RuleSource, RuleSpec, StartColumn, StartRow};
use crate::{Kind, Piece, Rotation, Shape, Turn};

/// The orientations of every kind, or of none on a small chip.
pub(super) type Unpacked = [[Orientation; 4]; if crate::FAST { 32 } else { 0 }];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(crate) struct Orientation {
    /// The piece in its start position.
    pub(crate) start: Piece,
    /// The empty columns left of the piece in its box, and the empty rows under it.
    pub(crate) margins: (u8, u8),
    /// A bit for each [`Turn`] that is allowed, and is tried in place first.
    in_place: u8,
}

impl Orientation {
    /// That of piece number `kind`, which the checked `spec` must have.
    pub(super) const fn new(spec: &RuleSpec, kind: usize, rotation: Rotation) -> Self {
        let piece = &spec.pieces.as_slice()[kind];
        let boxed = piece.oriented(spec.turning, rotation);
        let (shape, left) = (boxed.cropped(), boxed.margins().0);
        let [a, b, c, d, e] = shape.rows;
        let start = Piece {
            rows: Shape { rows: [e, d, c, b, a] }.cropped().rows,
            width: shape.width(),
            height: shape.height(),
            x: start_column(spec, piece.box_size, left, shape.width()),
            y: start_row(spec.start.row, spec.height, spec.total_height(), shape.height()),
            kind: Kind(kind as u8),
            rotation,
            colour: piece.colour,
        };
        let margins = (left, piece.box_size - boxed.height());
        Self { start, margins, in_place: turns_in_place(spec, piece, rotation) }
    }

    #[inline]
    pub(crate) const fn tries_in_place(&self, turn: Turn) -> bool {
        self.in_place >> turn as u8 & 1 != 0
    }
}

/// The orientations of `kind`, in the order of [`Rotation::ALL`], if games take their shortcuts.
#[inline(always)]
pub(crate) fn find<R: RuleSource>(source: &R, kind: Kind) -> Option<&[Orientation; 4]> {
    if R::FAST { source.read(|rules| rules.unpacked.get(kind.index())) } else { None }
}

/// The places of kinds that `spec` lacks are padding.
pub(super) const fn unpack(spec: &RuleSpec) -> Unpacked {
    let mut all: Unpacked = [[Orientation::new(spec, 0, Rotation::Up); 4]; _];
    let mut index = 0;
    while index / 4 < all.len() && index / 4 < spec.pieces.as_slice().len() {
        all[index / 4][index % 4] = Orientation::new(spec, index / 4, Rotation::ALL[index % 4]);
        index += 1;
    }
    all
}

const fn start_column(spec: &RuleSpec, box_size: u8, margin: u8, width: u8) -> u8 {
    let spare = spec.width as i8 - box_size as i8;
    let x = margin as i8
        + match spec.start.column {
            StartColumn::CentreLeft | StartColumn::Random => spare / 2,
            StartColumn::CentreRight => (spare + 1) / 2,
            StartColumn::Middle => spec.width as i8 / 2,
            StartColumn::At(x) => x as i8,
        };
    let last = spec.width.saturating_sub(width);
    if x as u8 > last { last } else { x as u8 }
}

/// Where a piece `height` rows high starts, on a board of `total` rows of which `visible` are.
#[inline(always)]
pub(super) const fn start_row(row: StartRow, visible: u8, total: u8, height: u8) -> u8 {
    match row {
        StartRow::Above if total.wrapping_sub(height) < visible => total.wrapping_sub(height),
        StartRow::Above => visible - 1,
        StartRow::Inside => visible.wrapping_sub(height),
    }
}

const fn turns_in_place(spec: &RuleSpec, piece: &PieceSpec, from: Rotation) -> u8 {
    let kicks = match (piece.orientations, piece.kicks) {
        (Orientations::One, _) => return 0,
        (_, KickTable::Normal) => &spec.kicks,
        (_, KickTable::Long) => &spec.long_kicks,
    };
    let (mut bits, mut turns) = (0, Turn::ALL.as_slice());
    while let [turn, later @ ..] = turns {
        let is_allowed = spec.half_turn || !matches!(turn, Turn::Half);
        if is_allowed && matches!(kicks.get(from, *turn).as_slice(), [(0, 0), ..]) {
            bits |= 1 << *turn as u8;
        }
        turns = later;
    }
    bits
}
