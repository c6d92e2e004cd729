//! The bot: looks at a game, searches within a budget, and answers with buttons.

use std::time::{Duration, Instant};

use tetris_core::{Button, Game, Piece, Preset, Rules};

use crate::beam::{Beam, Move, Outlook};
use crate::weights::Weights;
use crate::{Playable, Route, routes};

/// The first search within a time, which shows how fast the machine is.
const TRIAL_NODES: u64 = 4000;

/// How much the bot may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// About so many boards. The same game and budget always give the same move.
    Nodes(u64),
    /// So much time. This needs a clock, which wasm lacks.
    Time(Duration),
}

/// A player that looks ahead through the previews and the hold.
///
/// ```
/// use tetris_bot::{Bot, Budget, Playable};
/// use tetris_core::{Game, Preset};
///
/// let mut game = Game::new(Preset::Modern, 1);
/// let mut bot = Bot::new(game.rules());
/// for _ in 0..50 {
///     let route = bot.choose(&game, Budget::Nodes(5000)).expect("the game is not over");
///     route.buttons().iter().for_each(|&button| game.tap(button));
/// }
/// assert!(game.lines() > 10);
/// ```
#[derive(Debug)]
pub struct Bot {
    beam: Beam,
    outlook: Outlook,
    routes: Vec<Route>,
    first_moves: Vec<Move>,
    /// From the last search that was finished, or else from as far as the first has got.
    best: Option<usize>,
}

impl Bot {
    /// A bot for games under `rules`. It attacks where it has the modern game's means to, and
    /// otherwise plays to survive.
    pub fn new(rules: &Rules) -> Self {
        let (spec, modern) = (rules.spec(), Preset::Modern.rules().spec());
        let has_means = (spec.pieces, spec.kicks, spec.randomizer, spec.hold)
            == (modern.pieces, modern.kicks, modern.randomizer, true)
            && spec.scoring.t_spins
            && spec.previews >= 3
            && spec.width >= 8
            && spec.height >= 16;
        Self::with_weights(rules, if has_means { Weights::ATTACKING } else { Weights::CAREFUL })
    }

    #[doc(hidden)]
    pub fn with_weights(rules: &Rules, weights: Weights) -> Self {
        let outlook = outlook(&Game::new(rules, 0));
        Self {
            beam: Beam::new(rules, weights, outlook.clone()),
            outlook,
            routes: Vec::new(),
            first_moves: Vec::new(),
            best: None,
        }
    }

    /// The best route for the piece in play, beginning with the hold button if it should be held.
    /// `None` if there is no piece.
    pub fn choose(&mut self, game: &impl Playable, budget: Budget) -> Option<Route> {
        let started = matches!(budget, Budget::Time(_)).then(Instant::now);
        let untimed = game.untimed();
        let mut held = Vec::new();
        if untimed.can_hold() && (untimed.held().is_some() || untimed.previews().len() > 0) {
            let mut after = game.clone();
            after.tap(Button::Hold);
            held = routes(&after);
        }
        self.consider(outlook(untimed), untimed.held().is_some(), routes(game), held);

        let is_in_time = |time| started.is_some_and(|started| started.elapsed() < time);
        match budget {
            Budget::Nodes(nodes) => self.search(nodes, || true),
            Budget::Time(time) => {
                let mut nodes = TRIAL_NODES;
                while is_in_time(time) || self.best.is_none() && nodes == TRIAL_NODES {
                    let began = Instant::now();
                    self.search(nodes, || is_in_time(time));
                    let left = time.saturating_sub(
                        started.map(|started| started.elapsed()).unwrap_or_default(),
                    );
                    let affordable =
                        nodes as f64 * 0.85 * left.as_secs_f64() / began.elapsed().as_secs_f64();
                    if affordable < 1.5 * nodes as f64 {
                        break;
                    }
                    nodes = affordable.min(1000.0 * nodes as f64) as u64;
                }
            }
        }
        self.best().cloned()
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
            .chain(held.into_iter().map(|route| (route.after_hold(), true)));
        (self.routes, self.first_moves) = all
            .map(|(route, holds)| {
                let (piece, spin) = (route.lock().piece(), route.lock().spin());
                (
                    route,
                    Move { piece, spin, uses_spare: outlook.has_spare && holds == is_hold_full },
                )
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

    /// If every move loses, any will do.
    pub(crate) fn best(&self) -> Option<&Route> {
        self.routes.get(self.best.unwrap_or(0))
    }
}

fn outlook<R: tetris_core::RuleSource, C: tetris_core::ColourLayer>(game: &Game<R, C>) -> Outlook {
    // The piece in play may come back out of the hold, and it will then be at its start.
    let in_play =
        game.piece().and_then(|piece| Piece::new(game.rules(), piece.kind(), Default::default()));
    Outlook {
        board: *game.board(),
        pieces: game.held().into_iter().chain(in_play).chain(game.previews()).collect(),
        has_spare: game.rules().spec().hold,
        back_to_back: game.is_back_to_back(),
        streak: game.streak(),
        garbage_waiting: game.garbage_waiting(),
    }
}
