//! Reads a replay.

mod header;
mod input;
mod rules;
mod words;

use std::str::FromStr;

use tetris_core::{Millis, Seat};

use super::keyword::Keyword;
use super::{End, Entry, Replay, version};
use crate::text::quoted;
use crate::{Error, names};
use header::Draft;
use words::Words;

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut lines = lines_of(text).peekable();
        let (number, first) = lines.next().unwrap_or((1, ""));
        let version = read_version(first).map_err(|error| error.on_line(number))?;

        let mut draft = Draft::new(version);
        while let Some((number, line)) = lines.next_if(|(_, line)| !is_input(line) && !is_end(line))
        {
            draft.add(number, line).map_err(|error| error.on_line(number))?;
        }
        let mut replay = Self::new(draft.finish()?);
        for (number, line) in lines {
            replay.add(number, line, version).map_err(|error| error.on_line(number))?;
        }
        Ok(replay)
    }
}

/// The lines that are neither blank nor comments, with their numbers.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn is_input(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '+'))
}

/// Whether a line is one of the header of a replay of this `version`.
pub(super) fn is_header(line: &str, version: u32) -> bool {
    let first = line.split_whitespace().next().unwrap_or(line);
    let mut known = Keyword::ALL.iter().filter(|(_, keyword)| keyword.version() <= version);
    known.any(|(name, _)| names::same(name, first))
}

pub(super) fn is_end(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| names::same(word, "end"))
}

fn read_version(line: &str) -> Result<u32, Error> {
    let mut words = Words(line);
    if !words.next().is_some_and(|word| names::same(word, "tetris-replay")) {
        let found = if line.is_empty() {
            "and this is empty".into()
        } else {
            format!("not {}", quoted(line))
        };
        return Err(Error::new(format!(
            "not a replay: it must start with `tetris-replay 1`, {found}"
        )));
    }
    let version = words.number("the format's version", 0..=u32::MAX)?;
    version::check(version)?;
    words.finish().map(|()| version)
}

impl Replay {
    /// Adds a line that comes after the header.
    fn add(&mut self, number: usize, line: &str, version: u32) -> Result<(), Error> {
        if self.is_closed() {
            return Err(Error::new(format!(
                "only comments may follow `end`, not {}; a file holds one replay",
                quoted(line)
            )));
        }
        let mut words = Words(line);
        if is_input(line) {
            let time = self.time(&mut words)?;
            let seat = match self.header.players() {
                1 => Seat::default(),
                players => words.seat(players)?,
            };
            let text = words.0;
            let input = input::read(&mut words, self.header.rules_of(seat)).map_err(|error| {
                if input::ends_in_mid_word(line) { error.not_newer() } else { error }
            })?;
            version::allow(text, version::of_input(input), version)?;
            self.entries.push(Entry::seated(time, seat, input));
            self.lines.0.extend(u32::try_from(number));
        } else if is_end(line) {
            words.next();
            let (time, hashes) = (self.time(&mut words)?, self.hashes(&mut words)?);
            self.end = Some(End { time, hashes, line: Some(number) });
        } else {
            return Err(Error::new(format!(
                "expected a time in ms or `end`, not {}; header lines go before the first input",
                quoted(words.word("a time")?)
            )));
        }
        words.finish()
    }

    fn time(&self, words: &mut Words) -> Result<Millis, Error> {
        let (time, last) = (words.number("the time in ms", 0..=u32::MAX)?, self.duration().0);
        if time < last {
            return Err(Error::new(format!("time runs backwards: {time} comes after {last}")));
        }
        Ok(Millis(time))
    }

    fn hashes(&self, words: &mut Words) -> Result<Vec<u32>, Error> {
        let players = self.header.players();
        let hash = |word| {
            u32::from_str_radix(word, 16).map_err(|_| {
                Error::new(format!("a hash is up to 8 hex digits, not {}", quoted(word)))
            })
        };
        let hashes = words.take(players).map(hash).collect::<Result<Vec<_>, _>>()?;
        if hashes.len() % players != 0 {
            return Err(Error::new("a match ends with a hash for each player, or with none"));
        }
        Ok(hashes)
    }
}
