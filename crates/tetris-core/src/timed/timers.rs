//! Gravity, lock delay and key repeat.
//!
//! Each is a countdown. Anything instant is a countdown of zero, so one loop, [`TimedGame::run`],
//! does everything that a game does by itself, one cell at a time.

use super::{Listener, TimedGame};
use crate::game::Step;
use crate::rules::{Locking, Progress, SoftDropSpeed, SoftDropStyle, Tables};
use crate::time::Timer;
use crate::{ColourLayer, Direction, DropOutcome, Event, Lock, Millis, Mode, RuleSource, Span};

/// A piece lasts at least this long without input: a whole game could otherwise pass in no time.
const SHORTEST: Span = Span::from_millis(1);

impl<R: RuleSource, C: ColourLayer> TimedGame<R, C> {
    /// Lets `time` pass, and fires each timer that comes due in it or at its very end.
    #[inline(never)]
    pub(super) fn run(&mut self, mut time: Span, on_event: &mut (impl Listener + ?Sized)) {
        while !self.game.is_over() {
            let passed = self.timers.earliest().min(time);
            time.0 -= passed.0;
            self.timers.pass(passed);
            match self.timers.due() {
                Some(Timer::Lock) => self.on_lock_delay(on_event),
                Some(Timer::Fall) => self.step(on_event),
                Some(Timer::Repeat) => self.on_repeat(on_event),
                None => return,
            }
            self.schedule(on_event);
        }
    }

    /// Catches up with a change from outside.
    #[inline]
    pub(super) fn settle(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.schedule(on_event);
        if self.timers.due().is_some() {
            self.run(Span::ZERO, on_event);
        }
    }

    /// Starts and stops timers to suit where the piece now is.
    #[inline]
    fn schedule(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        let Some(row) = self.game.piece_row() else {
            if self.game.is_starved() && !self.timers.is_running(Timer::Fall) {
                self.idle();
            }
            return;
        };
        if !self.timers.is_running(Timer::Repeat)
            && self.sliding.is_some_and(|side| self.game.can_shift(side.direction()))
        {
            self.timers.start(Timer::Repeat, Span::ZERO);
        }
        let grounded = self.game.is_grounded();
        if let Locking::Delay { delay, resets } = rule!(self.game.source(), spec.locking) {
            if row < self.lowest {
                (self.lowest, self.resets_left, self.overdue) = (row, resets, false);
                self.timers.stop(Timer::Lock);
            }
            if grounded {
                self.timers.stop(Timer::Fall);
                if self.overdue
                    || self.soft_dropping && rule!(self.game.source(), spec.soft_drop_locks)
                {
                    self.timers.start(Timer::Lock, Span::ZERO);
                } else if !self.timers.is_running(Timer::Lock) {
                    self.timers.start(Timer::Lock, delay);
                    on_event(Event::Dropped(DropOutcome::Landed));
                }
                return;
            }
            // With no resets left the delay runs on in the air, or hopping would stall for ever.
            if self.resets_left > 0 {
                self.timers.stop(Timer::Lock);
            }
        }
        if !self.timers.is_running(Timer::Fall) {
            self.timers.start(Timer::Fall, self.row_time(grounded));
        }
    }

    /// The time that gravity takes for a row at present. Zero is instant.
    #[inline(always)]
    pub fn gravity(&self) -> Span {
        let rules = self.game.source();
        let levels = self.game.level() - u16::from(rule!(rules, spec.levels.first));
        let is_zen = self.game.mode() == Mode::Zen;
        Tables(rules).row_time(Progress {
            levels,
            score: if is_zen { 0 } else { self.game.score() },
            time: if is_zen { Millis(0) } else { self.now },
        })
    }

    fn row_time(&self, grounded: bool) -> Span {
        let gravity = self.gravity();
        let time = match rule!(self.game.source(), spec.handling.soft_drop_speed) {
            _ if !self.soft_dropping => gravity,
            SoftDropSpeed::Factor(factor) => Span(gravity.0 / u32::from(factor)),
            SoftDropSpeed::Every(time) => time.min(gravity),
        };
        if grounded && time < SHORTEST { gravity.max(SHORTEST) } else { time }
    }

    /// Steps the piece down, or brings on the next one at the end of an entry delay.
    pub(super) fn step(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.timers.stop(Timer::Fall);
        if self.game.piece_row().is_none() {
            self.game.spawn_after_lock(self.initial_turn());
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
            self.overdue = true;
            self.timers.stop(Timer::Lock);
        }
    }

    fn on_repeat(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.timers.stop(Timer::Repeat);
        if let Some(side) = self.sliding
            && self.shift(side.direction(), on_event)
        {
            self.timers.start(Timer::Repeat, rule!(self.game.source(), spec.handling.repeat_rate));
        }
    }

    #[inline]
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
    #[inline]
    pub(super) fn restart_lock_delay(&mut self, lifted: bool) {
        let Locking::Delay { delay, .. } = rule!(self.game.source(), spec.locking) else { return };
        if self.overdue {
            if lifted {
                self.timers.start(Timer::Lock, Span::ZERO);
            }
        } else if self.resets_left > 0 {
            if lifted || self.timers.is_running(Timer::Lock) {
                self.resets_left -= 1;
                self.timers.start(Timer::Lock, delay);
            }
        } else if lifted && !self.timers.is_running(Timer::Lock) {
            self.timers.start(Timer::Lock, delay);
        }
    }

    pub(super) fn lock_piece(&mut self, hard_drop: bool, on_event: &mut (impl Listener + ?Sized)) {
        self.count_soft_frames();
        let Some(lock) = self.game.lock(hard_drop, self.garbage_on_its_way()) else { return };
        if let Some(extra) = self.extra.get_mut().filter(|_| self.game.mode() == Mode::Master) {
            extra.course.follow(self.game.level(), self.game.score(), self.now);
        }
        if !self.soft_drop_carries_on() {
            self.soft_dropping = false;
        }
        self.forget_piece();
        match self.entry_delay(&lock) {
            Span::ZERO => self.game.spawn_after_lock(self.initial_turn()),
            delay => self.timers.start(Timer::Fall, delay),
        }
        on_event(Event::Dropped(self.game.outcome(lock)));
        self.meet_held_buttons(on_event);
    }

    /// To the next piece. One that locks needs a wait between pieces for that.
    #[inline(always)]
    fn soft_drop_carries_on(&self) -> bool {
        let rules = self.game.source();
        matches!(rule!(rules, spec.handling.soft_drop_style), SoftDropStyle::Held)
            && (!rule!(rules, spec.soft_drop_locks) || rule!(rules, spec.delays.entry) >= SHORTEST)
    }

    /// After a piece has started other than by a lock, which reports a blocked start itself.
    pub(super) fn begin_piece(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.forget_piece();
        if self.game.is_over() {
            on_event(Event::Dropped(DropOutcome::GameOver(None)));
        }
        self.meet_held_buttons(on_event);
    }

    fn forget_piece(&mut self) {
        self.timers.stop(Timer::Lock);
        self.timers.stop(Timer::Fall);
        self.lowest = u8::MAX;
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
        if lock.lines() > 0 { delay.plus(rule!(rules, spec.delays.clear)) } else { delay }
    }
}
