//! What a search needs of a game, timed or not.

use tetris_core::{
    Button, Choice, ColourLayer, Direction, Game, Input, RuleSource, Span, TimedGame, Turn,
};

/// A game whose buttons a search can try on copies of it: a [`Game`] or a [`TimedGame`]. It cannot be
/// implemented for other types.
pub trait Playable: Clone + sealed::Sealed {
    /// How the game holds its rules.
    type Rules: RuleSource + Clone;
    /// Its colour layer.
    type Colours: ColourLayer + Clone;

    /// The untimed game.
    fn untimed(&self) -> &Game<Self::Rules, Self::Colours>;

    /// Presses and releases a button. [`Button::HardDrop`] locks the piece under any rules, even
    /// those that give a player no such button, so a route always ends as it says. To record a
    /// route, use [`Route::inputs`](crate::Route::inputs).
    fn tap(&mut self, button: Button);
}

pub(crate) mod sealed {
    use super::*;

    /// At this time for a row, a piece has landed before a button can be pressed twice.
    const INSTANT: Span = Span::from_millis(8);

    /// What only a timed game knows.
    pub trait Sealed {
        /// The rows of waiting garbage that are too new to rise.
        fn garbage_on_its_way(&self) -> u16 {
            0
        }

        /// Whether a piece can only be moved along the stack.
        fn lands_at_once(&self) -> bool {
            false
        }
    }

    impl<R, C> Sealed for Game<R, C> {}

    impl<R: RuleSource, C: ColourLayer> Sealed for TimedGame<R, C> {
        fn garbage_on_its_way(&self) -> u16 {
            self.garbage_waiting().saturating_sub(self.garbage_ready())
        }

        fn lands_at_once(&self) -> bool {
            self.has_timers() && self.gravity() <= INSTANT
        }
    }
}

impl<R: RuleSource + Clone, C: ColourLayer + Clone> Playable for Game<R, C> {
    type Rules = R;
    type Colours = C;

    fn untimed(&self) -> &Self {
        self
    }

    fn tap(&mut self, button: Button) {
        match button {
            Button::Left => _ = self.shift(Direction::Left),
            Button::Right => _ = self.shift(Direction::Right),
            Button::SoftDrop => _ = self.soft_drop(),
            Button::HardDrop => _ = self.hard_drop(),
            Button::RotateCw => _ = self.rotate(Turn::Clockwise),
            Button::RotateCcw => _ = self.rotate(Turn::CounterClockwise),
            Button::Rotate180 => _ = self.rotate(Turn::Half),
            Button::Hold => _ = self.hold(),
            _ => {}
        }
    }
}

impl<R: RuleSource + Clone, C: ColourLayer + Clone> Playable for TimedGame<R, C> {
    type Rules = R;
    type Colours = C;

    fn untimed(&self) -> &Game<R, C> {
        self
    }

    fn tap(&mut self, button: Button) {
        let mut input = Input::Tap(button);
        if button == Button::HardDrop
            && !self.rules().spec().hard_drop
            && let Some(lock) = self.game().clone().hard_drop().lock()
        {
            input = Input::Place(Choice::new(lock.piece(), lock.spin(), false));
        }
        self.apply(input, |_| {});
    }
}
