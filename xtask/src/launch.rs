//! Hands the terminal over to one of the workspace's programs.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};

/// Runs a package optimised, in the folder that the user is in, and exits with its status.
pub fn cargo_run(package: &str, features: &[&str], args: &[OsString]) -> Result<()> {
    let status = Command::new("cargo")
        .args(["run", "--release", "--package", package, "--manifest-path"])
        .arg(crate::root().join("Cargo.toml"))
        .args(features.iter().flat_map(|feature| ["--features", feature]))
        .arg("--")
        .args(args)
        .status()
        .context("cannot start cargo")?;
    std::process::exit(status.code().unwrap_or(1))
}
