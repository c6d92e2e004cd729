//! `finesse` and `fewest_presses`.

use pyo3::prelude::*;
use tetris_bot::finesse::{Finesse, Judgement, Press, Splits};
use tetris_core::{Button, Input};
use tetris_formats::replay::Match;

use crate::arguments::invalid;
use crate::game::Game;
use crate::placement::Placement;
use crate::replay::Replay;
use crate::results::named;

fn names(presses: &[Press]) -> Vec<String> {
    presses.iter().map(Press::to_string).collect()
}

pub fn judgement<'py>(py: Python<'py>, judged: &Judgement) -> PyResult<Bound<'py, PyAny>> {
    named(py, "Judgement", (judged.presses, judged.fewest.as_deref().map(names), judged.is_fault()))
}

/// The fewest presses that bring a piece from its start over `placement`, after any hold.
///
/// Each is a button's name, or `"das-left"` or `"das-right"` for one that is held until the piece
/// stops, which needs a game with `timed=True`. `None` if the piece could not be dropped straight
/// there, or if the stack is in the way of every route that is as short as on an empty field.
#[pyfunction]
pub fn fewest_presses(game: &Game, placement: &Placement) -> PyResult<Option<Vec<String>>> {
    let (choice, mut game) = (placement.choice_under(game.game.rules())?, game.game.clone());
    game.check(Input::Place(choice)).map_err(invalid)?;
    if choice.hold {
        game.release(Button::Hold, |_| {});
        game.press(Button::Hold, |_| {});
    }
    Ok(tetris_bot::finesse::fewest_presses(&game, &choice.piece).as_deref().map(names))
}

/// The finesse faults, keys and splits of a replay; in a match, those of `seat`, from 0.
#[pyfunction]
#[pyo3(signature = (replay, seat = 0))]
pub fn finesse<'py>(py: Python<'py>, replay: &Replay, seat: i64) -> PyResult<Bound<'py, PyAny>> {
    let (seat, _) = replay.seat(seat)?;
    let start = Match::new(replay.0.header()).map_err(invalid)?;
    let mut finesse = Finesse::new(&start.games()[seat.index()]);
    let (mut splits, mut judged) = (Splits::default(), Vec::new());
    let played = py.detach(|| {
        replay.0.play_by_seat(|whose, input, events, game| {
            if whose == seat {
                judged.extend(finesse.follow(input, events, game));
                splits.follow(game);
            }
        })
    });
    played.map_err(invalid)?;
    let pieces = judged.iter().map(|it| judgement(py, it)).collect::<PyResult<Vec<_>>>()?;
    let splits = Vec::from_iter(splits.by_tens().map(|time| time.0));
    let fields = (finesse.faults(), finesse.keys(), finesse.keys_per_piece(), splits, pieces);
    named(py, "Finesse", fields)
}
