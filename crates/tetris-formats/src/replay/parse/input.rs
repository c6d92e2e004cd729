//! Reads what follows the time and the player on the line of an input.

use tetris_core::{Button, Input};

use super::words::Words;
use crate::{Error, names};

/// The inputs that are not buttons.
const VERBS: [&str; 2] = ["step", "garbage"];

pub(super) fn read(words: &mut Words) -> Result<Input, Error> {
    let word = words.word("the button")?;
    if let Some(name) = word.strip_prefix('+') {
        return names::button(name).map(Input::Press);
    } else if let Some(name) = word.strip_prefix('-') {
        return names::button(name).map(Input::Release);
    }
    match VERBS.into_iter().find(|verb| names::same(verb, word)) {
        Some("step") => Ok(Input::Step),
        Some("garbage") => words.garbage().map(Input::Garbage),
        _ => names::button(word).map(Input::Tap),
    }
}

/// Whether a line stops inside a word of an input, as the last one of a file that was cut may.
pub(super) fn ends_in_mid_word(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or(line).trim_start_matches(['+', '-']);
    let mut names = Button::ALL.iter().map(|button| button.name()).chain(VERBS);
    names.any(|name| name.len() > last.len() && name.starts_with(last))
}
