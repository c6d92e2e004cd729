//! Takes the place of the sound device in a build without one.

use super::{Sound, Volumes};

pub(super) struct Output;

impl Output {
    pub(super) const IS_BUILT: bool = false;

    pub(super) fn open() -> Self {
        Self
    }

    pub(super) fn play(&mut self, _: Vec<Sound>, _: Volumes) -> bool {
        false
    }
}
