//! The command line: the arguments that both front-ends take, the files that they name, the
//! report on a replay, and the failure that ends a program.
//!
//! It only says what to start. It must not know the menus, the player's stored files or the running
//! app.

mod args;
mod failure;
mod files;
#[cfg(not(target_family = "wasm"))]
mod online;
mod report;
mod review;

pub use args::{DuelArgs, PlayArgs};
pub use failure::Failure;
pub use files::{read_file, read_replay, read_rules};
#[cfg(not(target_family = "wasm"))]
pub use online::{HostArgs, JoinArgs};
pub use report::replay_json;
pub use review::Reviewed;

use tetris_formats::Error;

use crate::online::Visit;
use crate::playing::{Plan, Recorded, Viewer};

/// What a front-end starts with.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a run has one")]
pub enum Launch {
    /// The title menu.
    Menu,
    /// A game or a duel, at once.
    Play(Plan),
    /// The replay viewer.
    Watch(Viewer),
    /// A room.
    Visit(Visit),
}

impl Launch {
    /// The viewer, on a replay that it has checked.
    pub fn watch(replay: Recorded) -> Result<Self, Error> {
        Viewer::new(replay).map(Self::Watch)
    }
}
