//! A bot of your own: the move generator lists the choices, and you say which is best.

use tetris_bot::generator::Generator;
use tetris_core::{Board, Game, Piece, PlaceError, Preset};

const PIECES: u32 = 200;

fn main() -> Result<(), PlaceError> {
    let mut game = Game::new(Preset::Modern, 42);
    let mut generator = Generator::new(game.rules());
    let mut choices = Vec::new();

    while game.pieces() < PIECES {
        // With and without hold, tucks and spins included.
        generator.choices(&game, &mut choices);
        let best = choices.iter().min_by_key(|choice| cost(*game.board(), &choice.piece));
        let Some(&best) = best else { break };
        // To press buttons instead, as in a timed game, `tetris_bot::route_to` finds them.
        game.place(best)?;
    }
    println!("{game}\n{} pieces, {} lines", game.pieces(), game.lines());
    Ok(())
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
