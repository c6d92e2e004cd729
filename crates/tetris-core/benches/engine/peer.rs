//! `falling-tetromino-engine`, set up like `modern` and at its fastest: with no delays, no
//! notifications, and its generator and rotation system chosen at compile time.

use std::time::Duration;

use falling_tetromino_engine::prelude_base::{Button, Input, StockGen, SuperRot, Tetromino};
use falling_tetromino_engine::prelude_generic::Game;

use crate::script::{Engine, GAP, Tap};

pub const NAME: &str = "falling-tetromino-engine";

pub struct Timed {
    pub game: Game<StockGen, SuperRot, Tetromino>,
    now: Duration,
}

impl Engine for Timed {
    fn start(seed: u64) -> Self {
        let game = Game::builder()
            .seed(seed)
            .generate_piece_preview(5)
            .allow_spawn_manipulation(false)
            .spawn_delay(Duration::ZERO)
            .line_clear_duration(Duration::ZERO)
            .send_notifications(false)
            .build();
        Self { game, now: Duration::ZERO }
    }

    #[inline(always)]
    fn tap(&mut self, tap: Tap) {
        let button = match tap {
            Tap::Turn => Button::RotateRight,
            Tap::Left => Button::MoveLeft,
            Tap::Right => Button::MoveRight,
            Tap::Drop => Button::DropHard,
        };
        for input in [Input::Activate(button), Input::Deactivate(button)] {
            self.now += Duration::from_millis(GAP.into());
            // It refuses only the release that follows the end of a game.
            let _ = self.game.update(self.now, Some(input));
        }
    }

    fn is_over(&self) -> bool {
        self.game.has_ended()
    }

    fn pieces(&self) -> u32 {
        self.game.state().pieces_locked.iter().sum()
    }
}
