//! The inputs of a replay, with no clock.

use super::{DealError, Game, PlaceError};
use crate::{Button, ColourLayer, DropOutcome, Ending, Event, Input, RuleSource};

/// Why a game would ignore an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// It is a placement that cannot be played.
    #[error(transparent)]
    Place(#[from] PlaceError),
    /// It is a piece that cannot be dealt.
    #[error(transparent)]
    Deal(#[from] DealError),
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Checks a placement or a deal, which `apply` ignores if it is wrong.
    ///
    /// # Errors
    ///
    /// As [`place`](Self::place) or [`deal`](Self::deal) would. Other inputs are never wrong.
    pub fn check(&self, input: Input) -> Result<(), InputError> {
        match input {
            Input::Place(choice) => _ = self.chosen_piece(choice)?,
            Input::Deal(kind) => self.check_deal(kind)?,
            _ => {}
        }
        Ok(())
    }

    /// Applies an input, and hands what happens to `on_event`. A button acts once when it goes
    /// down, as its method does, so hard drop works under any rules.
    ///
    /// A replay of these inputs must be an untimed one, or gravity would join in.
    pub fn apply(&mut self, input: Input, mut on_event: impl FnMut(Event)) {
        let (had_piece, was_over) = (self.piece.is_some(), self.is_over());
        let event = match input {
            Input::Press(button) | Input::Tap(button) | Input::Charge(button) if had_piece => {
                self.on_button(button)
            }
            Input::Step if had_piece => Some(Event::Dropped(self.step_down())),
            Input::Place(choice) => self.place(choice).ok().map(|outcome| {
                if choice.hold {
                    on_event(Event::Held);
                }
                Event::Dropped(outcome)
            }),
            Input::Garbage(garbage) => return self.receive_garbage(garbage),
            Input::Deal(kind) => self.deal(kind).ok().and(None),
            Input::Resign if !was_over => {
                self.end(Ending::Resigned);
                None
            }
            _ => None,
        };
        event.into_iter().for_each(&mut on_event);
        if self.is_over() && !was_over && !matches!(event, Some(Event::Dropped(_))) {
            on_event(Event::Dropped(DropOutcome::GameOver(None)));
        }
    }

    fn on_button(&mut self, button: Button) -> Option<Event> {
        let (direction, turn) = (button.direction(), button.turn());
        match button {
            Button::Left | Button::Right => {
                self.shift(direction).then_some(Event::Shifted(direction))
            }
            Button::SoftDrop => Some(Event::Dropped(self.soft_drop())),
            Button::HardDrop => Some(Event::Dropped(self.hard_drop())),
            Button::RotateCw | Button::RotateCcw | Button::Rotate180 => {
                self.rotate(turn).then_some(Event::Turned(turn))
            }
            Button::Hold => self.hold().then_some(Event::Held),
        }
    }
}
