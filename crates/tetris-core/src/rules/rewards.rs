//! What a clear earns: points, and garbage for an opponent.

use super::List;
use crate::Span;

/// A value for each kind of lock, by the number of lines that it clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ClearTable<T> {
    /// Without a spin, for 0 to 5 lines.
    pub plain: [T; 6],
    /// For a mini T-spin of 0 to 3 lines.
    pub mini: [T; 4],
    /// For a full T-spin of 0 to 3 lines.
    pub spin: [T; 4],
}

/// How points are earned.
///
/// Before they are multiplied, those of one lock must fit in a `u16`, with every bonus that it
/// could have and the longest combo, of 255. [`Rules::new`](super::Rules::new) checks that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Scoring {
    /// The points for a lock.
    pub clears: ClearTable<u16>,
    /// Whether T-spins are recognised.
    pub t_spins: bool,
    /// Whether the fifth try of a half turn makes a mini a full spin, as that of a quarter turn does.
    pub half_turn_upgrades: bool,
    /// Whether a clear of four or more, or by a spin, earns half as much again when the clear
    /// before it was one too.
    pub back_to_back: bool,
    /// Added for each clear that came straight before this one.
    pub combo: u8,
    /// Added for emptying the board with 0 to 5 lines.
    pub perfect_clear: [u16; 6],
    /// Added instead for emptying it with four lines or more, back-to-back.
    pub perfect_clear_back_to_back: u16,
    /// What all of the above is multiplied by.
    pub multiplier: Multiplier,
    /// For each row of soft drop, never multiplied.
    pub soft_drop: u8,
    /// For each row of hard drop, never multiplied.
    pub hard_drop: u8,
}

/// What the points for a lock are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Multiplier {
    /// Nothing.
    None,
    /// The level before the clear.
    Level,
    /// One more than the level after the clear.
    NewLevelPlusOne,
    /// `(ceil((level before + lines) / 4) + frames of soft drop) * combo`. A frame is 1/60 s, or one
    /// untimed soft drop. This combo is 1 after a lock that clears nothing, and a clear first adds
    /// `2 * lines - 2` to it.
    Arcade,
}

/// The rows of garbage that clears send, and how they rise.
///
/// The rows for a clear and for back-to-back are added up, and grow by the combo's quarters. Then
/// come the combo's own rows, its floor, and last a perfect clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Attack {
    /// The rows for a clear.
    pub clears: ClearTable<u8>,
    /// Added when it is back-to-back.
    pub back_to_back: u8,
    /// The numbers of back-to-back bonuses in a row, each at least 1, from which a row more is added.
    pub back_to_back_steps: Option<List<u8, 8>>,
    /// Each clear straight before this one adds so many quarters of those rows, rounded down.
    pub combo_quarters: u8,
    /// Added for the first, second, .. clear in a row; the last entry holds from there on.
    pub combo: List<u8, 16>,
    /// The combos, each at least 1, from which the least that a clear sends is a row more.
    pub combo_floor_steps: Option<List<u8, 8>>,
    /// The rows in all for emptying the board; 0 treats it as any other clear.
    pub perfect_clear: u8,
    /// Whether those are instead added to the rest.
    pub perfect_clear_adds: bool,
    /// How long after it arrives garbage can rise, in whole ms, in a timed game. It can be cancelled
    /// at once.
    pub delay: Span,
    /// The most rows that rise on one lock, at least 1.
    pub most_at_once: Option<u8>,
}
