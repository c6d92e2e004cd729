//! The parts of a handling by name, and which of them are the player's to choose.

use std::fmt;

use tetris_core::Preset;
use tetris_core::rules::Handling;

/// A part's name in a note, and how it is copied from one handling to another.
type Part = (&'static str, fn(Handling, &mut Handling));

const PARTS: [Part; 7] = [
    ("repeat_delay", |from, to| to.repeat_delay = from.repeat_delay),
    ("repeat_rate", |from, to| to.repeat_rate = from.repeat_rate),
    ("soft_drop", |from, to| to.soft_drop_speed = from.soft_drop_speed),
    ("repeat_cut", |from, to| to.repeat_cut = from.repeat_cut),
    ("initial_turn", |from, to| to.initial_turn = from.initial_turn),
    ("initial_hold", |from, to| to.initial_hold = from.initial_hold),
    ("soft_drop_style", |from, to| to.soft_drop_style = from.soft_drop_style),
];

/// Some of the parts of a handling: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandlingParts(u8);

impl HandlingParts {
    pub const ALL: Self = Self((1 << PARTS.len()) - 1);
    const REPEAT: Self = Self(0b11);
    /// Those that a player could set in the first release, whose games have no notes.
    pub const SPEEDS: Self = Self(0b111);
    /// In the first release only rules could set this, and it gave them a table of their own.
    pub const SOFT_DROP_STYLE: Self = Self(1 << 6);

    /// What `rules` leave to the player: each part that has the modern value. Rules with a key repeat
    /// of their own are meant to feel as they do, and leave none but the speeds.
    pub fn left_by(rules: Handling) -> Self {
        let unset = Self::ALL.without(Self::unusual_in(rules));
        if unset.and(Self::REPEAT).is_empty() { unset.and(Self::SPEEDS) } else { unset }
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// `to`, with these parts taken from `from`.
    pub fn copy(self, from: Handling, mut to: Handling) -> Handling {
        self.each().for_each(|(_, copy)| copy(from, &mut to));
        to
    }

    /// The parts that do not have the modern value.
    pub fn unusual_in(handling: Handling) -> Self {
        Self::such_that(|part| part.copy(handling, usual()) != usual())
    }

    pub fn named(names: &[&str]) -> Self {
        Self::such_that(|part| part.each().all(|(name, _)| names.contains(&name)))
    }

    fn such_that(is_in: impl Fn(Self) -> bool) -> Self {
        Self((0..PARTS.len()).map(|index| 1 << index).filter(|&bit| is_in(Self(bit))).sum())
    }

    fn each(self) -> impl Iterator<Item = Part> {
        (0..).zip(PARTS).filter(move |(index, _)| self.0 >> index & 1 == 1).map(|(_, part)| part)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Prints the name of each part, after a space.
impl fmt::Display for HandlingParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.each().try_for_each(|(name, _)| write!(f, " {name}"))
    }
}

/// The handling of the modern rules.
pub fn usual() -> Handling {
    Preset::Modern.rules().spec().handling
}

/// The handling that a player who has set `wanted` gets under `rules`.
pub fn personal(rules: Handling, wanted: Handling) -> Handling {
    HandlingParts::left_by(rules).copy(wanted, rules)
}
