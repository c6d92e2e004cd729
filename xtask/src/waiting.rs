//! Waiting on other programs.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// Long enough for the slowest machine. Only a failure waits it out.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Tries until `attempt` returns something. `what` is what is being waited for.
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt()? {
            return Ok(found);
        }
        ensure!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> Result<bool>) -> Result<()> {
    wait_for(what, || Ok(is_so()?.then_some(())))
}
