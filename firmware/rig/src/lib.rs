//! Runs the real firmware images in simavr and QEMU, for people and for tests.
//!
//! It sees a board as its owner does: buttons in; pixels, serial bytes and pin levels out.

pub mod live;
pub mod player;
pub mod qemu;
#[cfg(feature = "simavr")]
pub mod uno;

use anyhow::Result;
use tetris_oled_sim::Device;

/// A board in an emulator.
pub trait Emulated: Device {
    /// All that it has printed on its serial port since it was last reset.
    fn serial(&mut self) -> Result<String>;

    /// Starts it afresh. What it has stored stays.
    fn reset(&mut self) -> Result<()>;
}

/// The replay of the last game in what a board has `printed`, up to its last whole line.
pub fn last_replay(printed: &str) -> Option<&str> {
    let replay = &printed[printed.rfind("tetris-replay")?..];
    Some(&replay[..=replay.rfind('\n')?])
}
