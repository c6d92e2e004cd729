//! The wait before play begins or resumes, in which the field and the queue can be read.

use std::time::Duration;

use crate::sound::Sound;
use crate::view::{COUNT, count};

/// The number that it counts down from.
const FIRST: u32 = 3;

/// What is left of a countdown; `None` once play has begun.
#[derive(Clone, Copy, Default)]
pub(super) struct Countdown(Option<Duration>);

impl Countdown {
    /// One that is not shown ends at the next tick, so the keys that are down still take effect.
    pub(super) fn new(is_shown: bool) -> Self {
        Self(Some(if is_shown { FIRST * COUNT } else { Duration::ZERO }))
    }

    /// That of an online round, in which each number lasts twice as long.
    pub(super) fn online(left: Option<Duration>) -> Self {
        Self(left.map(|left| (left / 2).min(FIRST * COUNT)))
    }

    pub(super) fn left(self) -> Option<Duration> {
        self.0.filter(|left| !left.is_zero())
    }

    /// How long until it shows another number, or ends.
    pub(super) fn until_deadline(self) -> Option<Duration> {
        self.0.map(|left| left - count(left).saturating_sub(1) * COUNT)
    }

    /// Uses up as much of `time` as it needs, and returns whether that has ended it.
    pub(super) fn take_from(&mut self, time: &mut Duration) -> bool {
        let Some(left) = self.0 else { return false };
        self.0 = (left > *time).then(|| left - *time);
        *time = time.saturating_sub(left);
        self.0.is_none()
    }

    /// What is heard as it comes to this from `before`.
    pub(super) fn sound_after(self, before: Self) -> Option<Sound> {
        match [before, self].map(|countdown| countdown.left().map(count)) {
            [Some(_), None] => Some(Sound::Turn),
            [before, now] => (before != now).then_some(Sound::Move),
        }
    }
}
