//! The hint in zen: where the bot would put the piece.

use tetris_core::{Millis, Piece};
use tetris_formats::replay::MatchGame;

use super::bot::{SLICE, Thinker};

/// The boards that the bot looks at for a hint.
const NODES: u32 = 8000;

#[derive(Debug)]
pub(crate) struct Advice {
    /// When to think on. `None` once there is an answer.
    pub(crate) due: Option<Millis>,
    thinker: Option<Thinker>,
    /// The pieces that had locked when it was asked for.
    pieces: u32,
    target: Option<Piece>,
}

impl Advice {
    pub(crate) fn ask(game: &MatchGame) -> Self {
        Self { due: Some(game.time()), thinker: None, pieces: game.pieces(), target: None }
    }

    /// Thinks for a slice, once there is a piece to think about.
    pub(crate) fn think(&mut self, game: &MatchGame) {
        match &mut self.thinker {
            Some(thinker) => self.target = thinker.carry_on().map(|route| route.lock().piece()),
            None if game.piece().is_none() => {}
            None => self.thinker.insert(Thinker::forgiving(game.rules())).begin(game, NODES),
        }
        let goes_on = self.target.is_none() && self.pieces == game.pieces() && !game.is_over();
        self.due = game.time().0.checked_add(SLICE.0).map(Millis).filter(|_| goes_on);
    }

    /// The piece where it should go, for as long as that is the one in play or a hold would bring it.
    pub(crate) fn target(&self, game: &MatchGame) -> Option<Piece> {
        let (target, piece) = self.target.zip(game.piece())?;
        let is_at_hand = target.kind() == piece.kind() || game.can_hold();
        (self.pieces == game.pieces() && is_at_hand).then_some(target)
    }
}
