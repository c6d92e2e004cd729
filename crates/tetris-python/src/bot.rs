//! `Bot`: the search that the game's own opponents use.

use std::time::Duration;

use pyo3::prelude::*;
use tetris_bot::Budget;

use crate::arguments::{invalid, within};
use crate::game::Game;
use crate::placement::Placement;
use crate::rules::Rules;

const USUAL_NODES: i64 = 5000;
/// A search cannot be interrupted, and its memory grows with it.
const MOST_NODES: u64 = 50_000_000;
const MOST_MS: u64 = 10_000;

/// A player for any rules, which looks ahead through the previews and the hold.
///
/// It searches about so many `nodes` a move, 5,000 unless told, and then the same game always gets
/// the same move. Or it searches for `ms` milliseconds. Other threads run meanwhile.
#[pyclass(module = "tetris_engine")]
pub struct Bot {
    /// As they were given.
    limits: (Option<i64>, Option<i64>),
    budget: Budget,
    /// For the rules of the last game.
    search: Option<(Rules, Box<tetris_bot::Bot>)>,
}

impl Bot {
    fn search_for(&mut self, game: &Game) -> &mut tetris_bot::Bot {
        let rules = game.rules();
        self.search.take_if(|(theirs, _)| *theirs != rules);
        let new = || (rules, tetris_bot::Bot::for_battle(game.game.rules()).into());
        &mut self.search.get_or_insert_with(new).1
    }
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (nodes = None, ms = None))]
    fn new(nodes: Option<i64>, ms: Option<i64>) -> PyResult<Self> {
        let budget = match (nodes, ms) {
            (Some(_), Some(_)) => return Err(invalid("give nodes or ms, not both")),
            (_, Some(ms)) => Budget::Time(Duration::from_millis(within("ms", ms, 1..=MOST_MS)?)),
            _ => Budget::Nodes(within("nodes", nodes.unwrap_or(USUAL_NODES), 1..=MOST_NODES)?),
        };
        Ok(Self { limits: (nodes, ms), budget, search: None })
    }

    /// The best placement, to pass to `game.place`. Raises `ValueError` if no piece is in play.
    fn choose(&mut self, py: Python<'_>, game: &Game) -> PyResult<Placement> {
        let budget = self.budget;
        let route = py.detach(|| self.search_for(game).choose(&game.game, budget));
        let route = route.ok_or_else(|| invalid("the game has no piece in play"))?;
        Ok(game.placement(route.choice()))
    }

    /// Every placement with its value, best first. Values are in rows of garbage, and compare only
    /// within one list. Each gets an equal share of the search, so `choose` may find a better move.
    fn rank(&mut self, py: Python<'_>, game: &Game) -> Vec<(Placement, f32)> {
        let budget = self.budget;
        let ranking = py.detach(|| self.search_for(game).rank(&game.game, budget));
        ranking.iter().map(|each| (game.placement(each.route().choice()), each.value())).collect()
    }

    fn __getnewargs__(&self) -> (Option<i64>, Option<i64>) {
        self.limits
    }
}
