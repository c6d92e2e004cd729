//! What the compiler says of itself.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn version(sh: &Shell) -> Result<String> {
    let line = cmd!(sh, "rustc --version").read()?;
    Ok(line.split(' ').nth(1).context("rustc does not give its version")?.to_owned())
}

/// The target that it builds for unless told.
pub fn host(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").read()?)
}

pub fn sysroot(sh: &Shell) -> Result<PathBuf> {
    Ok(cmd!(sh, "rustc --print sysroot").read()?.into())
}

/// Whether the standard library for `target` is installed, ready built.
pub fn has_target(sh: &Shell, target: &str) -> Result<bool> {
    Ok(sysroot(sh)?.join("lib/rustlib").join(target).join("lib").is_dir())
}
