//! An environment's game, with a clock or without.

use std::ops::Deref;

use tetris_core::{
    Button, Colours, Direction, DropOutcome, Event, Game, Input, Millis, TimedGame, Turn,
};
use tetris_formats::replay::{MatchGame, MatchRules};

pub type Untimed = Game<MatchRules, Colours>;

/// A [`TimedGame`] can do without its timers, but then takes every input by a slow path.
#[derive(Clone)]
// The tag comes first, beside what a step reads.
#[repr(u8)]
pub enum Play {
    Untimed(Untimed),
    Timed(MatchGame),
}

impl From<&MatchGame> for Play {
    fn from(game: &MatchGame) -> Self {
        if game.has_timers() {
            Self::Timed(game.clone())
        } else {
            Self::Untimed(game.game().clone())
        }
    }
}

impl Play {
    pub fn to_match_game(&self) -> MatchGame {
        match self {
            Self::Untimed(game) => TimedGame::without_timers(game.clone()),
            Self::Timed(game) => game.clone(),
        }
    }

    #[inline(always)]
    pub const fn time(&self) -> Millis {
        match self {
            Self::Untimed(_) => Millis(0),
            Self::Timed(game) => game.time(),
        }
    }

    /// Plays `input`, and passes to `note` each event that is more than a move of the piece.
    #[inline(always)]
    pub fn apply(&mut self, input: Input, note: &mut dyn FnMut(&Event)) {
        let game = match self {
            Self::Untimed(game) => game,
            Self::Timed(game) => return game.apply(input, beyond_moves(note)),
        };
        // The last arm would do for all, but making an event of each move is slow.
        let mut listener = beyond_moves(note);
        match input {
            Input::Tap(Button::Left) => _ = game.shift(Direction::Left),
            Input::Tap(Button::Right) => _ = game.shift(Direction::Right),
            Input::Tap(Button::RotateCw) => _ = game.rotate(Turn::Clockwise),
            Input::Tap(Button::RotateCcw) => _ = game.rotate(Turn::CounterClockwise),
            Input::Tap(Button::Hold) if !game.can_hold() => {}
            Input::Tap(Button::SoftDrop) => listener(Event::Dropped(game.soft_drop())),
            Input::Tap(Button::HardDrop) => listener(Event::Dropped(game.hard_drop())),
            Input::Step => listener(Event::Dropped(game.step_down())),
            _ => game.apply(input, listener),
        }
    }

    /// The same for the passing of time, if there is a clock.
    #[inline(always)]
    pub fn advance(&mut self, time: Millis, note: &mut dyn FnMut(&Event)) {
        if let Self::Timed(game) = self {
            game.advance(time, beyond_moves(note));
        }
    }
}

/// A listener that is small enough to vanish where the core tells of a move.
#[inline(always)]
fn beyond_moves(note: &mut dyn FnMut(&Event)) -> impl FnMut(Event) {
    #[inline(always)]
    |event| match event {
        Event::Shifted(_) | Event::Turned(_) => {}
        Event::Dropped(DropOutcome::Fell | DropOutcome::Landed) => {}
        _ => note(&event),
    }
}

impl Deref for Play {
    type Target = Untimed;

    #[inline(always)]
    fn deref(&self) -> &Untimed {
        match self {
            Self::Untimed(game) => game,
            Self::Timed(game) => game,
        }
    }
}
