//! Many games that are stepped in one call: what the Gymnasium environments are made of.
//!
//! A [`Batch`] splits its games into a [`Shard`] for each thread. A game depends only on its own
//! seed and actions, so how they are split changes nothing.

mod actions;
mod afterstates;
mod arrays;
mod episode;
mod features;
mod play;
mod prefetch;
mod settings;
mod shard;
mod sight;
mod threads;

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub use afterstates::CHOICE_COLUMNS;
use arrays::{Borrowed, Layout};
pub use episode::TOTALS;
use episode::{Episode, Saved};
pub use features::FEATURES;
use settings::{Arguments, Settings};
use shard::Shard;
pub use sight::STATE;
use threads::Threads;

use crate::arguments::{self, invalid, within};
use crate::game::Game;
use crate::placement::{self, Placement};
use crate::replay::Replay;

const MOST_GAMES: usize = 1 << 20;
const MOST_THREADS: usize = 1024;

/// The games of an environment. `batch.py` is its only caller.
#[pyclass(module = "tetris_engine._native")]
pub struct Batch {
    /// All but the last have as many games as the first.
    shards: Vec<Shard>,
    threads: Threads,
    layout: Layout,
    /// A copy of the caller's, which no other thread can change once they are checked.
    actions: Vec<u16>,
}

impl Batch {
    fn settings(&self) -> &Settings {
        self.shards[0].settings()
    }

    /// The shard that has game `index`, and the game's place in it.
    fn find(&self, index: i64) -> PyResult<(usize, usize)> {
        let (games, each) = (self.actions.len(), self.shards[0].episodes.len());
        match usize::try_from(index) {
            Ok(index) if index < games => Ok((index / each, index % each)),
            _ => Err(PyIndexError::new_err(format!("there is no game {index} among {games}"))),
        }
    }

    fn episode(&self, index: i64) -> PyResult<&Episode> {
        self.find(index).map(|(shard, place)| &self.shards[shard].episodes[place])
    }

    /// Plays `self.actions` if `acts`, and writes every game into `arrays`.
    fn run(&mut self, acts: bool, arrays: &Bound<'_, PyDict>, reused: bool) -> PyResult<()> {
        let mut borrowed = Borrowed::new(arrays)?;
        let mut rest = borrowed.elements(&self.layout, self.actions.len())?;
        let actions = self.actions.chunks(self.shards[0].episodes.len());
        let jobs = self.shards.iter_mut().zip(actions).map(|(shard, actions)| {
            let out = rest.split_off(&self.layout, actions.len());
            let layout = &self.layout;
            move || shard.run(acts.then_some(actions), layout, out, reused)
        });
        let jobs = Vec::from_iter(jobs);
        arrays.py().detach(|| self.threads.run(jobs))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(arguments: Arguments, num_envs: i64, threads: i64) -> PyResult<Self> {
        let settings = Settings::new(arguments)?;
        let games = within("num_envs", num_envs, 1..=MOST_GAMES)?;
        let each = games.div_ceil(within("threads", threads, 1..=MOST_THREADS)?);
        let sizes = (0..games).step_by(each).map(|first| each.min(games - first));
        Ok(Self {
            shards: sizes.map(|size| Shard::new(&settings, size)).collect::<PyResult<_>>()?,
            threads: Threads::default(),
            layout: Layout::new(&settings),
            actions: vec![0; games],
        })
    }

    /// The name, shape for one game, and type of each array that `observe` and `step` write.
    fn layout<'py>(&self, py: Python<'py>) -> Vec<(&'static str, Vec<usize>, Bound<'py, PyAny>)> {
        self.layout.describe(py)
    }

    /// The size of the action space.
    fn action_count(&self) -> u16 {
        self.settings().action_count()
    }

    /// Starts a new episode in each game that is named, from its seed or else its next.
    fn restart(&mut self, games: Vec<(i64, Option<i128>)>) -> PyResult<()> {
        let checked = games
            .into_iter()
            .map(|(index, seed)| Ok((self.find(index)?, seed.map(arguments::seed).transpose()?)));
        for ((shard, place), seed) in checked.collect::<PyResult<Vec<_>>>()? {
            self.shards[shard].restart(place, seed);
        }
        Ok(())
    }

    /// Writes every game into `arrays`. They are `reused` if they hold what was last written.
    fn observe(&mut self, arrays: &Bound<'_, PyDict>, reused: bool) -> PyResult<()> {
        self.run(false, arrays, reused)
    }

    /// Plays an action in each game, or restarts it if its episode has ended, and observes.
    fn step(
        &mut self,
        actions: PyReadonlyArray1<'_, i64>,
        arrays: &Bound<'_, PyDict>,
        reused: bool,
    ) -> PyResult<()> {
        let (actions, last) = (actions.as_slice()?, self.action_count() - 1);
        if actions.len() != self.actions.len() {
            return Err(invalid(format!(
                "{} actions for {} games",
                actions.len(),
                self.actions.len()
            )));
        }
        // The sign is set by any action that is out of range. With no branch, this is vectorised.
        let mut signs = 0;
        for (copy, &action) in self.actions.iter_mut().zip(actions) {
            signs |= action | i64::from(last).wrapping_sub(action);
            *copy = action as u16;
        }
        if signs < 0 {
            actions
                .iter()
                .try_for_each(|&action| within("an action", action, 0..=last).map(drop))?;
        }
        self.run(true, arrays, reused)
    }

    /// A copy of game `index`.
    fn game(&self, index: i64) -> PyResult<Game> {
        let episode = self.episode(index)?;
        let header = episode.header(self.settings()).into();
        Ok(Game { header, game: episode.game.to_match_game(), history: None })
    }

    /// The episode of game `index` so far.
    fn replay(&self, index: i64) -> PyResult<Replay> {
        Shard::replay(self.settings(), self.episode(index)?)
    }

    /// The action that plays `placement` in game `index`.
    fn action_of(&self, placement: &Placement, index: i64) -> PyResult<u16> {
        let (shard, place) = self.find(index)?;
        let wanted = placement::identity(&placement.choice_under(&self.settings().header.rules)?);
        let (offer, game) = (self.shards[shard].offers.get(place), &self.episode(index)?.game);
        let is_wanted = |&action: &u16| {
            offer
                .and_then(|offer| offer.get(action, game))
                .is_some_and(|choice| placement::identity(&choice) == wanted)
        };
        (0..self.action_count())
            .find(is_wanted)
            .ok_or_else(|| invalid("that placement is not among this turn's actions"))
    }

    /// Every episode, for a pickle.
    fn save(&self) -> Vec<Saved> {
        self.shards.iter().flat_map(|shard| &shard.episodes).map(Episode::save).collect()
    }

    /// Takes up what `save` gave. `observe` must follow.
    fn load(&mut self, episodes: Vec<Saved>) -> PyResult<()> {
        (0..).zip(episodes).try_for_each(|(index, saved)| {
            let (shard, place) = self.find(index)?;
            self.shards[shard].load(place, saved)
        })
    }

    /// Ends the threads.
    fn close(&mut self) {
        self.threads = Threads::default();
    }
}
