//! Sets up positions and plays them, so that a test reads like the rule that it checks.

#![allow(dead_code, reason = "each test file uses its own part of this")]

pub mod cases;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tetris_core::rules::RuleSpec;
use tetris_core::{
    Button, Direction, DropOutcome, Event, Game, Input, Lock, Millis, Mode, Piece, Preset, Queued,
    RuleSource, Rules, Setup, Shape, TimedGame, Turn,
};

pub type Position = Game<Queued<Rules, String>>;
pub type Timed = TimedGame<Queued<Rules, String>>;

/// Seeded, so that every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x7E7A15),
        failure_persistence: None,
        ..Config::default()
    }
}

/// One to eight cells anywhere within 5x5, joined or not.
pub fn any_shape() -> impl Strategy<Value = Shape> {
    prop::collection::vec((0..5u8, 0..5u8), 1..=8).prop_map(|cells| {
        cells.into_iter().fold(Shape::EMPTY, |shape, (x, y)| shape.with_cell(x, y).unwrap())
    })
}

/// A preset with something changed.
pub fn changed(preset: Preset, change: impl FnOnce(&mut RuleSpec)) -> Rules {
    let mut spec = *preset.rules().spec();
    change(&mut spec);
    Rules::new(spec).unwrap()
}

pub fn start(rules: &Rules, setup: Setup, queue: &str, board: &str) -> Position {
    let setup = if board.is_empty() { setup } else { setup.with_board(board.parse().unwrap()) };
    Game::with_setup(Queued::new(rules.clone(), queue.to_owned()).unwrap(), &setup).unwrap()
}

/// An endless game that deals `queue` first, on the board in the picture.
pub fn game_under(preset: Preset, queue: &str, board: &str) -> Position {
    start(preset.rules(), Setup::new(Mode::Endless, 0), queue, board)
}

/// A modern game that deals `queue` first, on the board in the picture.
pub fn game_with(queue: &str, board: &str) -> Position {
    game_under(Preset::Modern, queue, board)
}

pub fn timed_at_level(preset: Preset, level: u16, queue: &str, board: &str) -> Timed {
    TimedGame::new(start(
        preset.rules(),
        Setup::new(Mode::Endless, 0).with_level(level),
        queue,
        board,
    ))
}

/// Makes moves, each of which must work: `<` `>` shift, `x` `z` `a` turn clockwise, back and half
/// way, `v` falls to the ground, `c` holds, and `!` hard-drops. Returns the last lock.
pub fn play<R: RuleSource>(game: &mut Game<R>, moves: &str) -> Option<Lock> {
    let mut last = None;
    for (index, symbol) in moves.chars().enumerate() {
        let worked = match symbol {
            '<' => game.shift(Direction::Left),
            '>' => game.shift(Direction::Right),
            'x' => game.rotate(Turn::Clockwise),
            'z' => game.rotate(Turn::CounterClockwise),
            'a' => game.rotate(Turn::Half),
            'c' => game.hold(),
            'v' => {
                while !game.is_grounded() {
                    assert_eq!(game.step_down(), DropOutcome::Fell);
                }
                true
            }
            '!' => {
                last = game.hard_drop().lock().copied();
                last.is_some()
            }
            _ => symbol == ' ',
        };
        assert!(
            worked,
            "move {index} of {moves:?} failed at {:?} on\n{}",
            game.piece(),
            game.board()
        );
    }
    last
}

/// Drives a timed game, returning what happened.
pub trait Drive {
    fn input(&mut self, input: Input) -> Vec<Event>;
    fn wait(&mut self, millis: u32) -> Vec<Event>;

    fn tap(&mut self, button: Button) -> Vec<Event> {
        self.input(Input::Tap(button))
    }
    fn down(&mut self, button: Button) -> Vec<Event> {
        self.input(Input::Press(button))
    }
    fn up(&mut self, button: Button) -> Vec<Event> {
        self.input(Input::Release(button))
    }
}

impl<R: RuleSource> Drive for TimedGame<R> {
    fn input(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.apply(input, |event| events.push(event));
        events
    }

    fn wait(&mut self, millis: u32) -> Vec<Event> {
        let mut events = Vec::new();
        self.advance(Millis(millis), |event| events.push(event));
        events
    }
}

/// The leftmost column and the lowest row of the piece in play.
pub fn place<R: RuleSource>(game: &Game<R>) -> (u8, u8) {
    let piece = game.piece().expect("a piece in play");
    (piece.x(), piece.y())
}

/// The cells of the piece in play, with rows joined by `/`.
pub fn looks<R: RuleSource>(game: &Game<R>) -> String {
    game.piece().expect("a piece in play").shape().to_string().replace('\n', "/")
}

pub fn letter<R: RuleSource>(game: &Game<R>, piece: Option<Piece>) -> char {
    game.rules().name_of(piece.expect("a piece").kind()).unwrap()
}

/// The first `count` pieces that `seed` deals, as they start.
pub fn dealt(rules: &Rules, seed: u64, count: usize) -> Vec<Piece> {
    let mut game = Game::with_setup(rules, &Setup::new(Mode::Zen, seed)).unwrap();
    let mut next = || {
        let piece = game.previews().next().expect("a preview");
        game.hard_drop();
        piece
    };
    let first = Game::new(rules, seed).piece();
    first.into_iter().chain(std::iter::repeat_with(&mut next)).take(count).collect()
}

/// `count` copies of a row.
pub fn rows(row: &str, count: usize) -> String {
    format!("{row}/").repeat(count)
}
