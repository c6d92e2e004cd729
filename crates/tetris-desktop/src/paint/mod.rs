//! Turns shapes, tiles and text into triangles over one texture. It needs no window.

mod atlas;
mod canvas;
mod masks;
mod text;
mod tiles;

pub(crate) use atlas::ATLAS_SIZE;
pub(crate) use canvas::{BATCH_QUADS, Canvas, fade, mix};
pub(crate) use masks::Icon;
pub(crate) use text::{Face, Style};
pub use tiles::Sheet;
pub(crate) use tiles::window_icon;
