//! `Game`: one player's game, timed or not, and the inputs that led to it.

use std::cell::RefCell;
use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_bot::generator::Generator;
use tetris_core::rules::List;
use tetris_core::{
    Button, Chain, Choice, Colour, Ending, Event, Input, Millis, Mode, Piece, Queued, Seat, Setup,
    Spin, Supply,
};
use tetris_formats::replay::{Entry, Header, Match, MatchGame};
use tetris_formats::{fumen, names};

use crate::arguments::{self, invalid, within};
use crate::cells::Picture;
use crate::history::History;
use crate::placement::{Lock, Placement};
use crate::replay::{self, Replay};
use crate::rules::{self, Rules};
use crate::start;

/// An hour. Some rules lock pieces for ever by themselves, and each lock is returned.
const LONGEST_ADVANCE: u32 = 3_600_000;

thread_local! {
    /// Kept from call to call, since making a generator takes far longer than using it.
    static GENERATOR: RefCell<Option<(Rules, Generator)>> = const { RefCell::new(None) };
}

/// One player's game. The same arguments and the same calls give the same game on every machine.
///
/// Args:
///     rules: A preset's name, the path of a rules file, or `Rules`; or else the mode's usual ones.
///     seed: Decides the pieces.
///     mode: One of `MODES`.
///     timed: Whether there is a clock, which `advance` moves. Without one nothing falls by itself.
///     level: The start level.
///     goal: The lines of a sprint, or the rows of a dig.
///     board: Locked cells: a picture, a fumen, the `Path` of either, or an array, top row first.
///     queue: The letters of the first pieces.
///     supply: What follows those: the `"randomizer"`, the `"caller"` by `deal`, or `"nothing"`.
///     hold: The letter of the piece in the hold.
///     combo: The number of clears in a row so far.
///     back_to_back: Whether a spin or a clear of four would earn the back-to-back bonus.
///     garbage: Attacks that wait to rise, each as `(rows, hole)`.
#[pyclass(module = "tetris_engine")]
#[expect(clippy::doc_markdown, reason = "a docstring names its arguments bare")]
#[derive(Clone)]
pub struct Game {
    pub header: Arc<Header>,
    pub game: MatchGame,
    /// `None` if the header and inputs would not lead to this game.
    pub history: Option<History>,
}

/// What `__reduce__` keeps: a replay that need not play, whether it does, and the game's bytes.
type Pickled = (String, bool, Vec<u8>);

/// The game that `header` starts for one player.
pub fn begin(header: &Header) -> PyResult<MatchGame> {
    Ok(Match::new(header).map_err(invalid)?.games()[0].clone())
}

/// A game under `header`'s rules, from its saved bytes.
pub fn load(header: &Header, saved: &[u8]) -> PyResult<MatchGame> {
    let rules = Queued::new(header.rules.clone(), header.queue.clone()).map_err(invalid)?;
    MatchGame::load_with_colours(rules, saved).map_err(invalid)
}

impl Game {
    pub fn placement(&self, choice: Choice) -> Placement {
        Placement::of(self.rules(), choice)
    }

    fn letter(&self, piece: Piece) -> char {
        rules::letter(self.game.rules(), piece.kind())
    }

    fn apply(&mut self, input: Input) -> PyResult<Option<Lock>> {
        self.game.check(input).map_err(invalid)?;
        if let Some(history) = self.history.as_mut().filter(|_| !self.game.is_over()) {
            history.push(Entry::seated(self.game.time(), Seat::default(), input));
        }
        let mut lock = None;
        self.game.apply(input, |event: Event| lock = lock.or(event.lock().copied()));
        Ok(lock.map(Lock))
    }

    fn button(&self, name: &str) -> PyResult<Button> {
        match names::button(name) {
            Ok(Button::HardDrop) if !self.timed() => Ok(Button::HardDrop),
            _ => rules::button(self.game.rules(), name),
        }
    }

    fn require_clock(&self) -> PyResult<()> {
        self.timed().then_some(()).ok_or_else(|| invalid("this needs a game with timed=True"))
    }

    fn array<'py>(&self, py: Python<'py>, cells: &[u8]) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let width = usize::from(self.game.board().width());
        PyArray1::from_slice(py, cells).reshape([cells.len() / width, width])
    }

    fn colour_rows(&self, rows: u8) -> impl Iterator<Item = ((u8, u8), Option<Colour>)> {
        let columns = |y| (0..self.game.board().width()).map(move |x| (x, y));
        (0..rows).rev().flat_map(columns).map(|(x, y)| ((x, y), self.game.colour_at(x, y)))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        rules = None, seed = 0, *, mode = "endless", timed = false, level = None, goal = None,
        board = None, queue = "", supply = "randomizer", hold = None, combo = 0,
        back_to_back = false, garbage = Vec::new()
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        rules: Option<Rules>,
        seed: i128,
        mode: &str,
        timed: bool,
        level: Option<i64>,
        goal: Option<i64>,
        board: Option<&Bound<'_, PyAny>>,
        queue: &str,
        supply: &str,
        hold: Option<char>,
        combo: i64,
        back_to_back: bool,
        garbage: Vec<[i64; 2]>,
    ) -> PyResult<Self> {
        let mode = names::mode(mode).map_err(invalid)?;
        if !timed && matches!(mode, Mode::Ultra | Mode::Survival) {
            return Err(invalid(format!(
                "{} needs a clock: give a game timed=True, or the buttons environment step_ms",
                mode.name()
            )));
        }
        let Rules(rules) = rules.unwrap_or_else(|| mode.usual_rules().into());
        let supplies = Supply::ALL.iter().map(|&supply| (supply.name(), supply));
        let garbage = garbage.into_iter().map(|[rows, hole]| start::garbage(&rules, rows, hole));
        let garbage = garbage.collect::<PyResult<Vec<_>>>()?;

        let mut setup = Setup::new(mode, arguments::seed(seed)?);
        setup.level =
            level.map(|level| within("level", level, rules.start_levels())).transpose()?;
        setup.goal = goal.map(|goal| within("goal", goal, 1..=u16::MAX)).transpose()?;
        setup.supply = names::choose("supply", supply, supplies).map_err(invalid)?;
        setup.hold = hold.map(|letter| rules::kind(&rules, letter)).transpose()?;
        setup.chain = Chain::new(within("combo", combo, 0..=u8::MAX)?, back_to_back);
        if !garbage.is_empty() {
            setup.garbage =
                Some(List::new(&garbage).map_err(|error| invalid(format!("garbage: {error}")))?);
        }
        let mut header = Header::new(rules, setup);
        (header.queue, header.timed) = (queue.into(), timed);
        if let Some(board) = board {
            start::lay_board(&mut header, board)?;
        }
        Ok(Self { game: begin(&header)?, header: header.into(), history: Some(History::default()) })
    }

    /// Every place where the piece in play can come to rest, by shifts, quarter turns and soft
    /// drop, once for each spin that it can be there. Those of the piece that hold brings follow.
    fn placements(&self) -> Vec<Placement> {
        let (rules, mut choices) = (self.rules(), Vec::new());
        let mut generator = match GENERATOR.take() {
            Some((theirs, generator)) if theirs == rules => generator,
            _ => Generator::new(&rules.0),
        };
        generator.choices(self.game.game(), &mut choices);
        GENERATOR.set(Some((rules, generator)));
        choices.into_iter().map(|choice| self.placement(choice)).collect()
    }

    /// Locks a piece at `placement`, using hold first if that says so. It earns no drop points.
    ///
    /// Raises `ValueError`, and changes nothing, if the piece is not the one to play or cannot rest
    /// there. Whether it could get there is not checked: `placements` lists only those that can.
    fn place(&mut self, placement: &Placement) -> PyResult<Option<Lock>> {
        self.apply(Input::Place(placement.choice_under(self.game.rules())?))
    }

    /// The fewest buttons to `tap` that lock the piece at `placement`.
    fn route(&self, placement: &Placement) -> PyResult<Vec<&'static str>> {
        let choice = placement.choice_under(self.game.rules())?;
        let mut game = self.game.clone();
        game.check(Input::Place(choice)).map_err(invalid)?;
        let hold = choice.hold.then_some(Button::Hold);
        hold.into_iter().for_each(|hold| game.apply(Input::Tap(hold), |_| {}));
        let route = tetris_bot::route_to(&game, &choice.piece, choice.spin)
            .ok_or_else(|| invalid("no buttons get the piece there"))?;
        Ok(hold.iter().chain(route.buttons()).map(|button| button.name()).collect())
    }

    /// Presses and releases a button, and returns the `Lock` if a piece locks.
    ///
    /// The button is one of `rules.buttons`. An untimed game takes `"hard-drop"` under any rules.
    fn tap(&mut self, button: &str) -> PyResult<Option<Lock>> {
        self.apply(Input::Tap(self.button(button)?))
    }

    /// Presses a button of a timed game, which stays down until `release`.
    fn press(&mut self, button: &str) -> PyResult<Option<Lock>> {
        self.require_clock()?;
        self.apply(Input::Press(self.button(button)?))
    }

    /// Releases a button of a timed game.
    fn release(&mut self, button: &str) -> PyResult<Option<Lock>> {
        self.require_clock()?;
        self.apply(Input::Release(self.button(button)?))
    }

    /// Moves the piece down a row, as gravity does, and returns the `Lock` if it locks.
    fn step_down(&mut self) -> PyResult<Option<Lock>> {
        self.apply(Input::Step)
    }

    /// Lets `ms` milliseconds pass in a timed game, and returns a `Lock` for each piece that locks.
    fn advance(&mut self, ms: i64) -> PyResult<Vec<Lock>> {
        self.require_clock()?;
        let (time, mut locks) = (Millis(within("ms", ms, 0..=LONGEST_ADVANCE)?), Vec::new());
        self.game.advance(time, |event| locks.extend(event.lock().copied().map(Lock)));
        Ok(locks)
    }

    /// Adds an attack, open at column `hole`. It rises when a piece locks without a clear.
    fn receive_garbage(&mut self, rows: i64, hole: i64) -> PyResult<()> {
        self.apply(Input::Garbage(start::garbage(self.game.rules(), rows, hole)?)).map(drop)
    }

    /// Deals the piece with this letter, while the game `wants_piece`.
    fn deal(&mut self, piece: char) -> PyResult<()> {
        self.apply(Input::Deal(rules::kind(self.game.rules(), piece)?)).map(drop)
    }

    /// Draws the pieces that are not yet shown from another seed, so that a search on a copy cannot
    /// see the future. What is left in the bag stays. The game then has no `replay`.
    fn reseed(&mut self, seed: i128) -> PyResult<()> {
        self.game.reseed(arguments::seed(seed)?);
        self.history = None;
        Ok(())
    }

    /// A game that goes on by itself from here. It takes the same time however long this one is.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The game so far, as a replay.
    fn replay(&self) -> PyResult<Replay> {
        let history = self.history.as_ref().ok_or_else(|| {
            invalid("this game was reseeded, or taken out of a replay or an environment, so it does not know how it began")
        })?;
        replay::record(Header::clone(&self.header), history.entries(), &self.game)
    }

    /// The locked cells as a fumen. For every move of the game, see `Replay.fumen`.
    fn fumen(&self) -> PyResult<String> {
        let board = *self.game.board();
        let setup = Setup::new(Mode::Endless, 0).with_board(board);
        let mut header = Header::new(self.header.rules.clone(), setup);
        let cells = self.colour_rows(board.stack_height());
        header.colours = cells.filter_map(|(at, colour)| Some((at, colour?))).collect();
        fumen::print(&tetris_formats::replay::Replay::new(header)).map_err(invalid)
    }

    /// The rules.
    #[getter]
    pub fn rules(&self) -> Rules {
        Rules(self.header.rules.clone())
    }

    /// The mode's name.
    #[getter]
    fn mode(&self) -> &'static str {
        self.game.mode().name()
    }

    /// Whether it has a clock.
    #[getter]
    fn timed(&self) -> bool {
        self.game.has_timers()
    }

    /// The visible rows, top first, with 1 for a locked cell. Each read makes a new array.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.array(py, Picture::new(self.game.board(), self.game.rules().spec().height).cells())
    }

    /// Like `board`, with the hidden rows above it.
    #[getter]
    fn whole_board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.array(py, Picture::new(self.game.board(), self.game.board().height()).cells())
    }

    /// Like `board`, with each cell's colour: 1 to 7 for I, O, T, S, Z, J and L, and 8 for garbage.
    #[getter]
    fn colours<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let cells = self.colour_rows(self.game.rules().spec().height);
        self.array(py, &Vec::from_iter(cells.map(|(_, colour)| colour.map_or(0, Colour::number))))
    }

    /// The letter of the piece in play. There is none between pieces, or once the game is over.
    #[getter]
    fn piece(&self) -> Option<char> {
        self.game.piece().map(|piece| self.letter(piece))
    }

    /// Where the piece in play is.
    #[getter]
    fn position(&self) -> Option<Placement> {
        self.game.piece().map(|piece| self.placement(Choice::new(piece, Spin::None, false)))
    }

    /// Where it would land if it were dropped.
    #[getter]
    fn ghost(&self) -> Option<Placement> {
        self.game.ghost().map(|piece| self.placement(Choice::new(piece, Spin::None, false)))
    }

    /// The letter of the piece in the hold.
    #[getter]
    fn held(&self) -> Option<char> {
        self.game.held().map(|piece| self.letter(piece))
    }

    /// Whether hold would work.
    #[getter]
    fn can_hold(&self) -> bool {
        self.game.can_hold()
    }

    /// The letters of the coming pieces that are shown, next first.
    #[getter]
    fn previews(&self) -> String {
        self.game.previews().map(|piece| self.letter(piece)).collect()
    }

    /// Whether a game with `supply="caller"` waits for `deal`.
    #[getter]
    fn wants_piece(&self) -> bool {
        self.game.wants_piece()
    }

    /// The points so far.
    #[getter]
    fn score(&self) -> u32 {
        self.game.score()
    }

    /// The lines cleared so far.
    #[getter]
    fn lines(&self) -> u32 {
        self.game.lines()
    }

    /// The lines still to clear, if that is the mode's goal.
    #[getter]
    fn lines_left(&self) -> Option<u32> {
        self.game.lines_left()
    }

    /// The level.
    #[getter]
    fn level(&self) -> u16 {
        self.game.level()
    }

    /// The pieces locked so far.
    #[getter]
    fn pieces(&self) -> u32 {
        self.game.pieces()
    }

    /// The number of clears in a row so far.
    #[getter]
    fn combo(&self) -> u8 {
        self.game.streak()
    }

    /// Whether a spin or a clear of four would earn the back-to-back bonus.
    #[getter]
    fn back_to_back(&self) -> bool {
        self.game.is_back_to_back()
    }

    /// The attacks that wait to rise, oldest first, each as `(rows, hole)`.
    #[getter]
    fn garbage(&self) -> Vec<(u8, u8)> {
        self.game.garbage().map(|attack| (attack.rows, attack.hole)).collect()
    }

    /// The milliseconds since play began.
    #[getter]
    fn time(&self) -> u32 {
        self.game.time().0
    }

    /// Whether the game is over.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// Why: `"topped-out"`, `"goal-reached"`, `"time-up"`, `"out-of-pieces"` or `"resigned"`.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.game.ending().map(|ending| match ending {
            Ending::ToppedOut => "topped-out",
            Ending::GoalReached => "goal-reached",
            Ending::TimeUp => "time-up",
            Ending::OutOfPieces => "out-of-pieces",
            Ending::Resigned => "resigned",
            _ => "ended",
        })
    }

    /// The hash that closes a replay, and that `tetris replay --json` prints in hexadecimal.
    #[getter]
    fn state_hash(&self) -> u32 {
        self.game.state_hash()
    }

    fn __str__(&self) -> String {
        self.game.to_string()
    }

    fn __repr__(&self) -> String {
        let (mode, pieces, lines, score) = (self.mode(), self.pieces(), self.lines(), self.score());
        let ending = self.ending().map(|ending| format!(", {ending}")).unwrap_or_default();
        format!("<Game {mode}: {pieces} pieces, {lines} lines, {score} points{ending}>")
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.game.save() == *other.game.save() && self.rules() == other.rules()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        let mut replay = tetris_formats::replay::Replay::new(Header::clone(&self.header));
        self.history.iter().flat_map(History::entries).for_each(|entry| replay.push(entry));
        let pickled = (replay.to_string(), self.history.is_some(), self.game.save().to_vec());
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (pickled,)))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, pickled: Pickled) -> PyResult<Self> {
        let (text, has_history, saved) = pickled;
        let replay: tetris_formats::replay::Replay = text.parse().map_err(invalid)?;
        let history = has_history.then(|| replay.entries().into());
        let header = replay.header().clone();
        Ok(Self { game: load(&header, &saved)?, header: header.into(), history })
    }
}
