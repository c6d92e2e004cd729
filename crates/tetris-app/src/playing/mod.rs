//! Playing: a match on its clock, whoever fills its seats, and a replay being watched.
//!
//! It must not know keys, words, menus, settings or where a game is stored.

mod advice;
mod apart;
mod bot;
mod bot_match;
mod dealing;
mod demo;
mod handling;
mod notes;
mod plan;
mod rounds;
mod seat;
mod session;
mod stats;
mod tracked;
mod undo;
mod viewer;

pub(crate) use apart::Apart;
pub use bot::{Level, Opponent};
pub use bot_match::BotMatch;
pub(crate) use demo::Demo;
pub(crate) use notes::Notes;
pub use notes::Recorded;
pub use plan::Plan;
pub(crate) use rounds::Rounds;
pub use seat::{Occupant, OccupantKind};
pub(crate) use session::Session;
pub use stats::Stats;
pub(crate) use stats::is_long;
pub(crate) use tracked::TrackedMatch;
pub use viewer::Viewer;
