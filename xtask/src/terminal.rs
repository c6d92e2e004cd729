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
