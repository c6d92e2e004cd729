//! What each version of the formats has words for.
//!
//! Stored names and replays are written in these words wherever they are enough, so that nothing
//! added to the core or to the rules' keys changes how an old game is stored.

use tetris_core::Preset::{self, Classic, Corner, Freeform, Modern, Pivot, Squares};

/// The names that a version knows.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    pub(crate) version: u32,
    pub(crate) presets: &'static [Preset],
    /// The keys of a rules file, with spaces between. A kick table stands for its turns too.
    pub(crate) keys: &'static str,
    /// Modes, contests, and the words that keys take as values.
    pub(crate) words: &'static str,
}

/// This never changes.
pub(crate) const VERSION_1: Vocabulary = Vocabulary {
    version: 1,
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
};

pub(crate) const VERSION_2: Vocabulary = Vocabulary { version: 2, ..VERSION_1 };

/// The first version that has the preset or the mode of this name.
pub(crate) fn version_of(name: &str) -> u32 {
    let is_preset = VERSION_1.presets.iter().any(|preset| preset.name() == name);
    if is_preset || VERSION_1.has_word(name) { 1 } else { 2 }
}

impl Vocabulary {
    /// Where a key comes among the keys, if it is one of them.
    pub(crate) fn rank_of_key(&self, name: &str) -> Option<usize> {
        self.keys.split(' ').position(|key| name.split('.').next() == Some(key))
    }

    pub(crate) fn has_word(&self, name: &str) -> bool {
        self.words.split(' ').any(|word| word == name)
    }
}
