//! The server's time, as a client can best tell it.

use std::time::Duration;

/// The most that is added for the way here. Less is safe, and more could make an honest clock lead.
const LONGEST_WAY: Duration = Duration::from_millis(250);

/// Once set it moves only as far as a message proves it wrong, so play does not feel the jitter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ServerClock {
    /// The server's time less ours, in µs.
    offset: i128,
    /// The least that it can be by the latest message, and when that was read.
    least: Option<(i128, Duration)>,
}

impl ServerClock {
    /// From an answer given at `time` ms on the server, to a question of `asked`.
    pub(super) fn new(time: u64, asked: Duration, now: Duration) -> Self {
        let way = (now.saturating_sub(asked) / 2).min(LONGEST_WAY);
        Self { offset: offset(time, now) + way.as_micros() as i128, least: None }
    }

    /// The server's time is at least what it was when it spoke. It takes two readings to move the
    /// clock on, since a program that is held up between taking `now` and reading has one wrong.
    pub(super) fn hear(&mut self, time: u64, now: Duration) {
        let least = offset(time, now);
        if let Some((before, _)) = self.least.replace((least, now)).filter(|&(_, then)| then < now)
        {
            self.offset = self.offset.max(least.min(before));
        }
    }

    /// And when it was `asked`, it was at most what it answered.
    pub(super) fn hear_answer(&mut self, time: u64, asked: Duration, now: Duration) {
        self.offset = self.offset.min(offset(time.saturating_add(1), asked));
        self.hear(time, now);
    }

    /// How long it is since `time` ms on the server, or else how long until then.
    pub(super) fn since(self, time: u64, now: Duration) -> Result<Duration, Duration> {
        let micros = self.offset - offset(time, now);
        let span = Duration::from_micros(micros.unsigned_abs().try_into().unwrap_or(u64::MAX));
        if micros >= 0 { Ok(span) } else { Err(span) }
    }
}

fn offset(time: u64, now: Duration) -> i128 {
    i128::from(time) * 1000 - now.as_micros() as i128
}
