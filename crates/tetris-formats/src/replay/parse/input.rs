//! Reads what follows the time and the player on the line of an input.

use tetris_core::{Button, Choice, Input, Piece, Rotation, Rules, Spin};

use super::words::Words;
use crate::replay::spelling;
use crate::text::quoted;
use crate::{Error, names};

const SPINS: [(&str, Spin); 2] = [("mini", Spin::Mini), ("spin", Spin::Full)];

/// Reads the words after an input's first.
type Reader = fn(&mut Words, &Rules) -> Result<Input, Error>;

/// The inputs that are not buttons.
const VERBS: [(&str, Reader); 6] = [
    ("step", |_, _| Ok(Input::Step)),
    ("garbage", |words, _| words.garbage().map(Input::Garbage)),
    ("charge", |words, _| charge(words)),
    ("deal", |words, rules| spelling::kind(words.word("the piece")?, rules).map(Input::Deal)),
    ("place", |words, rules| choice(words, rules).map(Input::Place)),
    ("resign", |_, _| Ok(Input::Resign)),
];

pub(super) fn read(words: &mut Words, rules: &Rules) -> Result<Input, Error> {
    let word = words.word("the button")?;
    if let Some(name) = word.strip_prefix('+') {
        names::button(name).map(Input::Press)
    } else if let Some(name) = word.strip_prefix('-') {
        names::button(name).map(Input::Release)
    } else if let Some((_, reader)) = VERBS.iter().find(|(verb, _)| names::same(verb, word)) {
        reader(words, rules)
    } else {
        names::button(word).map(Input::Tap)
    }
}

fn charge(words: &mut Words) -> Result<Input, Error> {
    names::button(words.word("`left` or `right`")?).map(Input::Charge)
}

fn choice(words: &mut Words, rules: &Rules) -> Result<Choice, Error> {
    let name = words.word("the piece")?;
    let ways = names::WAYS.into_iter().zip(Rotation::ALL);
    let rotation = names::choose("way to point", words.word("the way that it points")?, ways)
        .map_err(Error::not_newer)?;
    let piece = Piece::new(rules, spelling::kind(name, rules)?, rotation)
        .ok_or_else(|| Error::new(format!("these rules have no piece {}", quoted(name))))?;
    let x = words.number("the leftmost column", 0..=u8::MAX)?;
    let y = words.number("the lowest row", 0..=u8::MAX)?;

    let (mut spin, mut hold) = (Spin::None, false);
    for word in words {
        let marks = SPINS.map(|(name, spin)| (name, Some(spin)));
        match names::choose("word", word, marks.into_iter().chain([("hold", None)]))? {
            Some(named) if spin == Spin::None => spin = named,
            None if !hold => hold = true,
            _ => {
                return Err(Error::new(format!(
                    "{} is one word too many on this line",
                    quoted(word)
                )));
            }
        }
    }
    Ok(Choice::new(piece.at(x, y), spin, hold))
}

/// Whether a line stops inside a word of an input, as the last one of a file that was cut may.
pub(super) fn ends_in_mid_word(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or(line).trim_start_matches(['+', '-']);
    let buttons = Button::ALL.iter().map(|button| button.name());
    let mut names = buttons.chain(VERBS.map(|(verb, _)| verb)).chain(SPINS.map(|(name, _)| name));
    names.any(|name| name.len() > last.len() && name.starts_with(last))
}
