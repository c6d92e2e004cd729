//! Keeps a device in step with the real clock.

use std::time::{Duration, Instant};

/// Hands out the real time that has passed, in whole milliseconds.
pub(crate) struct Pace(Instant);

impl Pace {
    /// Time beyond this, as after a suspend or in a slow emulator, is not made up.
    const LONGEST: Duration = Duration::from_millis(100);

    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn due(&mut self) -> u32 {
        self.0 += self.0.elapsed().saturating_sub(Self::LONGEST);
        let millis = self.0.elapsed().as_millis() as u32;
        self.0 += Duration::from_millis(millis.into());
        millis
    }
}
