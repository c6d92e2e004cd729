//! Reads what a game needs from the bytes of its rules, by their [layout](super::layout).

use super::layout::{CLEARS, KICK_BIAS, STEPS, clear_index, orientation_at, piece_at};
use super::{Progress, RuleSource};
use crate::{Colour, Kind, Piece, Rotation, Span, Spin, Turn, backend};

/// The tables of a source.
pub(crate) struct Tables<'a, R>(pub(crate) &'a R);

impl<R: RuleSource> Tables<'_, R> {
    fn nibbles(&self, at: u16) -> (u8, u8) {
        let byte = self.0.table_byte(at);
        (byte >> 4, byte & 15)
    }

    #[inline(always)]
    fn read(&self, into: &mut [u8], at: u16) {
        backend::read(into, at, || self.0.read(|rules| &rules.bytes), |at| self.0.table_byte(at));
    }

    #[inline]
    fn bytes<const N: usize>(&self, at: u16) -> [u8; N] {
        let mut bytes = [0; N];
        self.read(&mut bytes, at);
        bytes
    }

    #[inline]
    fn word(&self, at: u16) -> u16 {
        u16::from_le_bytes([self.0.table_byte(at), self.0.table_byte(at + 1)])
    }

    /// The piece in its start position.
    #[inline]
    pub(crate) fn piece(&self, kind: Kind, rotation: Rotation) -> Piece {
        let [rows @ .., width, height, x, y] = self.bytes::<9>(orientation_at(kind, rotation));
        let colour = Colour(self.nibbles(piece_at(kind)).1);
        Piece { rows, width, height, x, y, kind, rotation, colour }
    }

    /// The empty columns left of the piece in its box, and the empty rows under it.
    pub(crate) fn margins(&self, piece: &Piece) -> (u8, u8) {
        self.nibbles(orientation_at(piece.kind, piece.rotation) + 9)
    }

    /// Where the kicks of a turn are, if the piece may make it.
    #[inline]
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

    pub(crate) fn kick(&self, kicks: u16, kick: u8) -> (i8, i8) {
        let (right, up) = self.nibbles(kicks + u16::from(kick));
        (right as i8 - KICK_BIAS, up as i8 - KICK_BIAS)
    }

    /// The time a row takes.
    pub(crate) fn row_time(&self, progress: Progress) -> Span {
        rule!(self.0, index.curve).row_time(progress, |entry| {
            let at = rule!(self.0, index.gravity_at) + 4 * u16::from(entry);
            u32::from_le_bytes(self.bytes(at))
        })
    }

    pub(crate) fn points(&self, spin: Spin, lines: u8) -> u16 {
        self.word(2 * clear_index(spin, lines))
    }

    pub(crate) fn perfect_clear_points(&self, lines: u8) -> u16 {
        self.word(2 * (CLEARS + u16::from(lines)))
    }

    /// The garbage for a clear, under rules that have garbage. One that is larger than any piece
    /// could make counts as the largest that one can.
    pub(crate) fn rows(&self, spin: Spin, lines: u8) -> u8 {
        let lines = lines.min(if spin == Spin::None { 5 } else { 3 });
        self.0.table_byte(rule!(self.0, index.garbage_at) + clear_index(spin, lines))
    }

    /// What a combo adds to that.
    pub(crate) fn combo_rows(&self, combo: u8) -> u8 {
        let combo = u16::from(combo.min(rule!(self.0, index.last_combo)));
        self.0.table_byte(rule!(self.0, index.garbage_at) + CLEARS + 2 * STEPS + combo)
    }

    /// The rows that so many back-to-back bonuses in a row add, beyond the first's.
    #[inline]
    pub(crate) fn back_to_back_steps(&self, bonuses: u8) -> u8 {
        self.steps_reached(CLEARS, bonuses)
    }

    /// The least that a clear sends at this combo.
    #[inline]
    pub(crate) fn combo_floor(&self, combo: u8) -> u8 {
        self.steps_reached(CLEARS + STEPS, combo)
    }

    #[inline]
    fn steps_reached(&self, within_garbage: u16, count: u8) -> u8 {
        if !rule!(self.0, index.has_steps) {
            return 0;
        }
        let steps: [u8; STEPS as usize] =
            self.bytes(rule!(self.0, index.garbage_at) + within_garbage);
        steps.iter().filter(|step| (1..=count).contains(step)).count() as u8
    }
}

impl Piece {
    /// A piece where it starts under `rules`; `None` if `kind` is from other rules.
    pub fn new(rules: &impl RuleSource, kind: Kind, rotation: Rotation) -> Option<Self> {
        (kind.0 < rule!(rules, index.kinds)).then(|| Tables(rules).piece(kind, rotation))
    }
}
