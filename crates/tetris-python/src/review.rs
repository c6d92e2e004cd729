//! `review`.

use pyo3::prelude::*;
use tetris_bot::review::{Remark, Review};
use tetris_formats::replay::Match;

use crate::arguments::invalid;
use crate::finesse::judgement;
use crate::placement::Placement;
use crate::replay::Replay;
use crate::results::named;
use crate::rules::Rules;

/// The boards between two looks for Ctrl-C.
const SLICE: u64 = 500_000;

/// What the bot makes of each piece of a replay; in a match, of those of `seat`, from 0.
///
/// It sees only what the player saw, judges as the mode asks, and always says the same. Other
/// threads run meanwhile, and Ctrl-C stops it.
#[pyfunction]
#[pyo3(signature = (replay, seat = 0))]
pub fn review<'py>(py: Python<'py>, replay: &Replay, seat: i64) -> PyResult<Bound<'py, PyAny>> {
    let (seat, header) = replay.seat(seat)?;
    let start = Match::new(replay.0.header()).map_err(invalid)?;
    let mut review = Review::new(&start.games()[seat.index()]);
    let played = py.detach(|| {
        replay.0.play_by_seat(|whose, input, events, game| {
            if whose == seat {
                review.follow(input, events, game);
            }
        })
    });
    played.map_err(invalid)?;
    while !py.detach(|| review.think(SLICE)) {
        py.check_signals()?;
    }
    let rules = Rules(header.rules.clone());
    let remarks = review.remarks().iter().map(|each| remark(py, each, &rules));
    named(py, "Review", (review.accuracy(), remarks.collect::<PyResult<Vec<_>>>()?))
}

fn remark<'py>(py: Python<'py>, remark: &Remark, rules: &Rules) -> PyResult<Bound<'py, PyAny>> {
    let placement = |choice| Placement::of(rules.clone(), choice);
    let clear = remark.missed_perfect_clear.as_ref();
    let fields = (
        remark.round,
        remark.piece,
        remark.time.0,
        placement(remark.played),
        remark.better.map(placement),
        remark.loss,
        remark.severity().name(),
        remark.missed_spin.map(placement),
        clear.map(|choices| Vec::from_iter(choices.iter().copied().map(placement))),
        judgement(py, &remark.finesse)?,
    );
    named(py, "Remark", fields)
}
