//! A review of a game: for each piece, what the bot would have played, and how much that matters.
//!
//! The bot sees only what the player saw as the piece came, and searches a fixed number of boards,
//! so within one version a game always gets the same review.
//!
//! ```
//! use tetris_bot::review::{Review, Severity};
//! use tetris_core::{Button, Game, Input, Preset, TimedGame};
//!
//! let mut game = TimedGame::new(Game::new(Preset::Modern, 1));
//! let mut review = Review::new(&game);
//! for input in [Input::Tap(Button::HardDrop); 4] {
//!     let mut events = Vec::new();
//!     game.apply(input, |event| events.push(event));
//!     review.follow(Some(input), &events, &game);
//! }
//! while !review.think(2000) {
//!     // Draw a frame, with `review.progress()`. To stop, drop the review.
//! }
//! assert_eq!(review.remarks().len(), 4);
//! assert!(review.remarks().iter().any(|remark| remark.severity() >= Severity::Mistake));
//! ```

mod critic;
mod missed_clear;
mod missed_spin;
mod remark;

use std::collections::VecDeque;

use critic::{Critic, Position};
pub use remark::{Remark, Severity};
use tetris_core::{Choice, ColourLayer, Event, Input, Lock, Millis, RuleSource, TimedGame};

use crate::finesse::{Finesse, Judgement};

/// Follows one player's game, and goes through its pieces as far as it is told to at a time.
#[derive(Debug)]
pub struct Review<R, C> {
    finesse: Finesse,
    critic: Critic,
    round: u16,
    time: Millis,
    /// The pieces that have locked in this round.
    pieces: u32,
    turn: Option<Turn<R, C>>,
    /// The pieces that have locked and are not judged yet, each with the game as it came.
    waiting: VecDeque<(Remark, Option<Position<R, C>>)>,
    remarks: Vec<Remark>,
}

/// The piece in play.
#[derive(Debug)]
struct Turn<R, C> {
    start: TimedGame<R, C>,
    has_held: bool,
    /// The rows that have risen under it since.
    risen: u8,
}

impl<R: RuleSource + Clone, C: ColourLayer + Clone> Review<R, C> {
    /// Starts to follow `game`, and to judge it as its mode and its rules ask.
    pub fn new(game: &TimedGame<R, C>) -> Self {
        let mut review = Self {
            finesse: Finesse::new(game),
            critic: Critic::new(game.rules(), game.mode()),
            round: 1,
            time: Millis(0),
            pieces: game.pieces(),
            turn: None,
            waiting: VecDeque::new(),
            remarks: Vec::new(),
        };
        review.follow(None, &[], game);
        review
    }

    /// Takes note of what has happened, as [`Finesse::follow`] does. It does no thinking.
    pub fn follow(&mut self, input: Option<Input>, events: &[Event], game: &TimedGame<R, C>) {
        if std::mem::replace(&mut self.time, game.time()) > game.time() {
            (self.round, self.pieces, self.turn) = (self.round.saturating_add(1), 0, None);
        }
        let mut judgements = self.finesse.follow(input, events, game).into_iter();
        for event in events {
            match (event, &mut self.turn) {
                (Event::Held, Some(turn)) => turn.has_held = true,
                (Event::Rose, Some(turn)) => turn.risen = turn.risen.saturating_add(1),
                _ => {}
            }
            if let Some(lock) = event.lock()
                && let Some(finesse) = judgements.next()
            {
                self.note_lock(lock, finesse);
            }
        }
        // A hold that brings a piece that was not shown starts the turn afresh.
        let is_new = |turn: &Turn<R, C>| turn.has_held && turn.start.piece_after_hold().is_none();
        if self.turn.as_ref().is_none_or(is_new) {
            self.turn =
                game.piece().map(|_| Turn { start: game.clone(), has_held: false, risen: 0 });
        }
    }

    fn note_lock(&mut self, lock: &Lock, finesse: Judgement) {
        let (turn, piece) = (self.turn.take(), lock.piece());
        let (time, has_held, risen) = turn
            .as_ref()
            .map_or((self.time, false, 0), |it| (it.start.time(), it.has_held, it.risen));
        let lowered = piece.y().checked_sub(risen).map(|y| piece.at(piece.x(), y));
        let played = Choice::new(lowered.unwrap_or(piece), lock.spin(), has_held);
        self.pieces = self.pieces.saturating_add(1);
        let remark = Remark {
            round: self.round,
            piece: self.pieces,
            time,
            played,
            better: None,
            loss: 0.0,
            missed_spin: None,
            missed_perfect_clear: None,
            finesse,
        };
        let start = turn.map(|turn| turn.start).filter(|_| lowered.is_some());
        self.waiting.push_back((remark, start.and_then(|start| Position::new(start, played))));
    }

    /// Searches about so many more boards, and returns whether every piece that has locked is
    /// judged. It needs no thread and no clock. A piece takes about 60,000.
    pub fn think(&mut self, nodes: u64) -> bool {
        let end = self.critic.work().saturating_add(nodes);
        while self.critic.work() < end
            && let Some((remark, position)) = self.waiting.front_mut()
        {
            if position.as_ref().is_none_or(|position| self.critic.advance(position, remark)) {
                self.remarks.extend(self.waiting.pop_front().map(|(remark, _)| remark));
            }
        }
        self.waiting.is_empty()
    }
}

impl<R, C> Review<R, C> {
    /// The share of the pieces that have been judged, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match (self.remarks.len(), self.waiting.len()) {
            (_, 0) => 1.0,
            (judged, waiting) => judged as f32 / (judged + waiting) as f32,
        }
    }

    /// One for each piece that has been judged, in the order of play.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// How well those were placed, from 0 to 100: the mean of 100 / (1 + [loss](Remark::loss)²).
    pub fn accuracy(&self) -> f32 {
        let shortfall = |remark: &Remark| 100.0 - 100.0 / (1.0 + remark.loss * remark.loss);
        100.0 - self.remarks.iter().map(shortfall).sum::<f32>() / self.remarks.len().max(1) as f32
    }

    /// The faults and keys of all that has been followed.
    pub const fn finesse(&self) -> &Finesse {
        &self.finesse
    }
}
