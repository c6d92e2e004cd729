#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod choice;
mod controls;
mod handheld;
mod hardware;
mod keypad;
mod painter;
mod panel;
mod picture;
mod play;
mod rom;
mod sound;
mod storage;
mod strip;

pub use choice::PRESETS;
pub use handheld::Handheld;
pub use hardware::Hardware;
pub use keypad::{Keypad, Keys};
pub use painter::{Painter, Span};
pub use panel::{Bus, Controller, NoAnswer, Panel};
pub use picture::{Picture, TooTall};
pub use rom::{InMemory, ROM, Rom};
pub use sound::Tone;
pub use storage::STORED_BYTES;

/// The width of the display in pixels.
pub const WIDTH: u8 = 128;
/// The height of the display in pixels.
pub const HEIGHT: u8 = 64;
