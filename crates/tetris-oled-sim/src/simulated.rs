//! The handheld's own code, on a board that is made of variables.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use embedded_graphics::Drawable;
use tetris_core::{Millis, Preset, RuleSource, TimedGame};
use tetris_oled::{Handheld, Hardware, Keypad, Keys, Painter, STORED_BYTES, Tone};

use crate::{Device, Display, blank_display};

struct Board {
    clock: Millis,
    keypad: Keypad,
    tone: Option<Tone>,
    stored: [u8; STORED_BYTES as usize],
    seed: Option<u32>,
}

impl Hardware for Board {
    fn now(&mut self) -> Millis {
        self.clock
    }

    fn next_keys(&mut self) -> Option<Keys> {
        self.keypad.next_keys()
    }

    fn tone(&mut self, tone: Option<Tone>) {
        self.tone = tone;
    }

    fn load(&mut self, address: u8) -> u8 {
        self.stored[usize::from(address)]
    }

    fn store(&mut self, address: u8, byte: u8) {
        self.stored[usize::from(address)] = byte;
    }

    fn seed(&mut self, timing: u32) -> u32 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(timing) as u32)
    }
}

/// A handheld that has just been switched on for the first time.
pub struct Simulated {
    handheld: Handheld<Board>,
    painter: Painter,
    display: Display,
}

impl Simulated {
    /// Every game is dealt from `seed`, if there is one. `rules` skips to the title screen.
    pub fn new(rules: Option<Preset>, seed: Option<u32>) -> Self {
        let mut keypad = Keypad::new();
        keypad.sample(Keys::NONE);
        let board = Board { clock: Millis(0), keypad, tone: None, stored: [0xFF; _], seed };
        let mut handheld = Handheld::new(board);
        if let Some(rules) = rules {
            handheld.choose(rules);
        }
        Self { handheld, painter: Painter::new(), display: blank_display() }
    }

    /// The game being played, or else the last one.
    pub fn game(&self) -> Option<&TimedGame<impl RuleSource + Clone + use<>>> {
        self.handheld.game()
    }
}

impl Device for Simulated {
    fn run(&mut self, millis: u32, keys: Keys) -> Result<()> {
        for _ in 0..millis {
            let board = self.handheld.hardware_mut();
            board.clock.0 = board.clock.0.wrapping_add(1);
            board.keypad.sample(keys);
            self.handheld.update();
        }
        Ok(())
    }

    fn display(&mut self) -> Result<&Display> {
        self.painter.paint(&self.handheld.picture(), |patch| patch.draw(&mut self.display))?;
        Ok(&self.display)
    }

    fn tone(&self) -> Option<Tone> {
        self.handheld.hardware().tone
    }
}
