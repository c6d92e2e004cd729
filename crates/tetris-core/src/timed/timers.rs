//! Gravity, lock delay and key repeat.
//!
//! Each is a countdown. Anything instant is a countdown of zero, so one loop, [`TimedGame::run`],
//! does everything that a game does by itself, one cell at a time.

use core::hint::select_unpredictable;

use super::TimedGame;
use super::listener::Listener;
use crate::game::Step;
use crate::rules::tables::Tables;
use crate::rules::{Locking, SoftDropSpeed, SoftDropStyle};
use crate::{ColourLayer, Direction, DropOutcome, Event, Lock, Mode, RuleSource, Span};

/// The time left, in the units of [`Span`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Timer(u32);

impl Timer {
    pub(super) const OFF: Self = Self(u32::MAX);
    const DUE: Self = Self(0);

    pub(super) const fn after(span: Span) -> Self {
        Self(span.0)
    }

    /// The time left, rounded up.
    pub(super) const fn whole_millis(self) -> u16 {
        (self.0.saturating_add(0xFFFF) >> 16) as u16
    }

    #[cfg_attr(target_arch = "avr", inline(never))]
    fn pass(&mut self, ticks: u32) {
        if *self != Self::OFF {
            self.0 -= ticks;
        }
    }
}

impl<R: RuleSource, C: ColourLayer> TimedGame<R, C> {
    #[cfg_attr(target_arch = "avr", inline(never))]
    pub(super) fn earliest(&self) -> Timer {
        self.lock.min(self.fall).min(self.repeat)
    }

    /// Takes `ticks` off each timer that is on. None may have less left.
    #[inline(always)]
    pub(super) fn count_down(&mut self, ticks: u32) {
        self.lock.pass(ticks);
        self.fall.pass(ticks);
        self.repeat.pass(ticks);
    }

    /// Lets `ticks` pass, and fires each timer that comes due in them or at their very end.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub(super) fn run(&mut self, mut ticks: u32, on_event: &mut (impl Listener + ?Sized)) {
        while !self.game.is_over() {
            let passed = self.earliest().0.min(ticks);
            ticks -= passed;
            self.count_down(passed);
            if self.lock == Timer::DUE {
                self.on_lock_delay(on_event);
            } else if self.fall == Timer::DUE {
                self.step(on_event);
            } else if self.repeat == Timer::DUE {
                self.on_repeat(on_event);
            } else {
                return;
            }
            self.schedule(on_event);
        }
    }

    /// Catches up with a change from outside.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn settle(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        if !(R::FAST && self.schedule_in_the_open()) {
            self.schedule(on_event);
        }
        if !R::FAST || self.earliest() == Timer::DUE {
            self.run(0, on_event);
        }
    }

    /// The shortcut for a piece with air between it and the whole stack, which neither the lock delay
    /// nor a charged repeat concerns. False, with nothing done, for any other.
    #[inline(always)]
    fn schedule_in_the_open(&mut self) -> bool {
        let Some(row) = self.game.piece_row() else { return false };
        let is_charged = (self.repeat == Timer::OFF) & self.sliding.is_some();
        if row <= self.game.board().stack_height()
            || self.lock != Timer::OFF
            || self.overdue
            || is_charged
        {
            return false;
        }
        if let Locking::Delay { resets, .. } = rule!(self.game.source(), spec.locking) {
            self.resets_left = select_unpredictable(row < self.lowest, resets, self.resets_left);
            self.lowest = self.lowest.min(row);
        }
        if self.fall == Timer::OFF {
            self.fall = Timer::after(self.row_time(false));
        }
        true
    }

    /// Starts and stops timers to suit where the piece now is.
    fn schedule(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        let Some(row) = self.game.piece_row() else { return };
        if self.repeat == Timer::OFF && self.sliding.is_some_and(|side| self.game.can_shift(side)) {
            self.repeat = Timer::DUE;
        }
        let grounded = self.game.is_grounded();
        if let Locking::Delay { delay, resets } = rule!(self.game.source(), spec.locking) {
            if row < self.lowest {
                (self.lowest, self.resets_left, self.overdue) = (row, resets, false);
                self.lock = Timer::OFF;
            }
            if grounded {
                self.fall = Timer::OFF;
                if self.overdue {
                    self.lock = Timer::DUE;
                } else if self.lock == Timer::OFF {
                    self.lock = Timer::after(delay);
                    on_event(Event::Dropped(DropOutcome::Landed));
                }
                return;
            }
            // With no resets left the delay runs on in the air, or hopping would stall for ever.
            if self.resets_left > 0 {
                self.lock = Timer::OFF;
            }
        }
        if self.fall == Timer::OFF {
            self.fall = Timer::after(self.row_time(grounded));
        }
    }

    fn row_time(&self, grounded: bool) -> Span {
        let rules = self.game.source();
        let levels = self.game.level() - u16::from(rule!(rules, spec.levels.first));
        let score = if self.game.mode() == Mode::Zen { 0 } else { self.game.score() };
        let gravity = Tables(rules).row_time(levels, score);
        let time = match rule!(rules, spec.handling.soft_drop_speed) {
            _ if !self.soft_dropping => gravity,
            SoftDropSpeed::Factor(factor) => Span(gravity.0 / u32::from(factor)),
            SoftDropSpeed::Every(time) => time.min(gravity),
        };
        // A step that locks is never instant: a whole game could otherwise pass in no time.
        const SHORTEST: Span = Span::from_millis(1);
        if grounded && time < SHORTEST { gravity.max(SHORTEST) } else { time }
    }

    /// Steps the piece down, or brings on the next one at the end of an entry delay.
    pub(super) fn step(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.fall = Timer::OFF;
        if self.game.piece_row().is_none() {
            self.game.spawn_next();
            return self.begin_piece(on_event);
        }
        let points =
            if self.soft_dropping { rule!(self.game.source(), spec.scoring.soft_drop) } else { 0 };
        match self.game.step(points) {
            Step::Fell => on_event(Event::Dropped(DropOutcome::Fell)),
            Step::Landed => on_event(Event::Dropped(DropOutcome::Landed)),
            Step::MustLock => self.lock_piece(false, on_event),
        }
    }

    fn on_lock_delay(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        if self.overdue || self.game.is_grounded() {
            self.lock_piece(false, on_event);
        } else {
            (self.overdue, self.lock) = (true, Timer::OFF);
        }
    }

    fn on_repeat(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.repeat = Timer::OFF;
        if let Some(direction) = self.sliding
            && self.shift(direction, on_event)
        {
            self.repeat = Timer::after(rule!(self.game.source(), spec.handling.repeat_rate));
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn shift(
        &mut self,
        direction: Direction,
        on_event: &mut (impl Listener + ?Sized),
    ) -> bool {
        let moved = self.game.shift(direction);
        if moved {
            self.restart_lock_delay(false);
            on_event(Event::Shifted(direction));
        }
        moved
    }

    /// After a move or turn. Those on the ground use up a reset, and so do upward kicks.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn restart_lock_delay(&mut self, lifted: bool) {
        let Locking::Delay { delay, .. } = rule!(self.game.source(), spec.locking) else { return };
        if self.overdue {
            if lifted {
                self.lock = Timer::DUE;
            }
        } else if self.resets_left > 0 {
            if lifted || self.lock != Timer::OFF {
                self.resets_left -= 1;
                self.lock = Timer::after(delay);
            }
        } else if lifted && self.lock == Timer::OFF {
            self.lock = Timer::after(delay);
        }
    }

    pub(super) fn lock_piece(&mut self, hard_drop: bool, on_event: &mut (impl Listener + ?Sized)) {
        let Some(lock) = self.game.lock(hard_drop) else { return };
        if !matches!(rule!(self.game.source(), spec.handling.soft_drop_style), SoftDropStyle::Held)
        {
            self.soft_dropping = false;
        }
        self.forget_piece();
        match self.entry_delay(&lock) {
            Span::ZERO => self.game.spawn_next(),
            delay => self.fall = Timer::after(delay),
        }
        on_event(Event::Dropped(self.game.outcome(lock)));
    }

    /// After a piece has started other than by a lock, which reports a blocked start itself.
    pub(super) fn begin_piece(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.forget_piece();
        if self.game.is_over() {
            on_event(Event::Dropped(DropOutcome::GameOver(None)));
        }
    }

    fn forget_piece(&mut self) {
        (self.lock, self.fall, self.lowest) = (Timer::OFF, Timer::OFF, u8::MAX);
    }

    fn entry_delay(&self, lock: &Lock) -> Span {
        let rules = self.game.source();
        let mut delay = rule!(rules, spec.delays.entry);
        let step = rule!(rules, spec.delays.entry_step);
        if step != Span::ZERO {
            for _ in 0..((lock.piece.y + 2) / 4).min(4) {
                delay = delay.plus(step);
            }
        }
        if lock.lines > 0 { delay.plus(rule!(rules, spec.delays.clear)) } else { delay }
    }
}
