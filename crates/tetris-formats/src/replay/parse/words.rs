//! The words of one line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use tetris_core::{Garbage, Seat};

use crate::text::quoted;
use crate::{Error, names};

/// What is left of a line.
pub(super) struct Words<'a>(pub(super) &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let line = self.0.trim_start();
        let word;
        (word, self.0) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(word).filter(|word| !word.is_empty())
    }
}

impl<'a> Words<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.trim_start().is_empty()
    }

    /// Takes all that is left.
    pub(super) fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }

    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, Error> {
        self.next().ok_or_else(|| Error::new(format!("{what} is missing")))
    }

    pub(super) fn number<T: FromStr + Display + PartialOrd>(
        &mut self,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        let word = self.word(what)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, word) = (range.start(), range.end(), quoted(word));
            Error::new(format!("{what} must be a whole number from {least} to {most}, not {word}"))
        })
    }

    /// One of the first so many seats.
    pub(super) fn seat(&mut self, seats: usize) -> Result<Seat, Error> {
        let numbers = ["1", "2", "3", "4", "5", "6", "7", "8"].into_iter().zip(Seat::ALL);
        names::choose("player", self.word("the player")?, numbers.take(seats))
            .map_err(Error::not_newer)
    }

    pub(super) fn garbage(&mut self) -> Result<Garbage, Error> {
        let rows = self.number("the number of rows", 0..=u8::MAX)?;
        Ok(Garbage::new(rows, self.number("the hole's column", 0..=u8::MAX)?))
    }

    pub(super) fn finish(mut self) -> Result<(), Error> {
        match self.next() {
            Some(word) => {
                Err(Error::new(format!("{} is one word too many on this line", quoted(word))))
            }
            None => Ok(()),
        }
    }
}
