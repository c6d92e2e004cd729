//! The bot's search, spread over the game's clock so that no frame or key waits for much of it.

use tetris_bot::{Bot, Budget, Route};
use tetris_core::{Millis, Rules};
use tetris_formats::replay::MatchGame;

/// The game time from one slice of thought to the next.
pub(crate) const SLICE: Millis = Millis(8);
/// The boards that a slice is planned to take.
const SLICE_NODES: u32 = 500;

#[derive(Debug)]
pub(crate) struct Thinker {
    bot: Box<Bot>,
    slices_left: u32,
}

impl Thinker {
    /// For a player who places each piece as it is told.
    pub(crate) fn exact(rules: &Rules) -> Self {
        Self { bot: Box::new(Bot::for_battle(rules)), slices_left: 0 }
    }

    /// For one who may not. The network's tall stacks leave no room for a slip.
    pub(crate) fn forgiving(rules: &Rules) -> Self {
        Self { bot: Box::new(Bot::without_network(rules)), slices_left: 0 }
    }

    /// Starts on the piece in play, from where it will have fallen to when the thinking is done. If it
    /// would have locked by then, there is less thinking.
    pub(crate) fn begin(&mut self, game: &MatchGame, nodes: u32) {
        let mut slices = nodes.div_ceil(SLICE_NODES);
        while slices > 1 && later(game, slices * SLICE.0).is_none() {
            slices /= 2;
        }
        let then = later(game, slices * SLICE.0);
        self.bot.begin(then.as_ref().unwrap_or(game), nodes.min(slices * SLICE_NODES).into());
        self.slices_left = slices;
    }

    /// Thinks for one slice, and after the last returns the route.
    pub(crate) fn carry_on(&mut self) -> Option<Route> {
        // A search can turn out larger than planned.
        self.bot.think((SLICE_NODES * 3 / 2).into());
        self.slices_left = self.slices_left.saturating_sub(1);
        self.bot.best().filter(|_| self.slices_left == 0).cloned()
    }

    /// The route that is so many `places` behind the best, by one slice of thought.
    pub(super) fn runner_up(&mut self, game: &MatchGame, places: usize) -> Option<Route> {
        let ranking = self.bot.rank(game, Budget::Nodes(SLICE_NODES.into()));
        ranking.get(places).or(ranking.last()).map(|candidate| candidate.route().clone())
    }
}

/// The game after so many ms without input, if the same piece is still in play.
pub(super) fn later(game: &MatchGame, wait: u32) -> Option<MatchGame> {
    let mut then = game.clone();
    then.advance(Millis(wait), |_| {});
    (then.pieces() == game.pieces() && then.piece().is_some()).then_some(then)
}
