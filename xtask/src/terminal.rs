//! Builds and starts the terminal game.

use std::ffi::OsString;

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn build(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo build --release -p tetris-terminal").run()?)
}

pub fn run(args: &[OsString]) -> Result<()> {
    crate::launch::cargo_run("tetris-terminal", &[], args)
}

/// Runs the test that needs more than Rust: it mounts a small disk, to fill it.
pub fn check(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --locked --workspace --test never_lose -- --ignored").run()?)
}
