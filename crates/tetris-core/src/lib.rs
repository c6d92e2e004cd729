#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]
#![warn(missing_debug_implementations, unreachable_pub)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc, clippy::return_self_not_must_use)]

/// Reads a setting through a [`RuleSource`]. The closure is always inlined, so that a source made
/// of constants leaves only the values in the program, never the whole [`Rules`].
macro_rules! rule {
    ($source:expr, $($field:ident).+) => {
        $source.read(#[inline(always)] |rules| rules.$($field).+)
    };
}

mod backend;
pub mod battle;
mod board;
mod chain;
mod colour;
mod colour_layer;
mod dealer;
mod duel;
mod extended;
mod fnv;
mod game;
mod garbage;
mod grade;
mod input;
mod mode;
mod motion;
mod outcome;
mod piece;
mod random;
pub mod record;
pub mod rules;
mod saved;
#[cfg(feature = "serde")]
mod serialize;
mod shape;
pub mod spin;
mod time;
mod timed;
mod turning;

#[doc(inline)]
pub use battle::{Battle, Seat};
pub use board::{Board, BoardError};
pub use chain::{Chain, Clear};
pub use colour::Colour;
pub use colour_layer::{ColourLayer, Colours, NoColours};
pub use dealer::Supply;
pub use duel::{Contest, Duel, Player, Verdict};
pub use game::{Choice, DealError, Game, InputError, PlaceError, Setup, SetupError};
pub use garbage::Garbage;
pub use grade::Grade;
pub use input::{Button, Input};
pub use mode::{Ending, Mode};
pub use motion::{Direction, Rotation, Turn};
pub use outcome::{DropOutcome, Event, Lock};
pub use piece::{Kind, Piece};
#[doc(inline)]
pub use rules::{Preset, Queued, RuleSource, Rules};
pub use saved::{LoadError, Saved};
pub use shape::{Shape, ShapeError};
#[doc(inline)]
pub use spin::Spin;
pub use time::{Millis, Span};
pub use timed::TimedGame;
pub use turning::Turned;

/// Runs the examples in the project's own pages.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
