//! Where things are in the one run of bytes that holds the lists of a rule set.
//!
//! A game indexes no other constant data. That lets an AVR keep all of it in program memory behind
//! [`table_byte`](super::RuleSource::table_byte), and spares every processor from turning shapes
//! as it plays.
//!
//! | section | bytes |
//! |---|---|
//! | points | a `u16` for each of [`CLEARS`], then six for perfect clears |
//! | pieces | for each: `kick table, colour` as nibbles, then four orientations |
//! | kicks | two tables of 12 turns, each of `kicks_a_turn` offsets as `right, up` nibbles |
//! | gravity | a `u32` for each level of a table, or two for each step: its level above the first, and its time |
//! | garbage | a byte for each of [`CLEARS`], [`STEPS`] each for back-to-back and the combo's floor, then the combo table, if there is garbage |
//!
//! An orientation is five rows from the bottom; its width, height, start column and start row; and
//! its `left, bottom` margins in the box, as nibbles. A piece that does not turn has kick table 0.

use super::gravity::Curve;
use crate::{Kind, Rotation, Span, Spin};

/// Six plain clears, four minis and four spins.
pub(super) const CLEARS: u16 = 14;
/// A list of steps is padded to this length with zeros.
pub(super) const STEPS: u16 = 8;
/// Added to each half of a kick, which makes it a nibble.
pub(super) const KICK_BIAS: i8 = 8;
const MAX_KINDS: u16 = 32;
const PIECES_AT: u16 = 2 * (CLEARS + 6);
const ORIENTATION_LEN: u16 = 10;
const PIECE_LEN: u16 = 1 + 4 * ORIENTATION_LEN;
pub(super) const CAPACITY: usize =
    (PIECES_AT + MAX_KINDS * PIECE_LEN + 2 * 12 * 8 + 32 * 8 + CLEARS + 2 * STEPS + 16) as usize;

/// Where the sections are, and single values that would otherwise be looked up in a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Index {
    pub(crate) fingerprint: u32,
    pub(crate) kinds: u8,
    pub(crate) total_height: u8,
    pub(crate) kicks_a_turn: u8,
    /// A bit for each kind that has four orientations in a box of 3.
    pub(crate) kinds_with_a_middle: u32,
    /// A bit for each kind that a history may start with, and what it remembers before that.
    pub(crate) first_kinds: u32,
    pub(crate) z_in_history: u8,
    /// Whether the rules need the state that a basic build lacks.
    pub(crate) is_extended: bool,
    pub(crate) has_garbage: bool,
    pub(crate) back_to_back_rows: u8,
    pub(crate) perfect_clear_rows: u8,
    pub(crate) perfect_clear_adds: bool,
    pub(crate) combo_quarters: u8,
    pub(crate) garbage_delay: Span,
    pub(crate) most_rows_at_once: u16,
    pub(super) has_steps: bool,
    pub(super) last_combo: u8,
    pub(super) curve: Curve,
    pub(super) kicks_at: u16,
    pub(super) gravity_at: u16,
    pub(super) garbage_at: u16,
    pub(super) len: u16,
}

#[inline]
pub(super) fn piece_at(kind: Kind) -> u16 {
    // The remainder changes no kind, but shows the compiler that no read needs a bounds check.
    PIECES_AT + u16::from(kind.0) % MAX_KINDS * PIECE_LEN
}

#[inline]
pub(super) fn orientation_at(kind: Kind, rotation: Rotation) -> u16 {
    piece_at(kind) + 1 + rotation as u16 * ORIENTATION_LEN
}

/// The place of a clear among [`CLEARS`].
#[inline]
pub(super) fn clear_index(spin: Spin, lines: u8) -> u16 {
    u16::from(lines)
        + match spin {
            Spin::None => 0,
            Spin::Mini => 6,
            Spin::Full => 10,
        }
}
