//! Tells a key that is kept held from one that was only hit, with or without releases.

use std::time::Duration;

use super::key::{Key, Stroke};

/// How long it must be held.
const HOLD: Duration = Duration::from_millis(600);
/// Without releases a held key comes as a run of taps, and no keyboard's usual repeat is this slow.
const LONGEST_GAP: Duration = Duration::from_millis(200);
/// How often the progress is shown afresh.
const FRAME: Duration = Duration::from_millis(30);

/// The hold of one key, or with `None` of a button on the screen.
#[derive(Clone, Copy, Default)]
pub(crate) struct LongPress(Option<Hold>);

#[derive(Clone, Copy)]
struct Hold {
    key: Option<Key>,
    since: Duration,
    /// Its last tap, if it is not known to be down.
    tapped: Option<Duration>,
    /// Whether it has done its work, so that the rest of its taps do none.
    is_spent: bool,
}

impl LongPress {
    /// Notes a press or a tap. Returns whether that is news, rather than the same hold going on.
    pub(crate) fn press(&mut self, key: Option<Key>, stroke: Stroke, now: Duration) -> bool {
        let tapped = (stroke == Stroke::Tap).then_some(now);
        match &mut self.0 {
            Some(hold) if hold.key == key && hold.tapped.and(tapped).is_some() => {
                hold.tapped = tapped;
                false
            }
            hold => {
                *hold = Some(Hold { key, since: now, tapped, is_spent: false });
                true
            }
        }
    }

    pub(crate) fn release(&mut self, key: Option<Key>) {
        self.0.take_if(|hold| hold.key == key);
    }

    /// Notes that another key was pressed, which ends a keyboard's repeat.
    pub(crate) fn interrupt(&mut self) {
        self.0.take_if(|hold| hold.tapped.is_some());
    }

    pub(crate) const fn spend(&mut self) {
        if let Some(hold) = &mut self.0 {
            hold.is_spent = true;
        }
    }

    /// Lets time pass until `now`, and returns whether it has been held for long enough.
    pub(crate) fn is_done(&mut self, now: Duration) -> bool {
        self.0.take_if(|hold| hold.tapped.is_some_and(|last| now >= last + LONGEST_GAP));
        self.progress(now) == Some(1.0)
    }

    /// The share of the time that has passed, up to 1.
    pub(crate) fn progress(self, now: Duration) -> Option<f32> {
        let hold = self.0.filter(|hold| !hold.is_spent)?;
        let held = hold.tapped.unwrap_or(now) - hold.since;
        Some(held.min(HOLD).div_duration_f32(HOLD))
    }

    /// When its progress next changes, if no stroke comes first.
    pub(crate) fn deadline(self, now: Duration) -> Option<Duration> {
        let hold = self.0.filter(|hold| !hold.is_spent)?;
        Some(hold.tapped.map_or((now + FRAME).min(hold.since + HOLD), |last| last + LONGEST_GAP))
    }
}
