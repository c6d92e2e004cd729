//! What each version of the formats has words for.
//!
//! Stored names and replays are written in these words wherever they are enough, so that nothing
//! added to the core or to the rules' keys changes how an old game is stored.

use tetris_core::Preset::{
    self, Arcade, Classic, Corner, Freeform, Modern, Pivot, Squares, Versus,
};
use tetris_core::rules::{Gravity, LevelUp, Orientations, RuleSpec};

/// The names that a version knows.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    pub(crate) version: u32,
    /// The version before, all of whose keys and words this one has too.
    pub(crate) earlier: Option<&'static Vocabulary>,
    pub(crate) presets: &'static [Preset],
    /// The keys of a rules file, with spaces between. A kick table stands for its turns too.
    pub(crate) keys: &'static str,
    /// Modes, contests, and the words that keys take as values.
    pub(crate) words: &'static str,
    /// Whether it can write those of the rules' values that are neither a word nor a number.
    pub(crate) has_forms_for: fn(&RuleSpec) -> bool,
}

/// This never changes.
pub(crate) const VERSION_1: Vocabulary = Vocabulary {
    version: 1,
    earlier: None,
    presets: &[Modern, Classic, Corner, Pivot, Squares, Freeform],
    keys: "width height hidden_rows randomizer random_colours previews hold ghost hard_drop \
           start_column start_row start_lift random_rotation gravity lock lock_delay lock_resets \
           repeat_delay repeat_rate soft_drop_speed soft_drop_style entry_delay entry_delay_step \
           clear_delay first_level level_up late_first_rise points t_spins points_mini points_spin \
           back_to_back points_combo points_perfect_clear points_perfect_clear_back_to_back \
           multiplier points_soft_drop points_hard_drop garbage garbage_rows garbage_mini \
           garbage_spin garbage_back_to_back garbage_combo garbage_perfect_clear turning half_turn \
           pieces kicks long_kicks",
    words: "marathon endless sprint ultra dig zen battle race bag uniform reroll centre-left \
            centre-right middle random above inside immediate second-step delay held per-piece \
            latched never none level new-level-plus-one centre corner",
    has_forms_for: |spec| {
        use Orientations::{Four, One, Two};
        matches!(spec.gravity, Gravity::Table(_) | Gravity::Linear { .. } | Gravity::Decay { .. })
            && matches!(spec.levels.up, LevelUp::Never | LevelUp::Lines(_) | LevelUp::Pieces(_))
            && spec.pieces.iter().all(|piece| matches!(piece.orientations, One | Two | Four))
    },
};

/// Nor does this, once it is released.
pub(crate) const VERSION_2: Vocabulary = Vocabulary {
    version: 2,
    earlier: Some(&VERSION_1),
    presets: &[Modern, Classic, Corner, Pivot, Squares, Freeform, Versus, Arcade],
    keys: "ghost_below start_lift_after_clear lock_out repeat_cut soft_drop_locks initial_turn \
           initial_hold half_turn_upgrades garbage_back_to_back_steps garbage_combo_quarters \
           garbage_combo_floor_steps garbage_perfect_clear_adds garbage_delay \
           garbage_most_at_once middle_stops_kicks",
    words: "master survival history floor arcade",
    has_forms_for: |_| true,
};

/// The first version that has the preset or the mode of this name.
pub(crate) fn version_of(name: &str) -> u32 {
    let is_preset = VERSION_1.presets.iter().any(|preset| preset.name() == name);
    if is_preset || VERSION_1.has_word(name) { 1 } else { 2 }
}

impl Vocabulary {
    /// Where a key comes among the keys, if it is one of them.
    pub(crate) fn rank_of_key(&self, name: &str) -> Option<(u32, usize)> {
        let own = || self.keys.split(' ').position(|key| name.split('.').next() == Some(key));
        let earlier = self.earlier.and_then(|earlier| earlier.rank_of_key(name));
        earlier.or_else(|| Some((self.version, own()?)))
    }

    pub(crate) fn has_word(&self, name: &str) -> bool {
        self.words.split(' ').any(|word| word == name)
            || self.earlier.is_some_and(|earlier| earlier.has_word(name))
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::Mode;

    use super::*;

    /// Whatever fails here is new, and needs a vocabulary and a version of its own to be stored.
    #[test]
    fn the_newest_version_has_every_preset_mode_and_key() {
        assert_eq!((VERSION_2.version, VERSION_2.presets), (crate::replay::VERSION, Preset::ALL));
        assert!(Mode::ALL.iter().all(|mode| VERSION_2.has_word(mode.name())));
        let printed = crate::rules::print(Versus.rules());
        for line in printed.lines().filter(|line| line.starts_with(char::is_alphabetic)).skip(1) {
            let key = line.split(' ').next().unwrap();
            assert!(VERSION_2.rank_of_key(key).is_some(), "{key}");
        }
    }
}
