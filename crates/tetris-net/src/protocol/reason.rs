//! Why a request is refused, a seat is put out, or a connection ends.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tetris_formats::text::printable;

use super::VERSION;

/// The characters that are kept of a cause, which may quote what was sent.
const LONGEST_CAUSE: usize = 200;

/// A reason. It prints in English, as the client that is told it would say it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each has its message")]
pub enum Reason {
    /// With the server's version.
    #[error("{} must be updated: the server speaks version {} of the protocol, and this game version {VERSION}", if *.0 > VERSION { "this game" } else { "the server" }, .0)]
    Version(u32),
    #[error("a message was not understood: {}", printable(.0))]
    Malformed(String),
    #[error("these terms cannot be played: {}", printable(.0))]
    Terms(String),
    #[error("a message was too large")]
    TooLarge,
    #[error("too much was sent, too fast")]
    TooFast,
    #[error("there is no such room; it may have closed")]
    NoRoom,
    #[error("the place in the room was given up")]
    NoPlace,
    #[error("every seat is taken")]
    SeatsFull,
    #[error("the room is full")]
    RoomFull,
    #[error("only the room's owner may do that")]
    NotOwner,
    #[error("the server is full")]
    ServerFull,
    #[error("there are too many connections or rooms from this address")]
    TooManyConnections,
    #[error("too many wrong codes were tried; wait a minute")]
    TooManyTries,
    #[error("left the room")]
    Left,
    #[error("removed by the room's owner")]
    Removed,
    #[error("away for too long")]
    Absent,
    #[error("the game's clock ran wrong, or stalled")]
    Clock,
    #[error("garbage was not taken in time")]
    SatOnGarbage,
    #[error("a move was sent that cannot be true")]
    Forged,
    /// The client may come back at once.
    #[error("the connection fell behind")]
    Behind,
    #[error("the place was taken up from elsewhere")]
    Replaced,
    #[error("the match went on for too long")]
    TooLong,
    #[error("the server is stopping")]
    Stopping,
}

impl Reason {
    /// A message could not be read.
    pub fn malformed(cause: impl Display) -> Self {
        Self::Malformed(cut(cause))
    }

    pub(crate) fn terms(cause: impl Display) -> Self {
        Self::Terms(cut(cause))
    }
}

fn cut(cause: impl Display) -> String {
    cause.to_string().chars().take(LONGEST_CAUSE).collect()
}
