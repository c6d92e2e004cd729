//! The pages of online play: the way in, the room, its members, and the dialogs of its matches.

mod dialogs;
mod entrance;
mod member;
mod room;

pub(crate) use dialogs::{MatchMenu, MatchResults, Parting};
pub(crate) use entrance::Entrance;
pub(crate) use room::RoomPage;
