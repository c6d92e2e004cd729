//! Which versions of the format are read, and which one a replay needs.

use tetris_core::Input;

use crate::Error;
use crate::text::quoted;

/// The newest version of the format. This crate reads every version up to it, and writes a replay
/// as version 1 whenever version 1 can say it.
pub const VERSION: u32 = 2;

pub(super) fn check(version: u32) -> Result<(), Error> {
    match version {
        0 => Err(Error::new("there is no replay version 0; write `tetris-replay 1`")),
        1..=VERSION => Ok(()),
        _ => Err(Error::newer(format!(
            "replay version {version} is from a newer program; this one reads up to version {VERSION}"
        ))),
    }
}

/// Refuses `text`, which `needs` some version, in a replay that says it is of an earlier one.
pub(super) fn allow(text: &str, needs: u32, version: u32) -> Result<(), Error> {
    if needs <= version {
        return Ok(());
    }
    Err(Error::new(format!(
        "{} is not in version {version}; start the replay with `tetris-replay {needs}`",
        quoted(text.trim())
    )))
}

pub(super) const fn of_input(input: Input) -> u32 {
    match input {
        Input::Press(_) | Input::Release(_) | Input::Tap(_) | Input::Step | Input::Garbage(_) => 1,
        _ => 2,
    }
}
