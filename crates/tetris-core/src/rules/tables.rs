//! Compiles the lists in a [`RuleSpec`] into one run of bytes, and reads them back.
//!
//! A game indexes no other constant data. That lets an AVR keep all of it in program memory behind
//! [`RuleSource::table_byte`], and spares every processor from turning shapes as it plays.
//!
//! | section | bytes |
//! |---|---|
//! | points | a `u16` for each of [`CLEARS`], then six for perfect clears |
//! | pieces | for each: `kick table, colour` as nibbles, then four orientations |
//! | kicks | two tables of 12 turns, each of `kicks_a_turn` offsets as `right, up` nibbles |
//! | gravity | a `u32` for each level, if gravity is a table |
//! | garbage | a byte for each of [`CLEARS`], then the combo table, if there is garbage |
//!
//! An orientation is five rows from the bottom, then as nibbles `width, height`; `left, bottom`
//! margins in the box; and `start column, way that a T points + 1`.

use super::gravity::Curve;
use super::unpacked::{Orientation, start_row};
use super::{Gravity, KickList, KickTable, Orientations, RuleSource, RuleSpec};
use crate::{Colour, Kind, Piece, Rotation, Span, Spin, Turn};

/// Six plain clears, four minis and four spins.
const CLEARS: u16 = 14;
const PIECES_AT: u16 = 2 * (CLEARS + 6);
const ORIENTATION_LEN: u16 = 8;
const PIECE_LEN: u16 = 1 + 4 * ORIENTATION_LEN;
pub(super) const CAPACITY: usize =
    (PIECES_AT + 32 * PIECE_LEN + 2 * 12 * 8 + 32 * 4 + CLEARS + 16) as usize;

/// Where the sections are, and single values that would otherwise be looked up in a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Index {
    pub(crate) kinds: u8,
    pub(crate) total_height: u8,
    pub(crate) kicks_a_turn: u8,
    pub(crate) has_garbage: bool,
    back_to_back_rows: u8,
    perfect_clear_rows: u8,
    last_combo: u8,
    curve: Curve,
    kicks_at: u16,
    gravity_at: u16,
    garbage_at: u16,
    pub(super) len: u16,
}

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

    const fn nibbles(&mut self, high: u8, low: u8) {
        self.bytes(&[high << 4 | low & 15]);
    }

    const fn piece(&mut self, spec: &RuleSpec, kind: usize) {
        let piece = &spec.pieces.as_slice()[kind];
        let kicks = match (piece.orientations, piece.kicks) {
            (Orientations::One, _) => 0,
            (_, KickTable::Normal) => 1,
            (_, KickTable::Long) => 2,
        };
        self.nibbles(kicks, piece.colour.0);
        let mut quarters = 0;
        while quarters < 4 {
            let Orientation { start, margins, .. } =
                Orientation::new(spec, kind, Rotation::ALL[quarters]);
            self.bytes(&start.rows);
            self.nibbles(start.width, start.height);
            self.nibbles(margins.0, margins.1);
            self.nibbles(start.x, t_pointing(&start));
            quarters += 1;
        }
    }

    /// Pads short lists with their first offset: trying it again cannot change the result.
    const fn kicks(&mut self, mut lists: &[KickList], kicks_a_turn: usize) {
        while let [list, rest @ ..] = lists {
            let offsets = list.as_slice();
            let mut kick = 0;
            while kick < kicks_a_turn {
                let (right, up) = offsets[if kick < offsets.len() { kick } else { 0 }];
                self.nibbles((right + 8) as u8, (up + 8) as u8);
                kick += 1;
            }
            lists = rest;
        }
    }
}

/// One more than the [`Rotation`] in which a T tetromino points; 0 for any other shape.
const fn t_pointing(piece: &Piece) -> u8 {
    match piece.rows {
        [0b111, 0b010, 0, 0, 0] => 1,
        [0b01, 0b11, 0b01, 0, 0] => 2,
        [0b010, 0b111, 0, 0, 0] => 3,
        [0b10, 0b11, 0b10, 0, 0] => 4,
        _ => 0,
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

    let mut kind = 0;
    while kind < spec.pieces.as_slice().len() {
        out.piece(spec, kind);
        kind += 1;
    }

    let kicks_at = out.len;
    let kicks_a_turn = longest(spec.kicks.lists(), longest(spec.long_kicks.lists(), 1));
    out.kicks(spec.kicks.lists(), kicks_a_turn);
    out.kicks(spec.long_kicks.lists(), kicks_a_turn);

    let gravity_at = out.len;
    if let Gravity::Table(table) = &spec.gravity {
        let mut spans = table.as_slice();
        while let [span, rest @ ..] = spans {
            out.bytes(&span.0.to_le_bytes());
            spans = rest;
        }
    }

    let mut index = Index {
        kinds: spec.pieces.as_slice().len() as u8,
        total_height: spec.total_height(),
        kicks_a_turn: kicks_a_turn as u8,
        has_garbage: spec.garbage.is_some(),
        back_to_back_rows: 0,
        perfect_clear_rows: 0,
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
        out.bytes(attack.combo.as_slice());
        index.back_to_back_rows = attack.back_to_back;
        index.perfect_clear_rows = attack.perfect_clear;
        index.last_combo = attack.combo.as_slice().len() as u8 - 1;
    }
    index.len = out.len;
    (index, out.bytes)
}

/// Reads the tables of a source.
pub(crate) struct Tables<'a, R>(pub(crate) &'a R);

impl<R: RuleSource> Tables<'_, R> {
    fn nibbles(&self, at: u16) -> (u8, u8) {
        let byte = self.0.table_byte(at);
        (byte >> 4, byte & 15)
    }

    fn word(&self, at: u16) -> u16 {
        u16::from_le_bytes([self.0.table_byte(at), self.0.table_byte(at + 1)])
    }

    /// The piece in its start position.
    pub(crate) fn piece(&self, kind: Kind, rotation: Rotation) -> Piece {
        let at = orientation_at(kind, rotation);
        let mut rows = [0; 5];
        for (row, at) in rows.iter_mut().zip(at..) {
            *row = self.0.table_byte(at);
        }
        let (width, height) = self.nibbles(at + 5);
        let (visible, total) = (rule!(self.0, spec.height), rule!(self.0, index.total_height));
        let y = start_row(rule!(self.0, spec.start.row), visible, total, height);
        let colour = Colour(self.nibbles(piece_at(kind)).1);
        Piece { rows, width, height, x: self.nibbles(at + 7).0, y, kind, rotation, colour }
    }

    /// The empty columns left of the piece in its box, and the empty rows under it.
    pub(crate) fn margins(&self, kind: Kind, rotation: Rotation) -> (u8, u8) {
        self.nibbles(orientation_at(kind, rotation) + 6)
    }

    /// The way that the piece points, if it is a T tetromino.
    pub(crate) fn t_pointing(&self, piece: &Piece) -> Option<Rotation> {
        let pointing = self.nibbles(orientation_at(piece.kind, piece.rotation) + 7).1;
        pointing.checked_sub(1).map(Rotation::from_quarters)
    }

    /// Where the kicks of a turn are, if the piece may make it.
    pub(crate) fn kicks(&self, kind: Kind, from: Rotation, turn: Turn) -> Option<u16> {
        if kind.0 >= rule!(self.0, index.kinds)
            || turn == Turn::Half && !rule!(self.0, spec.half_turn)
        {
            return None;
        }
        let table = self.nibbles(piece_at(kind)).0.checked_sub(1)?;
        let list = table * 12 + from as u8 * 3 + turn as u8 - 1;
        Some(rule!(self.0, index.kicks_at) + u16::from(list * rule!(self.0, index.kicks_a_turn)))
    }

    #[cfg_attr(target_arch = "avr", inline(never))]
    pub(crate) fn kick(&self, kicks: u16, kick: u8) -> (i8, i8) {
        let (right, up) = self.nibbles(kicks + u16::from(kick));
        (right as i8 - 8, up as i8 - 8)
    }

    /// The time a row takes at so many `levels` above the first.
    pub(crate) fn row_time(&self, levels: u16, score: u32) -> Span {
        rule!(self.0, index.curve).row_time(levels, score, |entry| {
            let at = rule!(self.0, index.gravity_at) + 4 * u16::from(entry);
            Span(u32::from(self.word(at)) | u32::from(self.word(at + 2)) << 16)
        })
    }

    pub(crate) fn points(&self, spin: Spin, lines: u8) -> u16 {
        self.word(2 * clear_index(spin, lines))
    }

    pub(crate) fn perfect_clear_points(&self, lines: u8) -> u16 {
        self.word(2 * (CLEARS + u16::from(lines)))
    }

    /// The garbage for a clear, under rules that have garbage.
    pub(crate) fn attack(
        &self,
        spin: Spin,
        lines: u8,
        back_to_back: bool,
        combo: u8,
        perfect_clear: bool,
    ) -> u8 {
        let for_perfect_clear = rule!(self.0, index.perfect_clear_rows);
        if perfect_clear && for_perfect_clear > 0 {
            return for_perfect_clear;
        }
        let bonus = if back_to_back { rule!(self.0, index.back_to_back_rows) } else { 0 };
        let at = rule!(self.0, index.garbage_at);
        let combo = u16::from(combo.min(rule!(self.0, index.last_combo)));
        let for_clear = self.0.table_byte(at + clear_index(spin, lines));
        for_clear.saturating_add(self.0.table_byte(at + CLEARS + combo)).saturating_add(bonus)
    }
}

#[cfg_attr(target_arch = "avr", inline(never))]
fn piece_at(kind: Kind) -> u16 {
    PIECES_AT + u16::from(kind.0) * PIECE_LEN
}

fn orientation_at(kind: Kind, rotation: Rotation) -> u16 {
    piece_at(kind) + 1 + rotation as u16 * ORIENTATION_LEN
}

fn clear_index(spin: Spin, lines: u8) -> u16 {
    u16::from(lines)
        + match spin {
            Spin::None => 0,
            Spin::Mini => 6,
            Spin::Full => 10,
        }
}
