//! Replays: one text format for a recording, a saved game, a test script and a board's serial log.
//!
//! ```
//! use tetris_core::{Button, Input, Millis, Mode, Player, Preset, Setup};
//! use tetris_formats::replay::{Entry, Header, Replay};
//!
//! let mut replay = Replay::new(Header::new(Preset::Classic.rules().clone(), Setup::new(Mode::Sprint, 7)));
//! replay.push(Entry::new(Millis(60), Player::One, Input::Tap(Button::Left)));
//! assert_eq!(replay.to_string(), "tetris-replay 1\nrules classic\nmode sprint\nseed 7\n60 left\n");
//! assert_eq!(replay.play()?.time(), Millis(60));
//! # Ok::<(), tetris_formats::Error>(())
//! ```
//!
//! That records timed play. For a [`Game`](tetris_core::Game), which has no clock, use
//! [`Replay::of_game`].

mod by_seat;
mod header;
mod json;
mod keyword;
mod log;
mod parse;
mod play;
mod played;
mod print;
mod rounds;
mod spelling;
mod start;
mod untimed;
mod version;

use tetris_core::{Input, Millis, Player, Seat};

pub use header::{Entrant, Header};
pub use log::text_of;
pub use play::Step;
pub use played::{Match, MatchGame, MatchRules};
pub use version::VERSION;

/// An input, with when it came and from whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The time since play began.
    pub time: Millis,
    /// Always [`Player::One`] in a game for one. Beyond two players, only [`seat`](Self::seat) tells.
    pub player: Player,
    /// What happened.
    pub input: Input,
    /// The seat, if `player` cannot name it.
    further: Option<Seat>,
}

impl Entry {
    /// Puts the three together.
    pub const fn new(time: Millis, player: Player, input: Input) -> Self {
        Self { time, player, input, further: None }
    }

    /// The same for any seat.
    pub fn seated(time: Millis, seat: Seat, input: Input) -> Self {
        match played::player_in(seat) {
            Some(player) => Self::new(time, player, input),
            None => Self { further: Some(seat), ..Self::new(time, Player::Two, input) },
        }
    }

    /// Whose input it is.
    pub fn seat(&self) -> Seat {
        self.further.unwrap_or(self.player.into())
    }
}

/// The line that closes a replay.
#[derive(Clone, Debug, Eq)]
struct End {
    time: Millis,
    /// One for each player, or none.
    hashes: Vec<u32>,
    /// Where it was read from, for the error about a wrong hash.
    line: Option<usize>,
}

impl PartialEq for End {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time && self.hashes == other.hashes
    }
}

/// The line of each input that was read, for the error about one that the game refuses. Replays
/// are equal whatever these are.
#[derive(Clone, Debug, Eq)]
struct Lines(Vec<u32>);

impl PartialEq for Lines {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A header, inputs in the order of their times, and perhaps an end. It reads and prints as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    header: Header,
    entries: Vec<Entry>,
    lines: Lines,
    end: Option<End>,
}

impl Replay {
    /// A replay with no inputs yet.
    pub const fn new(header: Header) -> Self {
        Self { header, entries: Vec::new(), lines: Lines(Vec::new()), end: None }
    }

    /// How the match starts.
    pub const fn header(&self) -> &Header {
        &self.header
    }

    /// The inputs.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether it has an `end`. One without can be resumed.
    pub const fn is_closed(&self) -> bool {
        self.end.is_some()
    }

    /// The time of its `end`, or else of its last input.
    pub fn duration(&self) -> Millis {
        self.end
            .as_ref()
            .map(|end| end.time)
            .or(self.entries.last().map(|entry| entry.time))
            .unwrap_or_default()
    }

    /// Adds an input, and takes away any `end`. Time never runs backwards: an input earlier than
    /// the last counts as coming at the same moment.
    pub fn push(&mut self, entry: Entry) {
        self.end = None;
        self.entries.push(Entry { time: entry.time.max(self.duration()), ..entry });
    }

    /// Keeps the first `count` inputs, and takes away any `end`.
    pub fn truncate(&mut self, count: usize) {
        self.end = None;
        self.entries.truncate(count);
        self.lines.0.truncate(count);
    }

    /// Closes the replay with the time and the hashes of `played`, the match that it records.
    pub fn close(&mut self, played: &Match) {
        self.end = None;
        self.end = Some(End {
            time: played.time().max(self.duration()),
            hashes: played.hashes(),
            line: None,
        });
    }
}
