//! Which room to go to, and how.

use std::net::SocketAddr;
use std::path::PathBuf;

use tetris_net::client::Errand;
use tetris_net::{Address, Invitation};

use crate::playing::Level;

/// Where a room is, or is to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Venue {
    /// On this server.
    At(Address),
    /// On the one that the program came from, or else the one in the settings.
    Usual,
    /// On a server in this program, which listens here or else for the local network.
    Here(Option<SocketAddr>),
}

/// A room to open or to go to.
#[derive(Clone, Debug)]
pub struct Visit {
    /// Where it is.
    pub venue: Venue,
    /// What for.
    pub errand: Errand,
    /// A file to record each match in.
    pub record: Option<PathBuf>,
    /// The bot that plays in the player's place.
    pub bot: Option<Level>,
    /// The number of the last match that was stored, if this takes up an earlier visit.
    pub(crate) stored: u32,
}

impl Visit {
    /// For the player themselves.
    pub const fn new(venue: Venue, errand: Errand) -> Self {
        Self { venue, errand, record: None, bot: None, stored: 0 }
    }

    /// To the room of a link or a code.
    pub fn invited(Invitation { address, code, watch }: Invitation) -> Self {
        let errand = if watch { Errand::Watch(code) } else { Errand::Join(code) };
        Self::new(address.map_or(Venue::Usual, Venue::At), errand)
    }

    /// The same, but back to the place of an [`App::ticket`](crate::App::ticket) if that is for this room.
    pub fn or_resume(self, ticket: &str) -> Self {
        match (serde_json::from_str::<(tetris_net::client::Ticket, u32)>(ticket), &self.errand) {
            (Ok((ticket, stored)), Errand::Join(code) | Errand::Watch(code))
                if ticket.code == *code =>
            {
                Self { errand: Errand::Resume(ticket), stored, ..self }
            }
            _ => self,
        }
    }
}
