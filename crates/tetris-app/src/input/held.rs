//! The keys and pad buttons that are down, and what each stroke of one means to a game.

use std::time::Duration;

use tetris_core::rules::Handling;
use tetris_core::{Button, Input, Player, Span};

use super::key::{Key, Stroke};

/// A key, or with `None` a button on the screen, and the button of the game that it works.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Control {
    pub(crate) key: Option<Key>,
    /// Whose it is among the people at this computer, whatever their seats.
    pub(crate) person: Player,
    pub(crate) button: Button,
}

/// The controls that are down, and since when. They outlast a pause or a restart, as a finger on a key does.
#[derive(Default)]
pub(crate) struct Held(Vec<(Control, Duration)>);

impl Held {
    pub(crate) fn by_key(&self, key: Key) -> Option<Control> {
        self.0.iter().map(|&(control, _)| control).find(|control| control.key == Some(key))
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the controls that are down do to a person's game as its countdown ends at `now`. A
    /// direction that has been down for the repeat delay starts charged, and one that was only pressed a
    /// little early does not. A drop never counts.
    pub(crate) fn at_start(&self, person: Player, handling: Handling, now: Duration) -> Vec<Input> {
        let input = |&(Control { button, .. }, since): &(Control, Duration)| {
            let held = Span::from_micros(
                now.saturating_sub(since).as_micros().try_into().unwrap_or(u32::MAX),
            );
            match button {
                Button::Hold => handling.initial_hold.then_some((0, Input::Press(button))),
                Button::RotateCw | Button::RotateCcw | Button::Rotate180 => {
                    handling.initial_turn.then_some((1, Input::Press(button)))
                }
                Button::Left | Button::Right if held >= handling.repeat_delay => {
                    Some((2, Input::Charge(button)))
                }
                Button::Left | Button::Right => Some((2, Input::Press(button))),
                Button::SoftDrop => Some((3, Input::Press(button))),
                _ => None,
            }
        };
        let own = self.0.iter().filter(|(control, _)| control.person == person);
        // They go in the order in which a piece is played, whichever finger came down first.
        let mut inputs = Vec::from_iter(own.filter_map(input));
        inputs.sort_by_key(|&(order, _)| order);
        inputs.into_iter().map(|(_, input)| input).collect()
    }

    /// Notes a stroke, and returns the inputs that it makes in a game where the button `is_pressed`.
    /// A second key for a button that is down presses it afresh, and the last one up releases it.
    pub(crate) fn stroke(
        &mut self,
        control: Control,
        stroke: Stroke,
        is_pressed: bool,
        now: Duration,
    ) -> impl Iterator<Item = Input> + use<> {
        let Control { person, button, .. } = control;
        self.0.retain(|&(other, _)| other != control || stroke == Stroke::Repeat);
        let by_another =
            self.0.iter().any(|(other, _)| (other.person, other.button) == (person, button));
        if stroke == Stroke::Press {
            self.0.push((control, now));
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
