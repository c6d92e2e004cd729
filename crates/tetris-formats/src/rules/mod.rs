//! Rules files: TOML that names a `base` preset and gives what differs.
//!
//! ```
//! use tetris_formats::rules;
//!
//! let wide = rules::parse("base = 'classic'\nwidth = 12")?;
//! assert_eq!(wide.spec().width, 12);
//! assert_eq!(rules::parse(&rules::print(&wide))?, wide);
//! # Ok::<(), tetris_formats::Error>(())
//! ```

mod compound;
mod keys;
mod value;

use std::fmt::Write;

use tetris_core::rules::{RuleSpec, RulesError};
use tetris_core::{Preset, Rules};
use toml_edit::Document;

use crate::{Error, names, text};
use keys::{KEYS, Key};
use value::Node;

/// Reads a rules file. Without a `base` it starts from `modern`.
///
/// # Errors
///
/// If it is empty or not TOML, a key is unknown or a value impossible, or the rules cannot be played.
pub fn parse(text: &str) -> Result<Rules, Error> {
    if text.trim().is_empty() {
        return Err(Error::new(
            "the file is empty; `tetris rules modern` prints rules to start from",
        )
        .on_line(1));
    }
    parse_over(Preset::Modern, text)
}

/// Every setting of `rules`, as commented TOML that [`parse`] reads back to equal rules.
pub fn print(rules: &Rules) -> String {
    let mut toml = format!(
        "# Rules for Tetris. Edit them, then: tetris play --rules FILE\n\
         # Times are in ms (fractions allowed), or like \"16 frames\" at 60.0988 Hz.\n\n\
         # The preset that gives every setting left out of this file.\n\
         base = \"{}\"\n",
        changes(rules).0.name()
    );
    for key in KEYS.iter() {
        if !key.comment.is_empty() {
            toml.push('\n');
            key.comment.lines().for_each(|line| _ = writeln!(toml, "# {line}"));
        }
        match (key.get)(rules.spec()) {
            Some(value) => _ = writeln!(toml, "{} = {value}", key.name),
            None => toml.extend(key.example().map(|value| format!("# {} = {value}\n", key.name))),
        }
    }
    toml
}

/// The preset nearest to `rules`, and a line of TOML for each setting in which they differ.
#[doc(hidden)]
pub fn changes(rules: &Rules) -> (Preset, Vec<String>) {
    if let Some(&preset) = Preset::ALL.iter().find(|preset| preset.rules() == rules) {
        return (preset, Vec::new());
    }
    let from = |base: &RuleSpec| -> Vec<String> {
        let changed = KEYS.iter().filter_map(|key| {
            let value =
                (key.get)(rules.spec()).filter(|value| Some(value) != (key.get)(base).as_ref())?;
            Some(format!("{} = {}", key.name, value.replace("\n    ", " ").replace(",\n", " ")))
        });
        changed.collect()
    };
    let candidates = Preset::ALL.iter().map(|&preset| (preset, from(preset.rules().spec())));
    candidates.min_by_key(|(_, lines)| lines.len()).unwrap_or_default()
}

pub(crate) fn parse_over(mut base: Preset, text: &str) -> Result<Rules, Error> {
    let document = Document::parse(text).map_err(|error| {
        let line = text::line_at(text, error.span().map_or(0, |span| span.start));
        Error::new(format!("{}; write each setting as TOML: key = value", error.message().trim()))
            .on_line(line)
    })?;

    let mut given: Vec<(&Key, Node)> = Vec::new();
    for (name, node) in Node::root(text, document.as_item()).flattened()? {
        let known = KEYS.iter().map(|key| (key.name.as_str(), Some(key))).chain([("base", None)]);
        match names::choose("key", &name, known).map_err(|error| node.place(error))? {
            None => base = names::preset(node.word()?).map_err(|error| node.place(error))?,
            Some(key) if given.iter().any(|(other, _)| other.name == key.name) => {
                return Err(node.error(format!("`{}` is given twice", key.name)));
            }
            Some(key) => given.push((key, node)),
        }
    }

    // Keys apply in the order of the list, so that `lock` comes before `lock_delay`.
    let node_of = |name: &str| given.iter().find(|(key, _)| key.name == name).map(|(_, node)| node);
    let mut spec = *base.rules().spec();
    for key in KEYS.iter() {
        let Some(node) = node_of(&key.name) else { continue };
        (key.set)(&mut spec, node).map_err(|error| {
            Error::new(format!("{}: {}", key.name, error.cause()))
                .on_line(error.line().unwrap_or(node.line()))
        })?;
        if let Some((switch, value)) = key.needs
            && (key.get)(&spec).is_none()
            && node_of(switch).is_none()
        {
            return Err(
                node.error(format!("`{}` has no effect without {switch} = {value}", key.name))
            );
        }
    }
    Rules::new(spec).map_err(|error| match suspects(error).iter().find_map(|name| node_of(name)) {
        Some(node) => node.error(error),
        None => Error::new(error),
    })
}

/// The keys that can cause an error which their own ranges do not catch, likeliest first.
const fn suspects(error: RulesError) -> &'static [&'static str] {
    match error {
        RulesError::StartColumn => &["start_column", "width"],
        RulesError::GravityFloor => &["gravity"],
        RulesError::LockDelay => &["lock_delay"],
        RulesError::Points => &[
            "points",
            "points_spin",
            "points_mini",
            "points_perfect_clear",
            "points_perfect_clear_back_to_back",
            "points_combo",
        ],
        _ => &["pieces", "width", "height", "start_row", "random_rotation"],
    }
}
