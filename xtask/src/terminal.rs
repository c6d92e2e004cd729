//! Builds and starts the terminal game.

use std::ffi::OsString;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::desktop::{ALSA, feature_if};

pub fn build(sh: &Shell) -> Result<()> {
    let sound = feature_if("sound", ALSA).unwrap_or_default();
    Ok(cmd!(sh, "cargo build --release -p tetris-terminal --features={sound}").run()?)
}

pub fn run(args: &[OsString]) -> Result<()> {
    crate::launch::cargo_run("tetris-terminal", feature_if("sound", ALSA).as_slice(), args)
}

/// Runs the test that needs more than Rust: it mounts a small disk, to fill it.
pub fn check(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --locked --workspace --test never_lose -- --ignored").run()?)
}
