//! `solve` and `perfect_clear`.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use tetris_bot::solver::{Goal, Solver};
use tetris_core::{Kind, Mode, Preset, Setup};
use tetris_formats::replay::Header;

use crate::arguments::{invalid, within};
use crate::game::{self, Game};
use crate::placement::Placement;
use crate::results::named;
use crate::rules::{self, Rules};
use crate::start;

const USUAL_LINES: u8 = 4;
const MOST_THREADS: usize = 256;
/// The steps between two looks for Ctrl-C.
const SLICE: u64 = 2_000_000;

fn finish(py: Python<'_>, solver: &mut Solver, threads: NonZeroUsize) -> PyResult<()> {
    while !py.detach(|| solver.think_on(threads, SLICE)) {
        py.check_signals()?;
    }
    Ok(())
}

/// Which queues of a pattern have a perfect clear, and how. The counts are exact.
///
/// Other threads run meanwhile, and Ctrl-C stops it. A search that is too large to finish raises
/// `ValueError` at once.
///
/// Args:
///     pattern: The queues, as solution-finder writes them: `"I,*p4"`, `"[^T]p2,[SZO]!"`.
///     board: Locked cells, as for a `Game`.
///     lines: How many to clear: unless told, the number that starts a field file, or else 4.
///     hold: Whether the hold may be used. It starts empty.
///     hard_drop: Whether a piece may only rest where nothing is above it.
///     rules: As for a `Game`.
///     threads: How many to share the queues among.
#[pyfunction]
#[pyo3(signature = (
    pattern, board = None, *, lines = None, hold = true, hard_drop = false,
    rules = Preset::Modern.into(), threads = 1
))]
#[expect(clippy::doc_markdown, reason = "a docstring names its arguments bare")]
#[expect(clippy::too_many_arguments, reason = "most are keywords")]
pub fn solve<'py>(
    py: Python<'py>,
    pattern: &str,
    board: Option<&Bound<'py, PyAny>>,
    lines: Option<i64>,
    hold: bool,
    hard_drop: bool,
    rules: Rules,
    threads: i64,
) -> PyResult<Bound<'py, PyAny>> {
    let mut header = Header::new(rules.0.clone(), Setup::new(Mode::Endless, 0));
    let in_file = board.map(|board| start::lay_board(&mut header, board)).transpose()?.flatten();
    let lines = lines.map(|lines| within("lines", lines, 1..=rules.0.spec().height)).transpose()?;
    let mut goal = Goal::new(lines.or(in_file).unwrap_or(USUAL_LINES));
    (goal.hold, goal.hard_drop_only) = (hold, hard_drop);
    let threads = NonZeroUsize::try_from(within("threads", threads, 1..=MOST_THREADS)?)?;
    let board = *game::begin(&header)?.board();
    let mut solver = Solver::new(&rules.0, &board, pattern, goal).map_err(invalid)?;
    finish(py, &mut solver, threads)?;

    let letter = |kind| rules::letter(&rules.0, kind);
    let letters = |queue: &[Kind]| String::from_iter(queue.iter().copied().map(letter));
    let solutions = solver.solutions().map(|solution| {
        let placements = solution.choices().iter().map(|&it| Placement::of(rules.clone(), it));
        let cell = |x, y| solution.kind_at(x, y).map_or('#', letter);
        let row = |y| String::from_iter((0..board.width()).map(|x| cell(x, y)));
        let picture = Vec::from_iter((0..goal.lines).rev().map(row)).join("\n");
        let queue = letters(solution.queue());
        named(py, "Solution", (queue, Vec::from_iter(placements), picture, solution.found_for()))
    });
    let solutions = solutions.collect::<PyResult<Vec<_>>>()?;
    let failures = Vec::from_iter(solver.failures().map(|queue| letters(&queue)));
    named(py, "Clears", (solver.solved(), solver.queues(), failures, solutions))
}

/// The placements that clear so many `lines` of a game and leave it empty, with the pieces that its
/// player sees; or `None` if there are none.
///
/// Raises `ValueError` if so many pieces could not fill those lines, whatever their shapes.
#[pyfunction]
#[pyo3(signature = (game, lines = 4))]
pub fn perfect_clear(py: Python<'_>, game: &Game, lines: i64) -> PyResult<Option<Vec<Placement>>> {
    let goal = Goal::new(within("lines", lines, 1..=game.game.rules().spec().height)?);
    let mut solver = Solver::for_game(&game.game, goal).map_err(invalid)?;
    finish(py, &mut solver, NonZeroUsize::MIN)?;
    let solution = solver.solutions().next();
    Ok(solution.map(|it| it.choices().iter().map(|&choice| game.placement(choice)).collect()))
}
