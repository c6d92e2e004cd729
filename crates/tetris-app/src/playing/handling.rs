//! Which handling is the player's to choose, and which of a recording's was chosen by its player.
//!
//! A replay's header has the player's values in place of the rules' own. They must not put the game
//! in another table of scores, and a game that is started again from it must not inherit them.

use std::fmt;

use tetris_core::rules::Handling;
use tetris_core::{Preset, Rules};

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

/// Some of the parts of a handling: a bit for each of [`PARTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HandlingParts(u8);

impl HandlingParts {
    pub(crate) const ALL: Self = Self((1 << PARTS.len()) - 1);
    const REPEAT: Self = Self(0b11);
    /// Those that a player could set in the first release, whose games have no notes.
    const SPEEDS: Self = Self(0b111);
    /// In the first release only rules could set this, and it gave them a table of their own.
    pub(crate) const SOFT_DROP_STYLE: Self = Self(1 << 6);

    /// What `rules` leave to the player: each part that has the modern value. Rules with a key repeat
    /// of their own are meant to feel as they do, and leave none but the speeds.
    pub(crate) fn left_by(rules: Handling) -> Self {
        let unset = Self::ALL.without(Self::unusual_in(rules));
        if unset.and(Self::REPEAT).is_empty() { unset.and(Self::SPEEDS) } else { unset }
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// `to`, with these parts taken from `from`.
    pub(crate) fn copy(self, from: Handling, mut to: Handling) -> Handling {
        self.each().for_each(|(_, copy)| copy(from, &mut to));
        to
    }

    /// The parts that do not have the modern value.
    fn unusual_in(handling: Handling) -> Self {
        Self::such_that(|part| part.copy(handling, usual()) != usual())
    }

    fn named(names: &[&str]) -> Self {
        Self::such_that(|part| part.each().all(|(name, _)| names.contains(&name)))
    }

    fn such_that(is_in: impl Fn(Self) -> bool) -> Self {
        Self((0..PARTS.len()).map(|index| 1 << index).filter(|&bit| is_in(Self(bit))).sum())
    }

    fn each(self) -> impl Iterator<Item = Part> {
        (0..).zip(PARTS).filter(move |(index, _)| self.0 >> index & 1 == 1).map(|(_, part)| part)
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Prints the name of each part, after a space.
impl fmt::Display for HandlingParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.each().try_for_each(|(name, _)| write!(f, " {name}"))
    }
}

/// What a recording must say of its handling, where the header alone would mislead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HandlingNotes {
    /// The speeds that the rules set, unless a preset with that handling sets the same.
    by_rules: Option<HandlingParts>,
    /// The other parts that the player changed. Any that is not here is the rules'.
    by_player: HandlingParts,
}

impl HandlingNotes {
    /// For a game under `rules` that has `recorded` in its header.
    pub(super) fn new(rules: Handling, recorded: Handling) -> Self {
        let set = HandlingParts::unusual_in(rules);
        let by_player =
            HandlingParts::unusual_in(recorded).without(set).without(HandlingParts::SPEEDS);
        let speeds = set.and(HandlingParts::SPEEDS);
        let seeming = speeds_behind(by_player.copy(usual(), recorded));
        Self { by_rules: (speeds != seeming).then_some(speeds), by_player }
    }

    /// Takes the words of a comment, and returns whether it is one of these notes.
    pub(super) fn read(&mut self, words: &[&str]) -> bool {
        match words {
            ["rules-set", names @ ..] => self.by_rules = Some(HandlingParts::named(names)),
            ["player-set", names @ ..] => self.by_player = HandlingParts::named(names),
            _ => return false,
        }
        true
    }

    /// The rules as they were before any of the player's handling was put in.
    pub(super) fn restore(self, recorded: &Rules) -> Rules {
        let handling = self.by_player.copy(usual(), recorded.spec().handling);
        let set = self.by_rules.unwrap_or_else(|| speeds_behind(handling));
        with_handling(recorded, HandlingParts::SPEEDS.without(set).copy(usual(), handling))
    }

    /// The rules without the handling that only these notes show to be the player's.
    pub(crate) fn rules_to_rank_by(self, recorded: &Rules) -> Rules {
        with_handling(recorded, self.by_player.copy(usual(), recorded.spec().handling))
    }
}

/// Prints them as comments, a line each.
impl fmt::Display for HandlingNotes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parts) = self.by_rules {
            writeln!(f, "# rules-set{parts}")?;
        }
        if !self.by_player.is_empty() {
            writeln!(f, "# player-set{}", self.by_player)?;
        }
        Ok(())
    }
}

fn usual() -> Handling {
    Preset::Modern.rules().spec().handling
}

/// The speeds that are set by the preset that could have led to `recorded`; none if none could.
fn speeds_behind(recorded: Handling) -> HandlingParts {
    let set_by = |preset| HandlingParts::unusual_in(preset).and(HandlingParts::SPEEDS);
    let mut presets = Preset::ALL.iter().map(|preset| preset.rules().spec().handling);
    let leads_to_it = |&preset: &Handling| {
        HandlingParts::SPEEDS.without(set_by(preset)).copy(usual(), recorded) == preset
    };
    presets.find(leads_to_it).map(set_by).unwrap_or_default()
}

/// Rules stay sound whichever parts of their handling are given the modern values.
fn with_handling(rules: &Rules, handling: Handling) -> Rules {
    let mut spec = *rules.spec();
    spec.handling = handling;
    Rules::new(spec).unwrap_or_else(|_| rules.clone())
}
