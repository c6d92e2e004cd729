//! What the terminal, the window and the GIF writer show.

mod pace;

use anyhow::Result;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Drawable, Size};
use embedded_graphics_simulator::SimulatorDisplay;
pub(crate) use pace::Pace;
use tetris_oled::{HEIGHT, Keys, Picture, Tone, WIDTH};

/// The pixels of a display.
pub type Display = SimulatorDisplay<BinaryColor>;

/// A display with nothing lit.
pub fn blank_display() -> Display {
    Display::new(Size::new(WIDTH.into(), HEIGHT.into()))
}

/// A display that shows `picture`.
pub fn display_of(picture: &Picture) -> Display {
    let mut display = blank_display();
    let Ok(()) = picture.draw(&mut display);
    display
}

/// Something with buttons and a display: the simulated handheld, a replay, or an emulated board.
pub trait Device {
    /// Lets `millis` pass with `keys` down.
    fn run(&mut self, millis: u32, keys: Keys) -> Result<()>;

    /// What the display shows now.
    fn display(&mut self) -> Result<&Display>;

    /// What the buzzer plays now.
    fn tone(&self) -> Option<Tone> {
        None
    }

    /// The keys that work, for a person at a keyboard, in at most 80 columns.
    fn help(&self) -> &'static str {
        "←→ move  ↑ Turn  ↓ Down  Space drop  C hold  Z turn back  P pause  Q quit"
    }

    /// Whether it has buttons for hold and pause. If not, those keys work the main buttons.
    fn has_extra_keys(&self) -> bool {
        true
    }
}
