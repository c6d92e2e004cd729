//! Which of a recording's handling was chosen by its player.
//!
//! A replay's header has the player's values in place of the rules' own. They must not put the game
//! in another table of scores, and a game that is started again from it must not inherit them.

use std::fmt;

use tetris_core::rules::Handling;
use tetris_core::{Preset, Rules};
use tetris_formats::handling::{HandlingParts, usual};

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
