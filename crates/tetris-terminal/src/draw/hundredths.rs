//! Keeps the last two digits of a running clock going, without drawing another frame.

use std::time::Duration;

use ratatui_core::layout::Rect;
use tetris_core::Millis;

use crate::Canvas;
use crate::style::Style;

/// The hundredths of a second, where a frame has them. A frame comes at each whole second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hundredths {
    area: Rect,
    style: Style,
    /// The game's time in that frame.
    time: Millis,
}

impl Hundredths {
    /// How often they are drawn: too often to read, and no multiple of 5 ms, so that both digits run.
    pub const EVERY: Duration = Duration::from_millis(67);

    /// Those that end just before column `right` of row `y`.
    pub(super) const fn ending_at(right: u16, y: u16, style: Style, time: Millis) -> Self {
        Self { area: Rect { x: right - 2, y, width: 2, height: 1 }, style, time }
    }

    /// Draws them as they are once so much time has `passed` since the frame.
    pub fn follow(self, passed: Duration, canvas: &mut Canvas) {
        let millis = u128::from(self.time.0 % 1000) + passed.as_millis();
        canvas.left(self.area, 0, &format!("{:02}", (millis / 10).min(99)), self.style);
    }
}
