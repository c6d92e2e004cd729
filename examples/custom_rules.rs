//! Rules and pieces of your own: a narrow well, two pieces of three cells, and other points.

use std::error::Error;

use tetris_core::rules::{Multiplier, PieceSet};
use tetris_core::{Direction, Game, Preset, Queued, Rules, Turn};

fn main() -> Result<(), Box<dyn Error>> {
    let mut spec = *Preset::Modern.rules().spec();
    spec.width = 6;
    spec.height = 8;
    // They are named A, B and so on. `PieceSpec` gives each a name, a colour and kicks instead.
    spec.pieces = PieceSet::from_shapes(&["###".parse()?, "#./##".parse()?])?;
    spec.scoring.clears.plain = [0, 7, 20, 50, 0, 0];
    spec.scoring.perfect_clear = [0; 6];
    spec.scoring.multiplier = Multiplier::None;
    spec.scoring.hard_drop = 0;
    let rules = Rules::new(spec)?;

    // Any number of games can borrow the same rules. This one is dealt A, A and B first.
    let mut game = Game::new(Queued::new(&rules, "AAB")?, 1);
    for wall in [Direction::Left, Direction::Right] {
        while game.shift(wall) {}
        game.hard_drop();
    }
    game.rotate(Turn::Clockwise);
    game.hard_drop();
    println!("{game}\n{} line for {} points", game.lines(), game.score());

    // Rules that cannot be played are refused here, so that no game fails later.
    spec.width = 4;
    spec.pieces = PieceSet::from_shapes(&["#####".parse()?])?;
    if let Err(error) = Rules::new(spec) {
        println!("refused: {error}");
    }
    Ok(())
}
