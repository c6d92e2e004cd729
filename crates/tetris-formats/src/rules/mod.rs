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

mod changes;
mod compound;
mod gravity;
mod keys;
mod value;

use std::fmt::Write;

use tetris_core::rules::RulesError;
use tetris_core::{Preset, Rules};

use crate::toml::{Document, Node};
use crate::{Error, names};
pub(crate) use changes::Changes;
pub use changes::fingerprint;
use keys::{KEYS, Key};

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
    parse_over(Preset::Modern.rules(), text)
}

/// Every setting of `rules`, as commented TOML that [`parse`] reads back to equal rules.
pub fn print(rules: &Rules) -> String {
    let mut toml = format!(
        "# Rules for Tetris. Edit them, then: tetris play --rules FILE\n\
         # Times are in ms (fractions allowed), or like \"16 frames\" at 60.0988 Hz.\n\n\
         # The preset that gives every setting left out of this file.\n\
         base = \"{}\"\n",
        Changes::of(rules).base.name()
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

/// The shortest rules file for `rules`: the nearest preset, and what differs from it.
#[doc(hidden)]
pub fn print_changes(rules: &Rules) -> String {
    let Changes { base, lines, .. } = Changes::of(rules);
    [format!("base = \"{}\"", base.name())].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

/// The entries of a document, with those of its kick tables under dotted names.
fn flattened<'a>(root: &Node<'a>) -> Vec<(String, Node<'a>)> {
    let mut flat = Vec::new();
    for (name, node) in root.entries().unwrap_or_default() {
        let is_kicks = ["kicks", "long_kicks"].iter().any(|table| names::same(table, name));
        match node.entries().filter(|_| is_kicks) {
            Some(turns) => {
                flat.extend(turns.into_iter().map(|(turn, node)| (format!("{name}.{turn}"), node)))
            }
            None => flat.push((name.to_owned(), node)),
        }
    }
    flat
}

pub(crate) fn parse_over(mut base: &Rules, text: &str) -> Result<Rules, Error> {
    let document = Document::parse(text)?;
    let mut given: Vec<(&Key, Node)> = Vec::new();
    for (name, node) in flattened(&document.root()) {
        let known = KEYS.iter().map(|key| (key.name.as_str(), Some(key))).chain([("base", None)]);
        match names::choose("key", &name, known).map_err(|error| node.place(error))? {
            None => base = names::preset(node.word()?).map_err(|error| node.place(error))?.rules(),
            Some(key) if given.iter().any(|(other, _)| other.name == key.name) => {
                return Err(node.error(format!("`{}` is given twice", key.name)));
            }
            Some(key) => given.push((key, node)),
        }
    }

    // Keys apply in the order of the list, so that `lock` comes before `lock_delay`.
    let node_of = |name: &str| given.iter().find(|(key, _)| key.name == name).map(|(_, node)| node);
    let mut spec = *base.spec();
    for key in KEYS.iter() {
        let Some(node) = node_of(&key.name) else { continue };
        (key.set)(&mut spec, node).map_err(|error| node.place(error.about(&key.name)))?;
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
        RulesError::GravitySteps => &["gravity", "first_level"],
        RulesError::LastLevel => &["level_up"],
        RulesError::AttackSteps => &["garbage_back_to_back_steps", "garbage_combo_floor_steps"],
        RulesError::GarbageAtOnce => &["garbage_most_at_once"],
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
