//! The parts of the `tetris-oled-sim` program that the emulator rig uses too.
//!
//! This library is internal: it may change with any version.

#![doc(hidden)]

pub mod autoplay;
mod device;
pub mod export;
mod simulated;
pub mod terminal;
#[cfg(feature = "window")]
pub mod window;

pub use device::{Device, Display, blank_display, display_of};
pub use simulated::Simulated;
