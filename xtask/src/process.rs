//! Child processes that xtask does not simply run to their end.

use std::process::{Child, Command};

use anyhow::{Context, Result};

/// A process that is killed when this is dropped.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Hands the terminal over to `command`, and exits with its status.
pub fn hand_over(command: impl Into<Command>) -> Result<()> {
    let mut command = command.into();
    let status = command.status();
    let status =
        status.with_context(|| format!("cannot start {}", command.get_program().display()));
    std::process::exit(status?.code().unwrap_or(1))
}
