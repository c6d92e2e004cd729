//! Takes the place of gilrs in a build without it.

use std::time::Duration;

use tetris_app::Device;

use crate::input::Event;

pub(super) struct Gamepads;

impl Gamepads {
    pub(super) fn open() -> Self {
        Self
    }

    pub(super) fn device(&self) -> Device {
        Device::NotBuilt
    }

    pub(super) fn poll(&mut self, _: Duration, _: &mut impl Extend<(Duration, Event)>) {}
}
