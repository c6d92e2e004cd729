//! What each button does.

use super::TimedGame;
use super::listener::{Listener, listening};
use super::timers::Timer;
use crate::rules::{Locking, SoftDropStyle};
use crate::{Button, ColourLayer, Direction, Event, Input, RuleSource, Turn};

impl<R: RuleSource, C: ColourLayer> TimedGame<R, C> {
    /// Presses a button now. One that is already down is ignored, so a keyboard's own auto-repeat
    /// does no harm.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn press(&mut self, button: Button, mut on_event: impl FnMut(Event)) {
        listening!(R, on_event, self.on_press(button, on_event));
    }

    /// Releases a button now. One that is already up is ignored.
    #[inline]
    pub fn release(&mut self, button: Button, mut on_event: impl FnMut(Event)) {
        listening!(R, on_event, self.on_release(button, on_event));
    }

    /// Applies any kind of input now.
    pub fn apply(&mut self, input: Input, mut on_event: impl FnMut(Event)) {
        listening!(R, on_event, self.on_input(input, on_event));
    }

    /// Whether a button is down.
    pub const fn is_pressed(&self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }

    fn on_input(&mut self, input: Input, on_event: &mut (impl Listener + ?Sized)) {
        match input {
            Input::Press(button) => self.on_press(button, on_event),
            Input::Release(button) => self.on_release(button, on_event),
            Input::Tap(button) => {
                self.on_press(button, on_event);
                self.on_release(button, on_event);
            }
            Input::Step if self.game.piece_row().is_some() => {
                self.step(on_event);
                self.settle(on_event);
            }
            Input::Step => {}
            Input::Garbage(garbage) => self.game.receive_garbage(garbage),
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn on_press(&mut self, button: Button, on_event: &mut (impl Listener + ?Sized)) {
        if self.is_pressed(button) || self.game.is_over() {
            return;
        }
        self.pressed |= button.bit();
        match button {
            Button::Left | Button::Right => {
                let direction =
                    if button == Button::Left { Direction::Left } else { Direction::Right };
                self.slide(Some(direction));
                self.shift(direction, on_event);
            }
            Button::SoftDrop => self.start_soft_drop(on_event),
            Button::HardDrop if rule!(self.game.source(), spec.hard_drop) => {
                self.lock_piece(true, on_event);
            }
            Button::HardDrop => {}
            Button::RotateCw => self.rotate(Turn::Clockwise, on_event),
            Button::RotateCcw => self.rotate(Turn::CounterClockwise, on_event),
            Button::Rotate180 => self.rotate(Turn::Half, on_event),
            Button::Hold => {
                if self.game.hold() {
                    on_event(Event::Held);
                    self.begin_piece(on_event);
                }
            }
        }
        self.settle(on_event);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn on_release(&mut self, button: Button, on_event: &mut (impl Listener + ?Sized)) {
        if !self.is_pressed(button) || self.game.is_over() {
            return;
        }
        self.pressed &= !button.bit();
        match (button, self.sliding) {
            (Button::Left, Some(Direction::Left)) => {
                self.slide(self.is_pressed(Button::Right).then_some(Direction::Right));
            }
            (Button::Right, Some(Direction::Right)) => {
                self.slide(self.is_pressed(Button::Left).then_some(Direction::Left));
            }
            (Button::SoftDrop, _) if self.soft_dropping => self.stop_soft_drop(),
            _ => return,
        }
        // Only stopping a repeat leaves nothing to catch up with.
        if !(R::FAST && self.sliding.is_none() && button != Button::SoftDrop) {
            self.settle(on_event);
        }
    }

    #[cfg_attr(target_arch = "avr", inline(never))]
    fn slide(&mut self, direction: Option<Direction>) {
        self.sliding = direction;
        self.repeat = match direction {
            Some(_) => Timer::after(rule!(self.game.source(), spec.handling.repeat_delay)),
            None => Timer::OFF,
        };
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn rotate(&mut self, turn: Turn, on_event: &mut (impl Listener + ?Sized)) {
        if let Some(lifted) = self.game.turn(turn) {
            self.restart_lock_delay(lifted);
            on_event(Event::Turned(turn));
        }
    }

    fn start_soft_drop(&mut self, on_event: &mut (impl Listener + ?Sized)) {
        self.soft_dropping = true;
        let has_lock_delay =
            matches!(rule!(self.game.source(), spec.locking), Locking::Delay { .. });
        if self.game.piece_row().is_some() && !(has_lock_delay && self.game.is_grounded()) {
            self.step(on_event);
        }
    }

    fn stop_soft_drop(&mut self) {
        if !matches!(
            rule!(self.game.source(), spec.handling.soft_drop_style),
            SoftDropStyle::Latched
        ) {
            self.soft_dropping = false;
            if self.game.piece_row().is_some() {
                self.fall = Timer::OFF;
            }
        }
    }
}
