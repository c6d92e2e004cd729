//! A bot of your own: the move generator lists the placements, and you say which is best.

use tetris_bot::generator::{Batch, Generator};
use tetris_bot::{Playable, routes};
use tetris_core::{Board, Game, Piece, Preset};

const PIECES: u32 = 200;

fn main() {
    let mut game = Game::new(Preset::Modern, 42);
    let mut generator = Generator::new(game.rules());
    let mut batch = Batch::new();

    while game.pieces() < PIECES
        && let Some(piece) = game.piece()
    {
        // A search that looks further ahead would push up to sixteen boards.
        batch.clear();
        batch.push(game.board());
        let mut placements = Vec::new();
        generator.placements(&batch, &piece).for_each_piece(0, |piece| placements.push(piece));
        let best = placements.into_iter().min_by_key(|piece| cost(*game.board(), piece));

        // The game takes buttons, not placements, so that no bot can cheat.
        let route = routes(&game)
            .into_iter()
            .find(|route| best.is_some_and(|best| route.lock().piece().cells().eq(best.cells())))
            .expect("every placement has a route");
        for &button in route.buttons() {
            game.tap(button);
        }
    }
    println!("{game}\n{} pieces, {} lines", game.pieces(), game.lines());
}

/// How bad the board is once `piece` has locked: covered holes, an uneven top, and height.
fn cost(mut board: Board, piece: &Piece) -> u32 {
    board.place(piece);
    let (mut holes, mut steps, mut covered) = (0, 0, 0_u16);
    let between_columns = u16::MAX >> (17 - board.width());
    for y in (0..board.stack_height()).rev() {
        holes += (covered & !board.row(y)).count_ones();
        covered |= board.row(y);
        steps += ((covered ^ covered >> 1) & between_columns).count_ones();
    }
    8 * holes + steps + 2 * u32::from(piece.y())
}
