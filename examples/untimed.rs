//! A whole game on the untimed API. Type some letters and Enter; each line is one turn, after which
//! the piece falls a row.

use std::io;

use tetris_core::{Direction, DropOutcome, Game, Piece, Preset, Turn};

const HELP: &str = "a d move, w turns, s drops, c holds, Enter plays them";

fn main() -> io::Result<()> {
    let mut game = Game::new(Preset::Modern, 42);
    println!("{game}\n{HELP}");

    for line in io::stdin().lines() {
        for letter in line?.chars() {
            match letter {
                'a' => _ = game.shift(Direction::Left),
                'd' => _ = game.shift(Direction::Right),
                'w' => _ = game.rotate(Turn::Clockwise),
                'c' => _ = game.hold(),
                's' => announce(game.hard_drop()),
                _ => println!("{HELP}"),
            }
        }
        if !game.is_over() {
            announce(game.step_down());
        }

        let name = |piece: Piece| game.rules().name_of(piece.kind());
        let next: String = game.previews().filter_map(name).collect();
        let held = game.held().and_then(name).unwrap_or('-');
        println!("{game}\nnext {next}, hold {held}, {} points", game.score());
        if game.is_over() {
            break;
        }
    }
    Ok(())
}

fn announce(outcome: DropOutcome) {
    match outcome {
        DropOutcome::Fell | DropOutcome::Locked(_) => {}
        DropOutcome::Landed => println!("Landed: one more turn to slide."),
        DropOutcome::Cleared(lock) => println!("Cleared {} for {}.", lock.lines(), lock.points()),
        DropOutcome::ClearedFour(lock) => println!("Four at once for {}!", lock.points()),
        // Drops that were typed after the last one have no lock.
        DropOutcome::GameOver(None) => {}
        DropOutcome::GameOver(Some(_)) => println!("Game over."),
    }
}
