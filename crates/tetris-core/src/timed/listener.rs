//! How the closure that is told of events is passed down.

use crate::Event;

/// The caller's closure.
pub(super) trait Listener: FnMut(Event) {}

impl<F: FnMut(Event) + ?Sized> Listener for F {}

/// Runs `$call` with `$on_event` as a `&mut impl Listener`. With the shortcuts that is the closure
/// itself, so that an event which it ignores is never made. Without, it is `dyn`, so that a program
/// has one copy of the engine however many closures it passes.
macro_rules! listening {
    ($source:ty, $on_event:ident, $call:expr) => {
        if <$source>::FAST {
            let $on_event = &mut $on_event;
            $call
        } else {
            let $on_event: &mut dyn FnMut(Event) = &mut $on_event;
            $call
        }
    };
}

pub(super) use listening;
