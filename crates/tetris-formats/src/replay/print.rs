//! Writes a replay. The inputs go through the core's own writer, as they do on a board.

use std::fmt;

use tetris_core::battle::Handicap;
use tetris_core::record::Recorder;
use tetris_core::{Garbage, Input, Kind, Setup, Supply};

use super::{Entrant, Entry, Header, Replay, spelling, version};
use crate::rules::Changes;
use crate::text::printable;
use crate::{board, vocabulary};

struct Line(String);

impl Recorder for Line {
    fn write_byte(&mut self, byte: u8) {
        self.0.push(char::from(byte));
    }
}

pub(super) fn hex(hashes: &[u32]) -> String {
    hashes.iter().map(|hash| format!("{hash:08x}")).collect::<Vec<_>>().join(" ")
}

impl Header {
    /// The line for `entry` in a replay with this header, to append to a file as play goes on.
    /// [`Replay::can_append`] tells whether the file's version has words for it.
    pub fn line_for(&self, entry: &Entry) -> String {
        let mut line = Line(String::new());
        line.record_input(entry.time, entry.input);
        if let Some(kind) = piece_in(entry.input) {
            let name = spelling::name(kind, self.rules_of(entry.seat()));
            line.0 = line.0.replacen(&spelling::by_index(kind), &name, 1);
        }
        match self.players() {
            1 => line.0,
            _ => line.0.replacen(' ', &format!(" {} ", entry.seat()), 1),
        }
    }

    /// The version that the header needs, and its lines after the first.
    fn lines(&self) -> (u32, Vec<String>) {
        let (changes, setup) = (Changes::of(&self.rules), &self.setup);
        let mut lines = rules_lines(&changes);
        lines.extend([format!("mode {}", setup.mode.name()), format!("seed {}", setup.seed)]);
        let contest = self.contest.or((!self.seats.is_empty()).then(Default::default));
        lines.extend(contest.map(|contest| format!("duel {}", contest.name())));
        lines.extend(setup.level.map(|level| format!("level {level}")));
        let picture = setup.board.map(|board| board::print_in_colour(&board, &self.colours));
        let has_colours = picture != setup.board.as_ref().map(board::print);
        lines.extend(picture.map(|picture| format!("board {picture}")));
        lines.extend((!self.queue.is_empty()).then(|| format!("queue {}", printable(&self.queue))));

        let in_version_1 = lines.len();
        lines.extend(self.position_lines());
        lines.extend((!self.timed).then(|| "untimed".into()));
        lines.extend((!self.seats.is_empty()).then(|| format!("seats {}", self.seats.len())));
        lines.extend((self.first_to > 1).then(|| format!("first-to {}", self.first_to)));
        lines.extend(self.apart.then(|| "apart".into()));
        for (seat, entrant) in (1..).zip(&self.seats) {
            lines.extend(self.seat_lines(entrant).iter().map(|line| format!("seat {seat} {line}")));
        }
        let version = if has_colours || lines.len() > in_version_1 { 2 } else { 1 };
        (version.max(changes.version).max(vocabulary::version_of(setup.mode.name())), lines)
    }

    fn position_lines(&self) -> impl Iterator<Item = String> {
        let Setup { mode, goal, hold, chain, garbage, supply, .. } = self.setup;
        let attack = |attack: &Garbage| format!(" {} {}", attack.rows, attack.hole);
        let lines = [
            goal.filter(|_| goal != mode.usual_goal()).map(|goal| format!("goal {goal}")),
            hold.map(|kind| format!("hold {}", spelling::name(kind, &self.rules))),
            (chain.streak() > 0).then(|| format!("combo {}", chain.streak())),
            chain.is_back_to_back().then(|| format!("back-to-back {}", chain.bonuses())),
            garbage.map(|list| format!("garbage{}", String::from_iter(list.iter().map(attack)))),
            (supply != Supply::Randomizer).then(|| format!("supply {}", supply.name())),
        ];
        lines.into_iter().flatten()
    }

    fn seat_lines(&self, Entrant { name, rules, handicap }: &Entrant) -> Vec<String> {
        let name = printable(name.trim());
        let mut lines = Vec::from_iter((!name.is_empty()).then(|| format!("name {name}")));
        if let Some(rules) = rules {
            let from_shared = Changes::between(&self.rules, rules).into_iter().map(set_line);
            let mut spec = *rules.spec();
            spec.handling = self.rules.spec().handling;
            // Finding the nearest preset takes long, and cannot do much better for handling alone.
            let from_preset =
                (spec != *self.rules.spec()).then(|| rules_lines(&Changes::of(rules)));
            let ways = [from_shared.collect()].into_iter().chain(from_preset);
            lines.extend(ways.min_by_key(Vec::len).unwrap_or_default());
        }
        if *handicap != Handicap::NONE {
            lines.push(format!("handicap {}", handicap.percent()));
        }
        lines
    }

    /// The lines that open a replay whose inputs need version `at_least`.
    fn opening(&self, at_least: u32) -> String {
        let (version, lines) = self.lines();
        format!("tetris-replay {}\n{}\n", version.max(at_least), lines.join("\n"))
    }
}

const fn piece_in(input: Input) -> Option<Kind> {
    match input {
        Input::Deal(kind) => Some(kind),
        Input::Place(choice) => Some(choice.piece.kind()),
        _ => None,
    }
}

fn set_line(change: impl fmt::Display) -> String {
    format!("set {change}")
}

fn rules_lines(changes: &Changes) -> Vec<String> {
    let base = format!("rules {}", changes.base.name());
    [base].into_iter().chain(changes.lines.iter().map(set_line)).collect()
}

fn version_of(entries: &[Entry]) -> u32 {
    entries.iter().map(|entry| version::of_input(entry.input)).max().unwrap_or(1)
}

/// Prints the lines that open a replay with no inputs yet. See [`Replay::opening`].
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opening(1))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opening())?;
        self.entries.iter().try_for_each(|entry| f.write_str(&self.header.line_for(entry)))?;
        f.write_str(&self.end_line().unwrap_or_default())
    }
}

impl Replay {
    /// The lines before the first input, in the earliest version that can say the whole replay.
    pub fn opening(&self) -> String {
        self.header.opening(version_of(&self.entries))
    }

    /// Whether a file that was up to date with the first `written` inputs may have the rest
    /// appended. If not, one of them needs a later version than its [`opening`](Self::opening)
    /// names, and the file must be written afresh.
    pub fn can_append(&self, written: usize) -> bool {
        let (old, new) = self.entries.split_at(written.min(self.entries.len()));
        let needed = version_of(new);
        needed == 1
            || old.iter().rev().any(|entry| version::of_input(entry.input) >= needed)
            || self.header.lines().0 >= needed
    }

    /// The `end` line, if the replay is closed.
    pub fn end_line(&self) -> Option<String> {
        let end = self.end.as_ref()?;
        let space = if end.hashes.is_empty() { "" } else { " " };
        Some(format!("end {}{space}{}\n", end.time.0, hex(&end.hashes)))
    }
}
