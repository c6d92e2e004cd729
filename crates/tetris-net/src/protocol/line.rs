//! A line of play: a replay's, with the time counted from the start of the round.

use std::fmt::{self, Write};
use std::str::FromStr;

use tetris_core::record::Recorder;
use tetris_core::{Button, Garbage, Input, Millis, Seat};
use tetris_formats::text::quoted;

use super::Reason;

/// `1250 2 +left`, or the mark `1250 2`, which says only that the seat's clock has got so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The time since the round began.
    pub time: Millis,
    /// Whose it is.
    pub seat: Seat,
    /// `None` for a mark.
    pub input: Option<Input>,
}

impl Line {
    /// An input.
    pub const fn new(time: Millis, seat: Seat, input: Input) -> Self {
        Self { time, seat, input: Some(input) }
    }

    /// A mark.
    pub const fn mark(time: Millis, seat: Seat) -> Self {
        Self { time, seat, input: None }
    }

    /// Adds it to a frame.
    pub fn write(self, frame: &mut String) {
        let _ = writeln!(frame, "{self}");
    }
}

/// Only what a person can do has words here: no piece is placed directly, or dealt.
impl FromStr for Line {
    type Err = Reason;

    fn from_str(text: &str) -> Result<Self, Reason> {
        let read = || {
            let mut words = text.splitn(3, ' ');
            let time = Millis(words.next()?.parse().ok()?);
            let seat = Seat::new(words.next()?.parse::<usize>().ok()?.checked_sub(1)?)?;
            let input = words.next().map_or(Some(None), |words| input(words).map(Some))?;
            Some(Self { time, seat, input })
        };
        read().ok_or_else(|| Reason::malformed(format!("{} is no line of play", quoted(text))))
    }
}

fn input(words: &str) -> Option<Input> {
    let button = |name| Button::ALL.iter().copied().find(|button| button.name() == name);
    if let Some(name) = words.strip_prefix('+') {
        button(name).map(Input::Press)
    } else if let Some(name) = words.strip_prefix('-') {
        button(name).map(Input::Release)
    } else if let Some(name) = words.strip_prefix("charge ") {
        button(name).map(Input::Charge)
    } else if let Some(numbers) = words.strip_prefix("garbage ") {
        let (rows, hole) = numbers.split_once(' ')?;
        Some(Input::Garbage(Garbage::new(rows.parse().ok()?, hole.parse().ok()?)))
    } else if words == "resign" {
        Some(Input::Resign)
    } else {
        button(words).map(Input::Tap)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.time.0, self.seat)?;
        let Some(input) = self.input else { return Ok(()) };
        let mut words = WordsOnly(f, Ok(()), false);
        words.record_input(Millis(0), input);
        words.1
    }
}

/// Takes a replay's line from the core's writer, and passes on all but its time and its end.
struct WordsOnly<'a, 'f>(&'a mut fmt::Formatter<'f>, fmt::Result, bool);

impl Recorder for WordsOnly<'_, '_> {
    fn write_byte(&mut self, byte: u8) {
        let Self(to, result, is_past_time) = self;
        *is_past_time |= byte == b' ';
        if *is_past_time && byte != b'\n' {
            *result = result.and_then(|()| to.write_char(byte.into()));
        }
    }
}
