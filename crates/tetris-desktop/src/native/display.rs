//! The display on Windows and macOS, where miniquad already gives keys by position.

use std::time::Duration;

use macroquad::window::Conf;
use tetris_app::Key;

pub(super) struct Display;

impl Display {
    pub(super) fn connect() -> Result<Self, String> {
        Ok(Self)
    }

    pub(super) fn key_caps(&self) -> Vec<(char, char)> {
        Vec::new()
    }

    pub(super) fn prepare(&self, _: &mut Conf) {}

    pub(super) fn attach(&mut self) {}

    pub(super) fn trace_key(&mut self, _: bool, _: Duration) -> Option<(Duration, Option<Key>)> {
        None
    }
}
