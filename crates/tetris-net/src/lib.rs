//! Online play: the [`protocol`], the [`Room`] that a server keeps, and the [`Client`] that a game does.
//! Each is a value, with messages and times in and messages out, so whole matches run in a test.
//!
//! **Internal.** The protocol is promised, and `docs/protocol.md` describes it. These types may change
//! at any time.
//!
//! Each board runs where it is played. A client streams its seat's replay [`Line`]s, and the room plays
//! the same game from them, decides attacks and results, and writes all of it in one record that
//! everyone reads. Both ends keep a [`Ledger`], which is why they agree.

#![forbid(unsafe_code)]

mod address;
mod allowance;
pub mod client;
mod ledger;
pub mod limits;
pub mod protocol;
pub mod room;

pub use address::{Address, AddressError, Code, Invitation};
pub use allowance::Allowance;
pub use client::Client;
pub use ledger::{Lane, Ledger};
pub use protocol::Line;
pub use room::Room;
