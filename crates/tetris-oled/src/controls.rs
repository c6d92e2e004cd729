//! How four keys stand for all the buttons of the game.

use tetris_core::Button;

use crate::Keys;

/// Two presses of Down within so many ms are a hard drop.
const DOUBLE_TAP: u8 = 250;

/// Remembers what a double tap needs.
pub(crate) struct Controls {
    /// The time left for a second tap of Down.
    second_tap: u8,
}

impl Controls {
    pub(crate) const IDLE: Self = Self { second_tap: 0 };

    pub(crate) fn advance(&mut self, elapsed: u8) {
        self.second_tap = self.second_tap.saturating_sub(elapsed);
    }

    /// The button that a press of `key` stands for. `down` includes it.
    pub(crate) fn pressed(&mut self, key: Keys, down: Keys, can_hold: bool) -> Option<Button> {
        // Any other key in between means steering, not a double tap.
        let second_tap = core::mem::take(&mut self.second_tap) > 0;
        match key {
            Keys::LEFT | Keys::RIGHT if can_hold && down.contains(Keys::LEFT | Keys::RIGHT) => {
                Some(Button::Hold)
            }
            Keys::DOWN if second_tap => Some(Button::HardDrop),
            Keys::DOWN => {
                self.second_tap = DOUBLE_TAP;
                Some(Button::SoftDrop)
            }
            _ => button(key),
        }
    }
}

/// The button that one key stands for by itself.
#[inline(never)]
pub(crate) fn button(key: Keys) -> Option<Button> {
    Some(match key {
        Keys::LEFT => Button::Left,
        Keys::RIGHT => Button::Right,
        Keys::TURN => Button::RotateCw,
        Keys::DOWN => Button::SoftDrop,
        Keys::DROP => Button::HardDrop,
        Keys::HOLD => Button::Hold,
        Keys::TURN_BACK => Button::RotateCcw,
        _ => return None,
    })
}
