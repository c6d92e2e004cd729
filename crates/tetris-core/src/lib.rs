#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]
#![warn(missing_debug_implementations, unreachable_pub)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc, clippy::return_self_not_must_use)]

/// Whether to take the shortcuts, which trade code for speed. Each stands in front of general code
/// that gives the same answer, and a chip with no operating system has only that.
const FAST: bool = !cfg!(target_os = "none");

/// Reads a setting through a [`RuleSource`]. The closure is always inlined, so that a source made
/// of constants leaves only the values in the program, never the whole [`Rules`].
macro_rules! rule {
    ($source:expr, $($field:ident).+) => {
        $source.read(#[inline(always)] |rules| rules.$($field).+)
    };
}

mod board;
mod colour;
mod dealer;
mod duel;
mod game;
mod garbage;
mod input;
mod mode;
mod motion;
mod outcome;
mod piece;
mod random;
pub mod record;
pub mod rules;
mod shape;
mod time;
mod timed;
mod window;

pub use board::{Board, BoardError};
pub use colour::{Colour, ColourLayer, Colours, NoColours};
pub use duel::{Contest, Duel, Player, Verdict};
pub use game::{Game, Setup, SetupError};
pub use garbage::Garbage;
pub use input::{Button, Input};
pub use mode::{Ending, Mode};
pub use motion::{Direction, Rotation, Turn};
pub use outcome::{DropOutcome, Event, Lock, Spin};
pub use piece::{Kind, Piece, Turned};
#[doc(inline)]
pub use rules::{Preset, Queued, RuleSource, Rules};
pub use shape::{Shape, ShapeError};
pub use time::{Millis, Span};
pub use timed::TimedGame;

/// Runs the examples in the project's own pages.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
