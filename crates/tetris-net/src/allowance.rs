//! A limit on how fast something may be done, with room for a burst.

use std::time::Duration;

/// So much may be spent at once, and it comes back at a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The time in which one unit comes back.
    each: Duration,
    burst: Duration,
    /// When all that has been spent will be back.
    whole_at: Duration,
}

impl Allowance {
    /// So many `units` in each `period`, and a `burst` of them at once.
    pub fn new(units: usize, period: Duration, burst: usize) -> Self {
        let each = period / units as u32;
        Self { each, burst: each * burst as u32, whole_at: Duration::ZERO }
    }

    /// Spends so many `units` if they are there, and returns whether they were.
    pub fn spend(&mut self, units: usize, now: Duration) -> bool {
        let whole_at = self.whole_at.max(now) + self.each * units as u32;
        let can = whole_at <= now + self.burst;
        self.whole_at = if can { whole_at } else { self.whole_at };
        can
    }

    /// Whether nothing is left.
    pub fn is_spent(mut self, now: Duration) -> bool {
        !self.spend(1, now)
    }

    /// Whether it is as new.
    pub fn is_whole(self, now: Duration) -> bool {
        now >= self.whole_at
    }
}
