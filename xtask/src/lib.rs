//! The tasks behind `cargo xtask`, and the rigs that they share with the tests in `tests/e2e`.

#![allow(missing_docs, reason = "only this package uses its library")]

pub mod bench;
pub mod ci;
mod conda;
pub mod cross;
pub mod dist;
pub mod firmware;
pub mod folders;
pub mod home;
mod linked;
pub mod mutants;
mod notices;
pub mod pictures;
pub mod process;
pub mod program;
mod python;
mod rustc;
pub mod screen;
pub mod setup;
pub mod showcase;
pub mod snapshot;
pub mod tools;
pub mod waiting;
pub mod web;

use std::fmt;

/// A request that can never work. It exits with status 2, as other bad arguments do.
#[derive(Debug)]
pub struct BadArguments(&'static str);

impl fmt::Display for BadArguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
