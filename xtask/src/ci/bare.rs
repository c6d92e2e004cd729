//! Builds examples/bare, which would not link if the libraries needed `std` or an allocator.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::lint::DENY;
use crate::cross;

pub fn check(sh: &Shell) -> Result<()> {
    let _in_its_workspace = sh.push_dir("examples/bare");
    let cargo = |subcommand| cross::cargo(sh, subcommand, "thumbv7m-none-eabi", "core");
    cmd!(sh, "cargo fmt --check").run()?;
    cargo("clippy")?.args(DENY).run()?;
    Ok(cargo("build")?.run()?)
}
