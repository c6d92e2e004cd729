//! What is due at a time on the game's clock, whatever the piece does: the end of a time limit,
//! survival's next row, and garbage becoming able to rise.

use super::{Listener, TimedGame};
use crate::{ColourLayer, DropOutcome, Ending, Event, Garbage, Millis, Mode, RuleSource};

/// An attack that cannot rise yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Arrival {
    pub(super) ready_at: Millis,
    pub(super) rows: u16,
}

impl<R: RuleSource, C: ColourLayer> TimedGame<R, C> {
    /// Of the [rows that wait](crate::Game::garbage_waiting), those that have waited out the rules'
    /// [delay](crate::rules::Attack::delay) and can rise.
    pub fn garbage_ready(&self) -> u16 {
        self.game.garbage_waiting().saturating_sub(self.garbage_on_its_way())
    }

    /// The rows that arrived too lately to rise. Cancelling takes the oldest rows first, so it need
    /// not be counted here: whatever waits beyond this many is ready.
    #[inline]
    pub(super) fn garbage_on_its_way(&self) -> u16 {
        let arrivals = self.extra.get().map_or(&[][..], |extra| &extra.arrivals);
        let late = arrivals.iter().filter(|arrival| arrival.ready_at > self.now);
        late.fold(0, |rows, arrival| arrival.rows.saturating_add(rows))
    }

    pub(super) fn on_garbage(&mut self, garbage: Garbage) {
        let before = self.game.garbage_waiting();
        self.game.receive_garbage(garbage);
        let delay = rule!(self.game.source(), index.garbage_delay).millis_rounded_up();
        let mut arrival = Arrival {
            ready_at: Millis(self.now.0.saturating_add(delay.into())),
            rows: self.game.garbage_waiting() - before,
        };
        if let Some(extra) = self.extra.get_mut().filter(|_| delay > 0 && arrival.rows > 0) {
            // One too many takes the one before along, which then waits longer.
            if extra.arrivals.is_full() {
                let before = extra.arrivals.pop().map_or(0, |before| before.rows);
                arrival.rows = arrival.rows.saturating_add(before);
            }
            let _ = extra.arrivals.push(arrival);
            self.set_alarm();
        }
    }

    /// When the next of them is due.
    #[inline(always)]
    pub(super) fn alarm(&self) -> Option<Millis> {
        self.extra.get()?.alarm
    }

    /// Does what is due at the alarm.
    pub(super) fn on_alarm(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        if self.game.is_over() {
            return self.set_alarm();
        }
        if self.game.mode().time_limit() == Some(self.now) {
            self.game.end(Ending::TimeUp);
        } else if self.extra.get().is_some_and(|extra| extra.next_row == Some(self.now)) {
            if self.game.raise_under_piece() {
                self.lowest = self.lowest.saturating_add(1);
            }
            self.await_row();
            on_event(Event::Rose);
            if !self.game.is_over() {
                self.set_alarm();
                return self.settle(on_event);
            }
        }
        self.set_alarm();
        if self.game.is_over() {
            on_event(Event::Dropped(DropOutcome::GameOver(None)));
        }
    }

    /// In survival, starts the wait for the next row.
    pub(super) fn await_row(&mut self) {
        if let Some(extra) = self.extra.get_mut().filter(|_| self.game.mode() == Mode::Survival) {
            let wait = Mode::survival_wait(self.game.rows_raised());
            extra.next_row = self.now.0.checked_add(wait.0).map(Millis);
        }
    }

    pub(super) fn set_alarm(&mut self) {
        let (now, limit) = (self.now, self.game.mode().time_limit());
        let Some(extra) = self.extra.get_mut().filter(|extra| !extra.is_untimed) else { return };
        extra.arrivals.retain(|arrival| arrival.ready_at > now);
        let garbage = extra.arrivals.first().map(|arrival| arrival.ready_at);
        let times = [limit, extra.next_row, garbage].into_iter().flatten();
        extra.alarm = times.filter(|&time| time > now).min();
    }
}
