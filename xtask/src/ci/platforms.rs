//! Type-checks and lints the whole workspace for Windows and macOS. Nothing is linked or run.

use anyhow::Result;
use xshell::Shell;

use super::lint::DENY;
use crate::tools::Tool;
use crate::{cross, folders};

pub const TOOLS: &[Tool] =
    &[Tool::program("x86_64-w64-mingw32-dlltool", &["binutils-mingw-w64-x86-64"])];

pub fn check(sh: &Shell) -> Result<()> {
    // In one command, each keeps the processors busy while the other waits for its `core`.
    let clippy = cross::cargo(sh, "clippy", "x86_64-pc-windows-gnu", "std,panic_abort")?
        .args(["--target", "aarch64-apple-darwin"])
        // In a folder of its own, it can run beside the other parts.
        .env("CARGO_TARGET_DIR", folders::target().join("platforms"));
    Ok(clippy.args(["--workspace", "--all-targets", "--all-features"]).args(DENY).run()?)
}
