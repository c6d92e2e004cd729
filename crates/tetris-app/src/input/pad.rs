//! The buttons of a gamepad.

use std::str::FromStr;

use tetris_formats::{Error, names};

/// A button on a pad. The four on the right go by their places, as makers letter them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the button of that name")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

/// In the order of the cases.
const NAMES: [(&str, PadButton); 14] = [
    ("South", PadButton::South),
    ("East", PadButton::East),
    ("West", PadButton::West),
    ("North", PadButton::North),
    ("LB", PadButton::LeftShoulder),
    ("RB", PadButton::RightShoulder),
    ("LT", PadButton::LeftTrigger),
    ("RT", PadButton::RightTrigger),
    ("Select", PadButton::Select),
    ("Start", PadButton::Start),
    ("Up", PadButton::Up),
    ("Down", PadButton::Down),
    ("Left", PadButton::Left),
    ("Right", PadButton::Right),
];

impl PadButton {
    /// The button with this number, on a pad that gives only numbers.
    pub fn numbered(number: usize) -> Option<Self> {
        NAMES.get(number).map(|&(_, button)| button).filter(|button| !button.is_direction())
    }

    /// Whether it is on the D-pad.
    pub const fn is_direction(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }

    /// Its name in the settings file.
    pub(super) const fn name(self) -> &'static str {
        NAMES[self as usize].0
    }
}

impl FromStr for PadButton {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        names::choose("pad button", name, NAMES)
    }
}
