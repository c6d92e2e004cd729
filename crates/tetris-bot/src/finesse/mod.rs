//! Finesse: whether each piece took more presses than it needed.
//!
//! A press of left, right or any turn costs 1, blocked or not, however long it is held. Drops are
//! free, and a hold starts the count afresh. A piece is a fault if it took more than the fewest
//! that reach its cells on an empty field, under the game's own rules. One that could not have been
//! dropped straight into place is never a fault, nor one that the stack kept from so few.
//!
//! ```
//! use tetris_bot::finesse::{Finesse, Press};
//! use tetris_core::{Button, Direction, Game, Input, Preset, Queued, TimedGame};
//!
//! let mut game = TimedGame::new(Game::new(Queued::new(Preset::Modern, "O")?, 0));
//! let (mut finesse, mut judged) = (Finesse::new(&game), Vec::new());
//! for button in [Button::Left; 4].into_iter().chain([Button::HardDrop]) {
//!     let (input, mut events) = (Input::Tap(button), Vec::new());
//!     game.apply(input, |event| events.push(event));
//!     judged.extend(finesse.follow(Some(input), &events, &game));
//! }
//! assert_eq!(judged[0].fewest, Some(vec![Press::Slide(Direction::Left)]));
//! assert_eq!((judged[0].presses, finesse.faults(), finesse.keys()), (4, 1, 5));
//! # Ok::<(), tetris_core::rules::QueueError>(())
//! ```

mod presses;
mod splits;

use presses::{Field, PlainRoutes};
pub use presses::{Press, fewest_presses};
pub use splits::Splits;
use tetris_core::{Button, ColourLayer, Event, Input, Millis, Piece, RuleSource, TimedGame};

/// The buttons that cost a press.
const COUNTED: [Button; 5] =
    [Button::Left, Button::Right, Button::RotateCw, Button::RotateCcw, Button::Rotate180];

/// The finesse of one piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Judgement {
    /// The piece, where it locked.
    pub piece: Piece,
    /// The presses that it took.
    pub presses: u32,
    /// The right ones, as [`fewest_presses`] gives them. With `None` it cannot be a fault.
    pub fewest: Option<Vec<Press>>,
}

impl Judgement {
    /// Whether it took more presses than it needed.
    pub fn is_fault(&self) -> bool {
        self.fewest.as_ref().is_some_and(|fewest| self.presses as usize > fewest.len())
    }
}

/// Follows one player's game, as it is played or replayed, and counts.
#[derive(Clone, Debug)]
pub struct Finesse {
    routes: PlainRoutes,
    /// The piece in play as it started, and its field when that was last seen.
    turn: Option<(Piece, Field)>,
    /// As they were last seen.
    down: Vec<Button>,
    time: Millis,
    is_over: bool,
    /// For the piece in play, or between pieces for the next.
    presses: u32,
    keys: u32,
    pieces: u32,
    faults: u32,
}

impl Finesse {
    /// Starts to follow `game`.
    pub fn new<R: RuleSource, C: ColourLayer>(game: &TimedGame<R, C>) -> Self {
        let mut finesse = Self {
            routes: PlainRoutes::default(),
            turn: None,
            down: Vec::new(),
            time: Millis(0),
            is_over: false,
            presses: 0,
            keys: 0,
            pieces: 0,
            faults: 0,
        };
        finesse.follow(None, &[], game);
        finesse
    }

    /// Takes note of one `input`, or with `None` of time that has passed, given the `events` that
    /// came of it and the `game` as it then is. Returns a judgement for each piece that locked.
    ///
    /// A game whose clock has gone back is taken for the next round, and the totals run on.
    pub fn follow<R: RuleSource, C: ColourLayer>(
        &mut self,
        input: Option<Input>,
        events: &[Event],
        game: &TimedGame<R, C>,
    ) -> Vec<Judgement> {
        if std::mem::replace(&mut self.time, game.time()) > game.time() {
            (self.turn, self.presses) = (None, 0);
        }
        if let Some(Input::Press(button) | Input::Tap(button) | Input::Charge(button)) = input
            && !self.is_over
            && !self.down.contains(&button)
        {
            self.keys = self.keys.saturating_add(1);
            self.presses = self.presses.saturating_add(COUNTED.contains(&button).into());
        }
        let mut judged = Vec::new();
        for event in events {
            if *event == Event::Held {
                (self.turn, self.presses) = (None, 0);
            }
            judged.extend(event.lock().map(|lock| self.judge(lock.piece(), game)));
        }
        let start = self.turn.as_ref().map(|turn| turn.0).or_else(|| presses::start_of(game));
        self.turn = start.map(|start| (start, Field::of(game)));
        self.down.clear();
        self.down.extend(Button::ALL.iter().filter(|&&button| game.is_pressed(button)));
        self.is_over = game.is_over();
        judged
    }

    fn judge<R: RuleSource, C: ColourLayer>(
        &mut self,
        piece: Piece,
        game: &TimedGame<R, C>,
    ) -> Judgement {
        let fewest = (self.turn.take())
            .and_then(|(start, field)| self.routes.fewest(game.rules(), &field, start, &piece));
        let judgement = Judgement { piece, presses: std::mem::take(&mut self.presses), fewest };
        self.pieces = self.pieces.saturating_add(1);
        self.faults = self.faults.saturating_add(judgement.is_fault().into());
        judgement
    }

    /// The pieces that were faults.
    pub const fn faults(&self) -> u32 {
        self.faults
    }

    /// The presses of any button, drops and holds included.
    pub const fn keys(&self) -> u32 {
        self.keys
    }

    /// Those, for each piece that has locked; 0 before the first.
    pub fn keys_per_piece(&self) -> f32 {
        if self.pieces == 0 { 0.0 } else { self.keys as f32 / self.pieces as f32 }
    }
}
