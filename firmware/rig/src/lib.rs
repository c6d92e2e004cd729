//! Runs the real firmware images in simavr and QEMU, for people and for tests.
//!
//! It sees a board as its owner does: buttons in; pixels, serial bytes and pin levels out.

pub mod player;
pub mod qemu;
#[cfg(feature = "simavr")]
pub mod uno;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tetris_oled_sim::{Device, terminal};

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

/// Lets a person play in the terminal, and then saves the last game that the board printed.
pub fn play_live(board: &mut impl Emulated, save_to: Option<&Path>) -> Result<()> {
    terminal::play(board)?;
    if let (Some(path), Some(replay)) = (save_to, last_replay(&board.serial()?)) {
        std::fs::write(path, replay).with_context(|| format!("cannot write {}", path.display()))?;
        println!("The last game, as the board printed it, is in {}", path.display());
    }
    Ok(())
}

/// Reports how a program ended.
pub fn exit(result: Result<()>) -> ExitCode {
    result.inspect_err(|error| eprintln!("rig: {error:#}")).map_or(ExitCode::FAILURE, |()| 0.into())
}
