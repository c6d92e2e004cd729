//! Writes the lists of a [`RuleSpec`] as one run of bytes, in the [layout](super::layout) that a
//! game reads.

use super::fingerprint::fingerprint;
use super::gravity::Curve;
use super::layout::{CAPACITY, Index, KICK_BIAS, STEPS};
use super::{
    Gravity, KickList, KickTable, List, Multiplier, Orientations, PieceSpec, RuleSpec, StartColumn,
    StartRow,
};
use crate::{Rotation, Shape, Span};

struct Writer {
    bytes: [u8; CAPACITY],
    len: u16,
}

impl Writer {
    const fn bytes(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            self.bytes[self.len as usize] = *byte;
            self.len += 1;
            bytes = rest;
        }
    }

    const fn words(&mut self, mut words: &[u16]) {
        while let [word, rest @ ..] = words {
            self.bytes(&word.to_le_bytes());
            words = rest;
        }
    }

    const fn steps(&mut self, steps: Option<List<u8, 8>>) {
        let end = self.len + STEPS;
        if let Some(steps) = steps {
            self.bytes(steps.as_slice());
        }
        self.len = end;
    }

    const fn gravity(&mut self, spec: &RuleSpec) {
        if let Gravity::Table(table) = &spec.gravity {
            let mut spans = table.as_slice();
            while let [span, rest @ ..] = spans {
                self.bytes(&span.0.to_le_bytes());
                spans = rest;
            }
        } else if let Gravity::Steps(steps) = &spec.gravity {
            let mut steps = steps.as_slice();
            while let [(level, span), rest @ ..] = steps {
                self.words(&[level.saturating_sub(spec.levels.first as u16), 0]);
                self.bytes(&span.0.to_le_bytes());
                steps = rest;
            }
        }
    }

    const fn nibbles(&mut self, high: u8, low: u8) {
        self.bytes(&[high * 16 + low]);
    }

    const fn piece(&mut self, spec: &RuleSpec, piece: &PieceSpec) {
        let kicks = match (piece.orientations, piece.kicks) {
            (Orientations::One, _) => 0,
            (_, KickTable::Normal) => 1,
            (_, KickTable::Long) => 2,
        };
        self.nibbles(kicks, piece.colour.0);
        let mut rotations = Rotation::ALL.as_slice();
        while let [rotation, rest @ ..] = rotations {
            self.orientation(spec, piece.oriented(spec.turning, *rotation), piece.box_size);
            rotations = rest;
        }
    }

    const fn orientation(&mut self, spec: &RuleSpec, boxed: Shape, box_size: u8) {
        let (shape, left) = (boxed.cropped(), boxed.margins().0);
        let [a, b, c, d, e] = shape.rows;
        self.bytes(&Shape { rows: [e, d, c, b, a] }.cropped().rows);
        let (width, height) = (shape.width(), shape.height());
        let (x, y) = (start_column(spec, box_size, left, width), start_row(spec, height));
        self.bytes(&[width, height, x, y]);
        self.nibbles(left, box_size - boxed.height());
    }

    /// Pads short lists with their first offset: trying it again cannot change the result.
    const fn kicks(&mut self, mut lists: &[KickList], kicks_a_turn: usize) {
        while let [list, rest @ ..] = lists {
            let offsets = list.as_slice();
            let mut kick = 0;
            while kick < kicks_a_turn {
                let (right, up) = offsets[if kick < offsets.len() { kick } else { 0 }];
                self.nibbles((right + KICK_BIAS) as u8, (up + KICK_BIAS) as u8);
                kick += 1;
            }
            lists = rest;
        }
    }
}

/// Where a piece starts that is `width` wide, with `margin` columns left of it in its box.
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

/// Where a piece starts that is `height` high. A rotation that cannot start may have any row.
const fn start_row(spec: &RuleSpec, height: u8) -> u8 {
    let highest = spec.total_height().wrapping_sub(height);
    match spec.start.row {
        StartRow::Above if highest < spec.height => highest,
        StartRow::Above => spec.height - 1,
        StartRow::Inside => spec.height.wrapping_sub(height),
    }
}

const fn longest(mut lists: &[KickList], mut at_least: usize) -> usize {
    while let [list, rest @ ..] = lists {
        if list.as_slice().len() > at_least {
            at_least = list.as_slice().len();
        }
        lists = rest;
    }
    at_least
}

/// Compiles a description that has been checked.
pub(super) const fn compile(spec: &RuleSpec) -> (Index, [u8; CAPACITY]) {
    let mut out = Writer { bytes: [0; CAPACITY], len: 0 };
    out.words(&spec.scoring.clears.plain);
    out.words(&spec.scoring.clears.mini);
    out.words(&spec.scoring.clears.spin);
    out.words(&spec.scoring.perfect_clear);

    let pieces = spec.pieces.as_slice();
    let (mut kind, mut kinds_with_a_middle, mut first_kinds, mut z_in_history) = (0, 0, 0, 0);
    while kind < pieces.len() {
        let piece = &pieces[kind];
        out.piece(spec, piece);
        let has_middle = piece.box_size == 3 && matches!(piece.orientations, Orientations::Four);
        kinds_with_a_middle |= (has_middle as u32) << kind;
        first_kinds |= (!matches!(piece.name, 'S' | 'Z' | 'O') as u32) << kind;
        kind += 1;
        if piece.name == 'Z' {
            z_in_history = kind as u8;
        }
    }

    let kicks_at = out.len;
    let kicks_a_turn = longest(spec.kicks.lists(), longest(spec.long_kicks.lists(), 1));
    out.kicks(spec.kicks.lists(), kicks_a_turn);
    out.kicks(spec.long_kicks.lists(), kicks_a_turn);

    let gravity_at = out.len;
    out.gravity(spec);

    let mut index = Index {
        fingerprint: fingerprint(spec),
        kinds: pieces.len() as u8,
        total_height: spec.total_height(),
        kicks_a_turn: kicks_a_turn as u8,
        kinds_with_a_middle,
        first_kinds: if first_kinds == 0 { u32::MAX >> (32 - pieces.len()) } else { first_kinds },
        z_in_history,
        is_extended: matches!(spec.gravity, Gravity::Steps(_) | Gravity::Rising { .. })
            || matches!(spec.scoring.multiplier, Multiplier::Arcade),
        has_garbage: spec.garbage.is_some(),
        back_to_back_rows: 0,
        perfect_clear_rows: 0,
        perfect_clear_adds: false,
        combo_quarters: 0,
        garbage_delay: Span::ZERO,
        most_rows_at_once: u16::MAX,
        has_steps: false,
        last_combo: 0,
        curve: Curve::new(&spec.gravity),
        kicks_at,
        gravity_at,
        garbage_at: out.len,
        len: 0,
    };
    if let Some(attack) = &spec.garbage {
        out.bytes(&attack.clears.plain);
        out.bytes(&attack.clears.mini);
        out.bytes(&attack.clears.spin);
        out.steps(attack.back_to_back_steps);
        out.steps(attack.combo_floor_steps);
        out.bytes(attack.combo.as_slice());
        index.has_steps = attack.back_to_back_steps.is_some() || attack.combo_floor_steps.is_some();
        index.is_extended |= attack.delay.0 != 0;
        index.perfect_clear_adds = attack.perfect_clear_adds;
        index.combo_quarters = attack.combo_quarters;
        index.garbage_delay = attack.delay;
        if let Some(rows) = attack.most_at_once {
            index.most_rows_at_once = rows as u16;
        }
        index.back_to_back_rows = attack.back_to_back;
        index.perfect_clear_rows = attack.perfect_clear;
        index.last_combo = attack.combo.as_slice().len() as u8 - 1;
    }
    index.len = out.len;
    (index, out.bytes)
}
