//! The placements of a piece under instant gravity, which the generator knows nothing of.

use tetris_core::{Board, Piece, Rules, Turn};

/// Where a piece can go from `start`, if it falls as far as it can after every shift and turn.
pub(super) fn placements(rules: &Rules, board: &Board, start: Piece) -> Vec<Piece> {
    let landed = |mut piece: Piece| {
        piece = piece.at(piece.x(), piece.y().min(board.stack_height()));
        while piece.y() > 0 && board.fits(&piece.at(piece.x(), piece.y() - 1)) {
            piece = piece.at(piece.x(), piece.y() - 1);
        }
        piece
    };
    let lifted = (0..=rules.spec().start.lift)
        .map(|lift| start.at(start.x(), start.y().saturating_add(lift)));
    let mut found = Vec::from_iter(lifted.filter(|piece| board.fits(piece)).take(1).map(landed));
    let mut tried = 0;
    while let Some(&piece) = found.get(tried) {
        let shifted =
            [-1, 1].map(|right| Some(piece.at(piece.x().wrapping_add_signed(right), piece.y())));
        let turned = [Turn::Clockwise, Turn::CounterClockwise]
            .map(|turn| piece.turned(rules, board, turn).map(|turned| turned.piece));
        for moved in shifted.into_iter().chain(turned).flatten().filter(|moved| board.fits(moved)) {
            let moved = landed(moved);
            if !found.contains(&moved) {
                found.push(moved);
            }
        }
        tried += 1;
    }
    found
}
