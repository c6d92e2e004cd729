//! The keys and pad buttons that are down, and what each stroke of one means to a game.

use tetris_core::{Button, Input, Player};

use super::key::{Key, Stroke};

/// A key, or with `None` a button on the screen, and the button of the game that it works.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Control {
    pub(crate) key: Option<Key>,
    /// Whose it is among the people at this computer, whatever their seats.
    pub(crate) person: Player,
    pub(crate) button: Button,
}

/// The controls that are down. They outlast a pause or a restart, as a finger on a key does.
#[derive(Default)]
pub(crate) struct Held(Vec<Control>);

impl Held {
    pub(crate) fn by_key(&self, key: Key) -> Option<Control> {
        self.0.iter().copied().find(|control| control.key == Some(key))
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that take effect if they are still down when a countdown ends.
    pub(crate) fn repeating(&self) -> impl Iterator<Item = Control> {
        let repeats = |button| matches!(button, Button::Left | Button::Right | Button::SoftDrop);
        self.0.iter().copied().filter(move |control| repeats(control.button))
    }

    /// Notes a stroke, and returns the inputs that it makes in a game where the button `is_pressed`.
    /// A second key for a button that is down presses it afresh, and the last one up releases it.
    pub(crate) fn stroke(
        &mut self,
        control: Control,
        stroke: Stroke,
        is_pressed: bool,
    ) -> impl Iterator<Item = Input> + use<> {
        let Control { person, button, .. } = control;
        self.0.retain(|&other| other != control || stroke == Stroke::Repeat);
        let by_another =
            self.0.iter().any(|other| (other.person, other.button) == (person, button));
        if stroke == Stroke::Press {
            self.0.push(control);
        }
        let release = is_pressed.then_some(Input::Release(button));
        let inputs = match stroke {
            Stroke::Press => [release, Some(Input::Press(button))],
            Stroke::Tap => [release, Some(Input::Tap(button))],
            Stroke::Release if !by_another => [release, None],
            Stroke::Release | Stroke::Repeat => [None, None],
        };
        inputs.into_iter().flatten()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
