//! Whether a move threw away a spin.

use tetris_core::{Choice, ColourLayer, Game, Piece, Rotation, RuleSource, Spin};

use crate::Route;
use crate::generator::{Batch, Generator};

/// The spin among a turn's `routes` that clears the most, unless `played` makes one itself, or
/// leaves both the piece and as good a slot for later.
pub(super) fn missed_spin<R: RuleSource, C: ColourLayer>(
    game: &Game<R, C>,
    routes: &[Route],
    played: Choice,
) -> Option<Choice> {
    let spins = routes.iter().filter(|route| route.lock().spin() == Spin::Full);
    let best = spins.rev().max_by_key(|route| route.lock().lines())?;
    let (kind, lines) = (best.lock().piece().kind(), best.lock().lines());
    let mut board = *game.board();
    let cleared = board.place(&played.piece)?;
    if lines == 0 || played.spin == Spin::Full && cleared > 0 {
        return None;
    }
    let mut is_kept = false;
    if played.piece.kind() != kind {
        let (mut batch, start) = (Batch::new(), Piece::new(game.rules(), kind, Rotation::Up)?);
        batch.push(&board);
        Generator::new(game.rules()).placements(&batch, &start).for_each(0, |later| {
            is_kept |= later.spin() == Spin::Full && { board }.place(&later.piece()) >= Some(lines);
        });
    }
    (!is_kept).then(|| best.choice())
}
