//! What a server says, besides the lines of play that it passes on.

use serde::{Deserialize, Serialize};
use tetris_core::Seat;
use tetris_core::battle::Decision;
use tetris_formats::replay::{Match, MatchGame};
use tetris_formats::text::printable;

use super::{Link, Reason, Terms, seat_number};
use crate::{Code, limits};

/// A person or a bot in a room. No number is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// A message from a server. Its times are in ms, on the server's clock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    /// The answer to a hello that is taken.
    Welcome(Welcome),
    /// The terms, at first and when they change.
    Terms(Terms),
    /// Who is there, at first and when that changes.
    Lobby(Lobby),
    /// A match begins, or began earlier. Its record follows.
    Match {
        /// Its number in the room, from 1.
        number: u32,
        /// The opening of its replay.
        header: String,
        /// Who has each seat.
        members: Vec<MemberId>,
    },
    /// A line of the match's record.
    Ruling(Ruling),
    /// The time, when there has been nothing else to say.
    Beat(u64),
    /// The answer to a ping.
    #[allow(missing_docs)]
    Pong { ping: u64, time: u64 },
    /// A request has had no effect.
    Refused(Reason),
    /// The last message of a connection.
    Bye(Reason),
}

/// A place in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The room.
    pub code: Code,
    /// The one who is welcomed.
    pub member: MemberId,
    /// The secret with which to come back.
    pub token: String,
    /// This connection.
    pub link: Link,
    /// The server's time.
    pub time: u64,
}

/// Who is in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// It changes with the terms and the handicaps, and nobody is ready any longer.
    pub version: u32,
    /// Who sets the terms.
    pub owner: MemberId,
    /// In the order of their coming, which is that of the seats.
    pub members: Vec<Member>,
}

impl Lobby {
    /// Those who play in the next match.
    pub fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.seated)
    }

    /// With names that are only text, whatever the server has sent.
    pub(crate) fn printable(mut self) -> Self {
        for Member { name, .. } in &mut self.members {
            *name = printable(name).chars().take(limits::NAME).collect();
        }
        self
    }

    /// The member with this `id`.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }
}

/// What everyone knows of a member.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Who it is.
    pub id: MemberId,
    /// Never empty, and never another member's.
    pub name: String,
    /// The level, for a bot.
    pub bot: Option<u8>,
    /// Whether it plays in the next match, rather than watches.
    pub seated: bool,
    /// Whether that may start.
    pub ready: bool,
    /// Whether its connection has dropped.
    pub away: bool,
    /// The rows that arrive of each hundred that it sends.
    pub handicap: u8,
}

/// What the server has decided. With the seats' inputs, these make up a match's record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each field is told of with its case")]
pub enum Ruling {
    /// The next round `starts` at this time on the server's clock. No `serial` is used twice in a room.
    Round { serial: u32, starts: u64 },
    /// The connection `link` plays `seat` from `time` on, as the record has it so far.
    Hand {
        #[serde(with = "seat_number")]
        seat: Seat,
        link: Link,
        time: u32,
    },
    /// Garbage for `seat`, sent when the server had `seen` so many rows from that seat in this round.
    Attack {
        #[serde(with = "seat_number")]
        seat: Seat,
        rows: u8,
        hole: u8,
        seen: u32,
    },
    /// `seat` is out for the rest of the match.
    Out {
        #[serde(with = "seat_number")]
        seat: Seat,
        reason: Reason,
    },
    /// The round was decided as its clock came to `time`.
    Decided { time: u32, outcome: Outcome },
    /// The match ends here, undecided.
    Stopped(Reason),
}

/// How a round ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The seat that won, from 1. `None` for a draw.
    pub winner: Option<u8>,
    /// Each seat's hash, as a replay's `end` has it.
    pub hashes: Vec<String>,
}

impl Outcome {
    /// That of a round that has left these `games`.
    pub fn new(decision: Decision, games: &[MatchGame]) -> Self {
        let winner = decision.winner().map(|seat| seat.index() as u8 + 1);
        Self {
            winner,
            hashes: games.iter().map(|game| format!("{:08x}", game.state_hash())).collect(),
        }
    }

    /// That of the round that `played` is in, once it is decided.
    pub fn of(played: &Match) -> Option<Self> {
        Some(Self::new(played.decision()?, played.games()))
    }
}
