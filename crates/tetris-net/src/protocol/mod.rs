//! What clients and servers say. A frame is lines of text, and each is a [`Line`] of play or one
//! value of JSON: a [`Request`] from a client, a [`Notice`] from a server.

mod line;
mod notice;
mod reason;
mod request;

use std::fmt::Write;

pub use line::Line;
pub use notice::{Lobby, Member, MemberId, Notice, Outcome, Ruling, Welcome};
pub use reason::Reason;
pub use request::{Hello, Profile, Request, Resume, Terms, Unheard};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of the protocol.
pub const VERSION: u32 = 1;

/// One connection to a room. No number is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link(pub u32);

/// One line of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message<T> {
    /// A seat's input, or the time that it has reached.
    Line(Line),
    /// Anything else.
    Other(T),
}

/// The messages of a frame.
pub fn read<T: DeserializeOwned>(frame: &str) -> impl Iterator<Item = Result<Message<T>, Reason>> {
    frame.lines().filter(|text| !text.is_empty()).map(|text| {
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            text.parse().map(Message::Line)
        } else {
            serde_json::from_str(text).map(Message::Other).map_err(Reason::malformed)
        }
    })
}

/// Adds a [`Request`] or a [`Notice`] to a frame.
pub fn write(frame: &mut String, message: &impl Serialize) {
    let json = serde_json::to_string(message).expect("a message has only keys that are text");
    let _ = writeln!(frame, "{json}");
}

/// A seat is written as its number, from 1.
mod seat_number {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use tetris_core::Seat;

    pub(super) fn serialize<S: Serializer>(seat: &Seat, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(seat.index() as u8 + 1)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Seat, D::Error> {
        let index = usize::from(u8::deserialize(from)?).wrapping_sub(1);
        Seat::new(index).ok_or_else(|| D::Error::custom("a seat is 1 to 8"))
    }
}
