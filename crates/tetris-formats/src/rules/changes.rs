//! Rules as a preset and what differs from it: how a replay carries them, and what names them.

use tetris_core::rules::RuleSpec;
use tetris_core::{Preset, Rules};

use super::keys::{KEYS, Key};
use crate::vocabulary::{VERSION_1, VERSION_2, Vocabulary};

pub(crate) struct Changes {
    pub(crate) base: Preset,
    /// A line of TOML for each setting that differs.
    pub(crate) lines: Vec<String>,
    /// The first version of the formats that can say them.
    pub(crate) version: u32,
}

impl Changes {
    /// The changes from the nearest preset, in the words of the first version that has them all.
    pub(crate) fn of(rules: &Rules) -> Self {
        let first = Self::by_keys(rules, &VERSION_1, KEYS.iter());
        if first.version == 1 { first } else { Self::by_keys(rules, &VERSION_2, KEYS.iter()) }
    }

    /// A line of TOML for each setting of `rules` that is not that of `base`.
    pub(crate) fn between(base: &Rules, rules: &Rules) -> Vec<String> {
        differences(rules.spec(), base.spec(), &Vec::from_iter(KEYS.iter()))
    }

    /// The changes from the nearest preset of `vocabulary`. A key from outside it has no say in
    /// which that is, and gets a line only if the others do not give `rules` without it.
    fn by_keys<'a>(
        rules: &Rules,
        vocabulary: &Vocabulary,
        keys: impl Iterator<Item = &'a Key>,
    ) -> Self {
        if let Some(&base) = vocabulary.presets.iter().find(|preset| preset.rules() == rules) {
            return Self { base, lines: Vec::new(), version: vocabulary.version };
        }
        let (mut known, mut later): (Vec<_>, Vec<_>) =
            keys.partition(|key| vocabulary.rank_of_key(&key.name).is_some());
        known.sort_by_cached_key(|key| vocabulary.rank_of_key(&key.name));
        later.sort_by_key(|key| &key.name);

        let from = |&base: &Preset| (base, differences(rules.spec(), base.rules().spec(), &known));
        let nearest = vocabulary.presets.iter().map(from).min_by_key(|(_, lines)| lines.len());
        let (base, mut lines) = nearest.unwrap_or_default();
        let mut are_in_vocabulary = (vocabulary.has_forms_for)(rules.spec())
            && lines.iter().filter_map(|line| word_in(line)).all(|word| vocabulary.has_word(word));
        if !later.is_empty() {
            let said = super::parse_over(base.rules(), &lines.join("\n"));
            let unsaid =
                differences(rules.spec(), said.as_ref().unwrap_or(base.rules()).spec(), &later);
            are_in_vocabulary &= unsaid.is_empty();
            lines.extend(unsaid);
        }
        Self { base, lines, version: vocabulary.version + u32::from(!are_in_vocabulary) }
    }

    /// FNV-1a over the base's name and the lines.
    fn hash(&self) -> u32 {
        let bytes = self.base.name().bytes().chain(self.lines.iter().flat_map(|line| line.bytes()));
        bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

/// A number that tells rule sets apart, as for a table of scores. It may be stored: the same rules
/// have the same one in every version of this crate.
///
/// ```
/// use tetris_formats::rules;
///
/// let wide = rules::fingerprint(&rules::parse("width = 12")?);
/// assert_eq!(wide, rules::fingerprint(&rules::parse("hold = true\nWidth = 12")?));
/// assert_ne!(wide, rules::fingerprint(&rules::parse("width = 11")?));
/// # Ok::<(), tetris_formats::Error>(())
/// ```
pub fn fingerprint(rules: &Rules) -> u32 {
    Changes::of(rules).hash()
}

fn differences(spec: &RuleSpec, base: &RuleSpec, keys: &[&Key]) -> Vec<String> {
    let line = |key: &&Key| {
        let value = (key.get)(spec).filter(|value| Some(value) != (key.get)(base).as_ref())?;
        Some(format!("{} = {}", key.name, value.replace("\n    ", " ").replace(",\n", " ")))
    };
    keys.iter().filter_map(line).collect()
}

/// The word that a line such as `lock = "delay"` sets. A time such as `"3 frames"` is none.
fn word_in(line: &str) -> Option<&str> {
    let value = line.split_once(" = ")?.1.strip_prefix('"')?.strip_suffix('"')?;
    value.starts_with(char::is_alphabetic).then_some(value)
}

#[cfg(test)]
mod tests {
    use tetris_core::rules::Locking;

    use super::*;
    use crate::rules::parse;

    #[test]
    fn a_new_preset_does_not_become_the_base_of_rules_that_are_near_it() {
        let before_freeform = Vocabulary { presets: &VERSION_1.presets[..5], ..VERSION_1 };
        let rules = parse("base = 'freeform'\nwidth = 12").unwrap();
        assert_eq!(Changes::of(&rules).base, Preset::Freeform);

        let changes = Changes::by_keys(&rules, &before_freeform, KEYS.iter());
        assert!(changes.base != Preset::Freeform && changes.version == 1);
        assert_eq!(
            crate::rules::parse_over(changes.base.rules(), &changes.lines.join("\n")),
            Ok(rules)
        );
    }

    #[test]
    fn a_new_key_leaves_the_fingerprint_of_rules_that_do_not_use_it() {
        let with_delay =
            |spec: &RuleSpec| matches!(spec.locking, Locking::Delay { .. }).then(|| "false".into());
        let flash = Key::new("lock_flash", "", with_delay, |_, _| Ok(()));
        let rules = parse("base = 'classic'\nlock = 'delay'").unwrap();
        let changes = Changes::by_keys(&rules, &VERSION_1, [&flash].into_iter().chain(KEYS.iter()));
        assert_eq!((changes.hash(), changes.version), (fingerprint(&rules), 1));
    }

    #[test]
    fn rules_that_use_a_new_key_or_word_get_a_line_for_it_and_need_a_new_version() {
        let narrow = Vocabulary {
            presets: &[Preset::Modern],
            keys: "width randomizer",
            words: "bag",
            ..VERSION_1
        };
        for (text, version) in
            [("width = 12", 1), ("half_turn = false", 2), ("randomizer = \"reroll\"", 2)]
        {
            let changes = Changes::by_keys(&parse(text).unwrap(), &narrow, KEYS.iter());
            assert_eq!((changes.lines, changes.version), (vec![text.into()], version));
        }
    }
}
