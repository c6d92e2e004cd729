//! A bot of your own: the move generator lists the placements, and you say which is best.

use tetris_bot::generator::{Batch, Generator, Placement};
use tetris_bot::{Playable, route_to};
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
        generator.placements(&batch, &piece).for_each(0, |placement| placements.push(placement));
        let cost = |placement: &&Placement| cost(*game.board(), &placement.piece());
        let best = placements.iter().min_by_key(cost).expect("a piece can always be dropped");

        // The game takes buttons, not placements, so that no bot can cheat.
        let route = route_to(&game, &best.piece(), best.spin()).expect("every placement has one");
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
