//! The bot: looks at a game, searches within a budget, and returns buttons.

use std::time::{Duration, Instant};

use tetris_core::{Choice, Game, Rules};

use crate::beam::{Beam, Move};
use crate::evaluation::{Judge, Weights};
use crate::outlook::Outlook;
use crate::routes::routes_after_hold;
use crate::{Playable, Route, routes};

/// More boards than any search makes, as its width is limited.
const MOST_NODES: u64 = 1 << 32;
/// The first search within a time, which shows how fast the machine is.
const TRIAL_NODES: u64 = 4000;

/// How much the bot may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Budget {
    /// About so many boards. The same game and budget always give the same move.
    Nodes(u64),
    /// So much time.
    Time(Duration),
}

/// A move, and what the bot thinks of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    route: Route,
    value: f32,
}

impl Candidate {
    /// The move.
    pub const fn route(&self) -> &Route {
        &self.route
    }

    /// Higher is better, and minus infinity means that every line found after it loses. Only the
    /// differences within one ranking mean anything. Where the bot attacks, they are about so many
    /// rows of garbage.
    pub const fn value(&self) -> f32 {
        self.value
    }
}

/// A player that looks ahead through the previews and the hold.
#[derive(Clone, Debug)]
pub struct Bot {
    beam: Beam,
    outlook: Outlook,
    is_in_battle: bool,
    routes: Vec<Route>,
    first_moves: Vec<Move>,
    /// From the last search that was finished, or else from as far as the first has got.
    best: Option<usize>,
}

impl Bot {
    /// A bot for games under `rules`. It attacks where it has the modern game's means to, and
    /// otherwise plays to survive. Until garbage comes, it stacks as high as it likes for combos.
    pub fn new(rules: &Rules) -> Self {
        Self::with_judge(rules, Judge::new(rules))
    }

    /// The same, but ready for garbage from the first piece.
    pub fn for_battle(rules: &Rules) -> Self {
        Self::new(rules).in_battle()
    }

    pub(crate) fn in_battle(self) -> Self {
        Self { is_in_battle: true, ..self }
    }

    /// A weaker bot that keeps its stack low, for the game. It may change with any version.
    #[doc(hidden)]
    pub fn without_network(rules: &Rules) -> Self {
        Self::with_judge(rules, Judge::without_network(rules))
    }

    /// For the tuner, which as an example is outside the crate. It may change with any version.
    #[doc(hidden)]
    pub fn with_weights(rules: &Rules, weights: Weights) -> Self {
        Self::with_judge(rules, Judge::by_weights(rules, weights))
    }

    pub(crate) fn with_judge(rules: &Rules, judge: Judge) -> Self {
        let outlook = Outlook::of(&Game::new(rules, 0));
        Self {
            beam: Beam::new(rules, judge, outlook.clone()),
            outlook,
            is_in_battle: false,
            routes: Vec::new(),
            first_moves: Vec::new(),
            best: None,
        }
    }

    /// The best route for the piece in play, beginning with the hold button if it should be held.
    /// `None` if there is no piece.
    ///
    /// # Panics
    ///
    /// With [`Budget::Time`] on a target that has no clock, such as `wasm32-unknown-unknown`.
    pub fn choose(&mut self, game: &impl Playable, budget: Budget) -> Option<Route> {
        match budget {
            Budget::Nodes(nodes) => {
                self.begin(game, nodes);
                self.think(u64::MAX);
            }
            Budget::Time(time) => {
                let started = Instant::now();
                self.look_at(game);
                let left = time.saturating_sub(started.elapsed());
                widen(left, |nodes, has_time| self.search(nodes, has_time));
            }
        }
        self.best().cloned()
    }

    /// Every move with its value, the best first. Each is searched by itself, with an equal share
    /// of the budget but always to the last piece in sight, so that a bad move is valued as
    /// fairly as a good one. [`choose`](Self::choose) finds a better move with the same budget.
    ///
    /// ```
    /// use tetris_bot::{Bot, Budget};
    /// use tetris_core::{Game, Preset, Queued};
    ///
    /// let game = Game::new(Queued::new(Preset::Modern, "OI")?, 0);
    /// let ranking = Bot::new(game.rules()).rank(&game, Budget::Nodes(20_000));
    /// assert_eq!(ranking.len(), 9 + 17);
    /// assert!(ranking[0].value() > ranking[25].value());
    /// # Ok::<(), tetris_core::rules::QueueError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// With [`Budget::Time`] on a target that has no clock.
    pub fn rank(&mut self, game: &impl Playable, budget: Budget) -> Vec<Candidate> {
        self.look_at(game);
        let mut values = Vec::new();
        match budget {
            Budget::Nodes(nodes) => {
                values.extend(self.values(nodes, || true).into_iter().flatten())
            }
            Budget::Time(time) => widen(time, |nodes, has_time| {
                let is_first = values.is_empty();
                let wider = self.values(nodes, || is_first || has_time());
                wider.into_iter().for_each(|wider| values = wider);
            }),
        }
        let routes = self.routes.iter().cloned();
        let mut ranking: Vec<_> =
            routes.zip(&values).map(|(route, &value)| Candidate { route, value }).collect();
        ranking.sort_by(|a, b| b.value.total_cmp(&a.value));
        // The search is left with nothing to do, and the best move is the ranking's.
        self.beam.start(&self.outlook, &[], 0);
        self.best = ranking
            .first()
            .and_then(|first| self.routes.iter().position(|route| *route == first.route));
        ranking
    }

    /// The value of each first move, unless `may_go_on` says to stop first.
    fn values(&mut self, nodes: u64, mut may_go_on: impl FnMut() -> bool) -> Option<Vec<f32>> {
        let share = nodes / self.first_moves.len().max(1) as u64;
        let value = |&first| {
            self.beam.start(&self.outlook, &[first], share);
            while !self.beam.is_done() {
                may_go_on().then(|| self.beam.advance())?;
            }
            Some(self.beam.value())
        };
        self.first_moves.iter().map(value).collect()
    }

    /// Starts a search of about so many boards, to be carried on by [`think`](Self::think). This is
    /// [`choose`](Self::choose) in slices, for a program that has frames to draw and no threads.
    ///
    /// ```
    /// use tetris_bot::{Bot, Budget};
    /// use tetris_core::{Game, Preset};
    ///
    /// let game = Game::new(Preset::Modern, 1);
    /// let mut bot = Bot::new(game.rules());
    /// bot.begin(&game, 20_000);
    /// while !bot.think(1000) {
    ///     // Draw a frame.
    /// }
    /// assert_eq!(bot.best().cloned(), bot.choose(&game, Budget::Nodes(20_000)));
    /// ```
    pub fn begin(&mut self, game: &impl Playable, nodes: u64) {
        self.look_at(game);
        self.search(nodes, || false);
    }

    /// Searches about so many more boards, and returns whether the search is finished.
    pub fn think(&mut self, nodes: u64) -> bool {
        let until = self.beam.nodes().saturating_add(nodes);
        while !self.beam.is_done() && self.beam.nodes() < until {
            self.beam.advance();
        }
        self.best = self.beam.best().or(self.best);
        self.beam.is_done()
    }

    /// The best route so far. `None` if the game had no piece.
    pub fn best(&self) -> Option<&Route> {
        // If every move loses, any will do.
        self.routes.get(self.best.unwrap_or(0))
    }

    /// Starts a search of the last game that it began on, for the [`value`](Self::value) of one move.
    pub(crate) fn begin_after(&mut self, choice: Choice, is_hold_full: bool, nodes: u64) {
        let first = Move::first(choice, &self.outlook, is_hold_full);
        self.beam.start(&self.outlook, &[first], nodes);
    }

    /// That of the best line of the search, as for a [`Candidate`].
    pub(crate) fn value(&self) -> f32 {
        self.beam.value()
    }

    /// Every move of the last game that it began on.
    pub(crate) fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The boards made so far, in all searches.
    pub(crate) const fn nodes(&self) -> u64 {
        self.beam.nodes()
    }

    fn look_at(&mut self, game: &impl Playable) {
        let (untimed, mut outlook) = (game.untimed(), Outlook::of(game));
        outlook.is_under_attack |= self.is_in_battle;
        // Without previews, a first hold would bring a piece that no player could have seen.
        let held = untimed.piece_after_hold().map(|_| routes_after_hold(game)).unwrap_or_default();
        self.consider(outlook, untimed.held().is_some(), routes(game), held);
    }

    /// Takes up a position, with the routes for the piece in play and for the one that a hold brings.
    pub(crate) fn consider(
        &mut self,
        outlook: Outlook,
        is_hold_full: bool,
        plain: Vec<Route>,
        held: Vec<Route>,
    ) {
        let all = plain
            .into_iter()
            .map(|route| (route, false))
            .chain(held.into_iter().map(|route| (route, true)));
        (self.routes, self.first_moves) = all
            .map(|(route, holds)| {
                let choice = Choice::new(route.lock().piece(), route.lock().spin(), holds);
                (route, Move::first(choice, &outlook, is_hold_full))
            })
            .unzip();
        (self.outlook, self.best) = (outlook, None);
    }

    /// Searches about so many boards, unless `may_go_on` says to stop first.
    pub(crate) fn search(&mut self, nodes: u64, mut may_go_on: impl FnMut() -> bool) {
        self.beam.start(&self.outlook, &self.first_moves, nodes);
        while !self.beam.is_done() && may_go_on() {
            self.beam.advance();
        }
        if self.beam.is_done() || self.best.is_none() {
            self.best = self.beam.best();
        }
    }
}

/// Searches once to learn the machine's speed, and then as widely as there is `time` for. A search
/// is given its number of nodes, and a way to ask whether any time is left.
fn widen(time: Duration, mut search: impl FnMut(u64, &dyn Fn() -> bool)) {
    let (started, mut nodes) = (Instant::now(), TRIAL_NODES);
    let left = || time.saturating_sub(started.elapsed());
    loop {
        let began = Instant::now();
        search(nodes, &|| !left().is_zero());
        let affordable = nodes as f64 * 0.85 * left().div_duration_f64(began.elapsed());
        if affordable.is_nan() || affordable < 1.5 * nodes as f64 || nodes > MOST_NODES {
            return;
        }
        nodes = affordable.min(1000.0 * nodes as f64) as u64;
    }
}
