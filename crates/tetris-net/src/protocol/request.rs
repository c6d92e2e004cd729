//! What a client says, besides its lines of play.

use serde::{Deserialize, Serialize};
use tetris_core::rules::Handling;
use tetris_core::{Preset, Rules};
use tetris_formats::rules;

use super::{MemberId, Reason, VERSION};
use crate::limits;

/// A message from a client. The last four are the owner's alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// The first frame, and only that.
    Hello(Hello),
    /// Asks for the server's time. The number comes back with it.
    Ping(u64),
    /// The lines that follow are of the round with this serial number.
    Round(u32),
    /// Ready to play under this [version](super::Lobby::version) of the terms; `None` takes it back.
    Ready(Option<u32>),
    /// Takes a seat, or gives it up to watch.
    Seated(bool),
    /// Another name or handling, from the next match on.
    Profile(Profile),
    /// Leaves for good.
    Leave,
    /// Other terms, from the next match on.
    Terms(Terms),
    /// So many rows arrive of each hundred that a member sends.
    #[allow(missing_docs)]
    Handicap { member: MemberId, percent: u8 },
    /// Seats a bot of this level.
    AddBot(u8),
    /// Removes a person or a bot.
    Remove(MemberId),
}

/// Who comes, and what for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    /// That of the protocol.
    pub version: u32,
    /// Who it is.
    pub profile: Profile,
    /// Whether to watch, even if a seat is free.
    pub watch: bool,
    /// Those of a new room.
    pub terms: Terms,
    /// For one who comes back.
    pub resume: Option<Resume>,
}

impl Hello {
    /// Reads a connection's first frame. Its version is checked first, so that any later form of it
    /// gets the right answer.
    pub fn read(frame: &str) -> Result<Self, Reason> {
        #[derive(Deserialize)]
        struct First<T> {
            hello: T,
        }
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if frame.len() > limits::FRAME_FROM_CLIENT {
            return Err(Reason::TooLarge);
        }
        let first: First<Versioned> = serde_json::from_str(frame).map_err(Reason::malformed)?;
        if first.hello.version != VERSION {
            return Err(Reason::Version(VERSION));
        }
        serde_json::from_str(frame).map(|First { hello }| hello).map_err(Reason::malformed)
    }
}

/// What is a player's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// What the others see.
    pub name: String,
    /// A rules file, of which only the handling counts. Nothing means the modern handling.
    pub handling: String,
}

impl Profile {
    /// Puts the two together.
    pub fn new(name: &str, handling: Handling) -> Self {
        let mut spec = *Preset::Modern.rules().spec();
        spec.handling = handling;
        let handling = Rules::new(spec).map(|it| rules::print_changes(&it)).unwrap_or_default();
        Self { name: name.into(), handling }
    }
}

/// What the owner has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Terms {
    /// A rules file.
    pub rules: String,
    /// How many may play.
    pub seats: u8,
    /// How many rounds win a match.
    pub first_to: u8,
    /// The seed of every match, if it is not to be drawn.
    pub seed: Option<u64>,
}

impl Terms {
    /// These terms, under other `rules`.
    pub fn under(self, rules: &Rules) -> Self {
        Self { rules: rules::print_changes(rules), ..self }
    }
}

impl Default for Terms {
    fn default() -> Self {
        let rules = format!("base = \"{}\"", Preset::Versus.name());
        Self { rules, seats: limits::SEATS, first_to: 2, seed: None }
    }
}

/// What one who comes back has, and has done meanwhile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resume {
    /// From the [`Welcome`](super::Welcome).
    pub token: String,
    /// The match whose record it has been reading.
    #[serde(rename = "match")]
    pub number: u32,
    /// How many lines of that it has read.
    pub read: usize,
    /// Its own play that the record did not have yet.
    pub unheard: Unheard,
}

/// The end of a seat's play in one round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unheard {
    /// The round's serial number.
    pub round: u32,
    /// How many inputs of the round came before these.
    pub after: usize,
    /// Lines of play, as in a frame.
    pub lines: String,
}
