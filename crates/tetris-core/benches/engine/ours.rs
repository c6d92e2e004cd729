//! Our two layers, under the `modern` preset as it is.

use tetris_core::{Button, Direction, Game, Millis, Preset, TimedGame, Turn};

use crate::script::{Engine, GAP, Tap};

pub const NAME: &str = "tetris-core";

pub struct Timed(pub TimedGame);

impl Engine for Timed {
    fn start(seed: u64) -> Self {
        Self(TimedGame::new(Untimed::start(seed).0))
    }

    #[inline(always)]
    fn tap(&mut self, tap: Tap) {
        let button = match tap {
            Tap::Turn => Button::RotateCw,
            Tap::Left => Button::Left,
            Tap::Right => Button::Right,
            Tap::Drop => Button::HardDrop,
        };
        self.0.advance(Millis(GAP), |_| {});
        self.0.press(button, |_| {});
        self.0.advance(Millis(GAP), |_| {});
        self.0.release(button, |_| {});
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn pieces(&self) -> u32 {
        self.0.pieces()
    }
}

pub struct Untimed(Game);

impl Engine for Untimed {
    fn start(seed: u64) -> Self {
        // The rules are a run-time choice, as they are in a program with a menu.
        Self(Game::new(std::hint::black_box(Preset::Modern), seed))
    }

    #[inline(always)]
    fn tap(&mut self, tap: Tap) {
        match tap {
            Tap::Turn => _ = self.0.rotate(Turn::Clockwise),
            Tap::Left => _ = self.0.shift(Direction::Left),
            Tap::Right => _ = self.0.shift(Direction::Right),
            Tap::Drop => _ = self.0.hard_drop(),
        }
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn pieces(&self) -> u32 {
        self.0.pieces()
    }
}
