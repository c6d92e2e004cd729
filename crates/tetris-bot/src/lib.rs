//! Move generation for bots, under any rules of `tetris-core`.
//!
//! - The [`generator`] finds every placement of a piece, with its spins, on sixteen boards at once.
//! - [`routes`] finds the buttons that get a game's piece to each.
//! - [`perft`] counts sequences of placements, to test and time the generator.

pub mod generator;
mod lanes;
mod perft;
mod routes;

pub use perft::perft;
pub use routes::{Playable, Route, routes};
