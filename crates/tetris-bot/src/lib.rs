//! A bot and its move generator, under any rules of `tetris-core`.
//!
//! - A [`Bot`] chooses moves, and [`protocol`] connects it, or any other bot, to a front-end.
//! - The [`generator`] finds every placement of a piece, with its spins, on sixteen boards at once.
//! - [`routes`] finds the buttons that get a game's piece to each.
//! - [`perft`] counts sequences of placements, to test and time the generator.

mod beam;
mod bot;
pub mod generator;
mod judge;
mod lanes;
mod perft;
pub mod protocol;
mod routes;
mod weights;

pub use bot::{Bot, Budget};
pub use perft::perft;
pub use routes::{Playable, Route, routes};
pub use weights::Weights;
