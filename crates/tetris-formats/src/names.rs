//! Looks up names in any letter case, and suggests the right one for a wrong one.
//!
//! ```
//! use tetris_core::Mode;
//! use tetris_formats::names;
//!
//! assert_eq!(names::mode("Sprint"), Ok(Mode::Sprint));
//! assert!(names::mode("sprnt").unwrap_err().cause().contains("did you mean `sprint`?"));
//! ```

use tetris_core::{Button, Mode, Preset};

use crate::Error;
use crate::text::quoted;

/// The most options that an error lists.
const LISTED: usize = 12;

/// The ways that a piece points, in the order of the core's rotations.
pub(crate) const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// Whether two names are the same but for letter case, and `-` for `_`.
pub(crate) fn same(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b || fold(a) == fold(b))
}

/// The value that `word` names among `options`, in any letter case and with `-` for `_`.
/// `what` is the kind of thing, for the error.
///
/// # Errors
///
/// If it names none. The error suggests a near one, and lists them all if they are few.
pub fn choose<'a, T>(
    what: &str,
    word: &str,
    options: impl IntoIterator<Item = (&'a str, T), IntoIter: Clone>,
) -> Result<T, Error> {
    let options = options.into_iter();
    if let Some((_, value)) = options.clone().find(|(name, _)| same(name, word)) {
        return Ok(value);
    }
    let names: Vec<_> = options.map(|(name, _)| name).collect();
    let mut cause = format!("unknown {what} {}", quoted(word));
    let start: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&start, name);
    let nearest = names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    if let Some(name) = nearest.filter(|name| likeness(name) > 0.75 || names.len() > LISTED) {
        cause += &format!("; did you mean `{name}`?");
    }
    if names.len() <= LISTED {
        cause += &format!(" (one of: {})", names.join(", "));
    }
    Err(if could_be_name(word) { Error::newer(cause) } else { Error::new(cause) })
}

fn could_be_name(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_alphabetic())
        && word.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-_.+".contains(symbol))
}

/// The preset with this name.
///
/// # Errors
///
/// If there is none.
pub fn preset(word: &str) -> Result<Preset, Error> {
    choose("rules", word, Preset::ALL.iter().map(|&preset| (preset.name(), preset)))
}

/// The mode with this name.
///
/// # Errors
///
/// If there is none.
pub fn mode(word: &str) -> Result<Mode, Error> {
    choose("mode", word, Mode::ALL.iter().map(|&mode| (mode.name(), mode)))
}

/// The button with this name.
///
/// # Errors
///
/// If there is none.
pub fn button(word: &str) -> Result<Button, Error> {
    choose("button", word, Button::ALL.iter().map(|&button| (button.name(), button)))
}
