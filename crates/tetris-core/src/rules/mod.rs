//! Rules as data.
//!
//! Start from a [`Preset`], change what you like in its [`RuleSpec`], and have it checked:
//!
//! ```
//! use tetris_core::{Game, Preset, Rules};
//!
//! let mut spec = *Preset::Modern.rules().spec();
//! spec.width = 12;
//! spec.hold = false;
//! let game = Game::new(Rules::new(spec)?, 7);
//! assert_eq!(game.board().width(), 12);
//! # Ok::<(), tetris_core::rules::RulesError>(())
//! ```

mod check;
mod checked;
mod compile;
mod fingerprint;
mod gravity;
mod kicks;
mod layout;
mod list;
mod pieces;
mod presets;
mod queued;
mod rewards;
mod source;
mod spec;
mod tables;

pub use check::RulesError;
pub use checked::Rules;
pub use gravity::Gravity;
pub(crate) use gravity::Progress;
pub use kicks::{KickList, Kicks};
pub use list::{List, ListError};
pub use pieces::{KickTable, Orientations, PieceSet, PieceSpec, Turning};
pub use presets::Preset;
pub use queued::{QueueError, Queued};
pub use rewards::{Attack, ClearTable, Multiplier, Scoring};
pub use source::RuleSource;
pub(crate) use spec::MAX_PREVIEWS;
pub use spec::{
    Delays, Handling, LevelUp, Levels, Locking, Randomizer, RuleSpec, SoftDropSpeed, SoftDropStyle,
    Start, StartColumn, StartRow,
};
pub(crate) use tables::Tables;
