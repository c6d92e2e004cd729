//! Input: keys, whatever reported them, and the buttons and commands that they stand for.
//!
//! It must not know a device, or what is on the screen, or any other part of the app.

mod bindings;
mod command;
mod held;
mod key;
mod long_press;
mod meaning;
mod pad;

pub(crate) use bindings::Binding;
pub use bindings::{Bindings, Job, KeySet};
pub use command::Command;
pub(crate) use held::{Control, Held};
pub use key::{Key, Stroke};
pub(crate) use long_press::LongPress;
pub(crate) use meaning::Place;
pub use pad::PadButton;
