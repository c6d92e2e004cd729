//! Reads a replay.

use std::fmt::Display;
use std::str::{FromStr, SplitWhitespace};

use tetris_core::{
    Button, Contest, Game, Garbage, Input, Millis, Mode, Player, Preset, Queued, Setup, SetupError,
};

use super::version::{VERSIONS, Versions};
use super::{End, Entry, Header, Replay};
use crate::text::{Limit, quoted};
use crate::{Error, board, names, rules};

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, &VERSIONS)
    }
}

impl Replay {
    pub(super) fn read(text: &str, versions: &Versions) -> Result<Self, Error> {
        let mut lines = lines_of(text).peekable();
        let (number, first) = lines.next().unwrap_or((1, ""));
        check_version(first, versions).map_err(|error| error.on_line(number))?;

        let mut draft = Draft::default();
        while let Some((number, line)) = lines.next_if(|(_, line)| !is_input(line) && !is_end(line))
        {
            draft.add(number, line).map_err(|error| error.on_line(number))?;
        }
        let mut replay = Self::new(draft.finish()?);
        for (number, line) in lines {
            replay.add(number, line).map_err(|error| error.on_line(number))?;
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

pub(super) fn is_header(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or(line);
    KEYWORDS.iter().any(|(keyword, _)| names::same(keyword, first))
}

pub(super) fn is_end(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| names::same(word, "end"))
}

/// Whether a line stops inside the name of an input, as the last one of a file that was cut may.
fn ends_in_mid_word(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or(line).trim_start_matches(['+', '-']);
    let mut names = Button::ALL.iter().map(|button| button.name()).chain(["step", "garbage"]);
    names.any(|name| name.len() > last.len() && name.starts_with(last))
}

fn check_version(line: &str, versions: &Versions) -> Result<(), Error> {
    let mut words = Words(line.split_whitespace());
    if !words.0.next().is_some_and(|word| names::same(word, "tetris-replay")) {
        let found = if line.is_empty() {
            "and this is empty".into()
        } else {
            format!("not {}", quoted(line))
        };
        return Err(Error::new(format!(
            "not a replay: it must start with `tetris-replay 1`, {found}"
        )));
    }
    versions.check(words.number("the format's version", u32::MAX)?)?;
    words.finish()
}

struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn word(&mut self, what: &str) -> Result<&'a str, Error> {
        self.0.next().ok_or_else(|| Error::new(format!("{what} is missing")))
    }

    fn number<T: FromStr + Display>(&mut self, what: &str, most: T) -> Result<T, Error> {
        let word = self.word(what)?;
        word.parse().map_err(|_| {
            Error::new(format!(
                "{what} must be a whole number from 0 to {most}, not {}",
                quoted(word)
            ))
        })
    }

    fn finish(mut self) -> Result<(), Error> {
        match self.0.next() {
            Some(word) => {
                Err(Error::new(format!("{} is one word too many on this line", quoted(word))))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Rules,
    Set,
    Mode,
    Seed,
    Duel,
    Level,
    Board,
    Queue,
}

const KEYWORDS: [(&str, Keyword); 8] = [
    ("rules", Keyword::Rules),
    ("set", Keyword::Set),
    ("mode", Keyword::Mode),
    ("seed", Keyword::Seed),
    ("duel", Keyword::Duel),
    ("level", Keyword::Level),
    ("board", Keyword::Board),
    ("queue", Keyword::Queue),
];

/// The header as far as it has been read. Its lines may come in any order.
struct Draft {
    preset: Preset,
    /// The `set` lines as one TOML text, and the line that each came from.
    changes: (String, Vec<usize>),
    setup: Setup,
    queue: String,
    contest: Option<Contest>,
    lines: [Option<usize>; KEYWORDS.len()],
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            preset: Preset::Modern,
            changes: Default::default(),
            setup: Setup::new(Mode::Marathon, 0),
            queue: String::new(),
            contest: None,
            lines: Default::default(),
        }
    }
}

impl Draft {
    fn add(&mut self, number: usize, line: &str) -> Result<(), Error> {
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if names::button(name).is_ok() {
            return Err(Error::new(format!(
                "an input starts with its time in ms, as in `0 {name}`"
            )));
        }
        let keyword = names::choose("header", name, KEYWORDS)?;
        if let Some(earlier) =
            self.lines[keyword as usize].replace(number).filter(|_| keyword != Keyword::Set)
        {
            return Err(Error::new(format!(
                "{} was already given on line {earlier}",
                quoted(name)
            )));
        }
        let mut words = Words(rest.split_whitespace());
        match keyword {
            Keyword::Rules => self.preset = names::preset(words.word("the name of the rules")?)?,
            Keyword::Mode => self.setup.mode = names::mode(words.word("the mode")?)?,
            Keyword::Seed => self.setup.seed = words.number("the seed", u64::MAX)?,
            Keyword::Level => self.setup.level = Some(words.number("the level", Setup::MAX_LEVEL)?),
            Keyword::Duel => {
                let contests = Contest::ALL.iter().map(|&contest| (contest.name(), contest));
                self.contest =
                    Some(names::choose("duel", words.word("`battle` or `race`")?, contests)?);
            }
            Keyword::Queue => {
                self.queue = words.0.by_ref().collect::<String>().to_ascii_uppercase()
            }
            Keyword::Board => {
                return board::parse_in_header(rest).map(|board| self.setup.board = Some(board));
            }
            Keyword::Set => return self.add_change(number, rest),
        }
        words.finish()
    }

    fn add_change(&mut self, number: usize, toml: &str) -> Result<(), Error> {
        let (text, lines) = &mut self.changes;
        if (text.len() + toml.len()) as u64 > Limit::SMALL.bytes() {
            return Err(Error::new(format!(
                "the rules are larger than the limit of {}",
                Limit::SMALL
            )));
        }
        text.extend([toml, "\n"]);
        lines.push(number);
        Ok(())
    }

    fn finish(self) -> Result<Header, Error> {
        let (toml, toml_lines) = &self.changes;
        let rules = rules::parse_over(self.preset, toml).map_err(|error| {
            let line = error.line().and_then(|line| toml_lines.get(line - 1)).or(toml_lines.last());
            error.moved_to(line.copied().unwrap_or(1))
        })?;
        let blame = |keyword: Keyword, cause: &dyn Display| {
            Error::new(cause).on_line(self.lines[keyword as usize].unwrap_or(1))
        };
        Queued::new(&rules, &self.queue).map_err(|error| blame(Keyword::Queue, &error))?;
        Game::with_setup(&rules, &self.setup).map_err(|error| match error {
            SetupError::Level { .. } => blame(Keyword::Level, &error),
            SetupError::TooLowToDig => blame(Keyword::Mode, &error),
            _ => blame(Keyword::Board, &error),
        })?;
        Ok(Header {
            rules: rules.into(),
            setup: self.setup,
            queue: self.queue.into(),
            contest: self.contest,
        })
    }
}

impl Replay {
    /// Adds a line that comes after the header.
    fn add(&mut self, number: usize, line: &str) -> Result<(), Error> {
        if self.is_closed() {
            return Err(Error::new(format!(
                "only comments may follow `end`, not {}; a file holds one replay",
                quoted(line)
            )));
        }
        let mut words = Words(line.split_whitespace());
        if is_input(line) {
            let time = self.time(&mut words)?;
            let player = match self.header.contest {
                Some(_) => names::choose(
                    "player",
                    words.word("the player")?,
                    [("1", Player::One), ("2", Player::Two)],
                )
                .map_err(Error::not_newer)?,
                None => Player::One,
            };
            let input = Self::input(&mut words)
                .map_err(|error| if ends_in_mid_word(line) { error.not_newer() } else { error })?;
            self.entries.push(Entry { time, player, input });
        } else if is_end(line) {
            words.0.next();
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
        let (time, last) = (words.number("the time in ms", u32::MAX)?, self.duration().0);
        if time < last {
            return Err(Error::new(format!("time runs backwards: {time} comes after {last}")));
        }
        Ok(Millis(time))
    }

    fn input(words: &mut Words) -> Result<Input, Error> {
        let word = words.word("the button")?;
        if let Some(name) = word.strip_prefix('+') {
            names::button(name).map(Input::Press)
        } else if let Some(name) = word.strip_prefix('-') {
            names::button(name).map(Input::Release)
        } else if names::same(word, "step") {
            Ok(Input::Step)
        } else if names::same(word, "garbage") {
            let rows = words.number("the number of rows", u8::MAX)?;
            Ok(Input::Garbage(Garbage::new(rows, words.number("the hole's column", u8::MAX)?)))
        } else {
            names::button(word).map(Input::Tap)
        }
    }

    fn hashes(&self, words: &mut Words) -> Result<Vec<u32>, Error> {
        let players = if self.header.contest.is_some() { 2 } else { 1 };
        let hash = |word| {
            u32::from_str_radix(word, 16).map_err(|_| {
                Error::new(format!("a hash is up to 8 hex digits, not {}", quoted(word)))
            })
        };
        let hashes = words.0.by_ref().take(players).map(hash).collect::<Result<Vec<_>, _>>()?;
        if hashes.len() % players != 0 {
            return Err(Error::new("a duel ends with a hash for each player, or with none"));
        }
        Ok(hashes)
    }
}
