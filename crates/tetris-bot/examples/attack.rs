//! Measures the rows of garbage that the bot earns a piece, over 1,000 pieces on each of ten seeds.
//!
//! ```text
//! cargo run --release -p tetris-bot --example attack -- [MS A MOVE]
//! ```

use std::time::Duration;

use tetris_bot::{Bot, Budget, Playable};
use tetris_core::{Game, Preset};

const PIECES: u32 = 1000;
const SEEDS: u32 = 10;

fn main() -> Result<(), std::num::ParseIntError> {
    let millis = std::env::args().nth(1).map_or(Ok(20), |millis| millis.parse())?;
    let budget = Budget::Time(Duration::from_millis(millis));
    let mut total = 0;
    for seed in 1..=SEEDS {
        let (mut game, mut rows) = (Game::new(Preset::Modern, seed.into()), 0);
        let mut bot = Bot::new(game.rules());
        while game.pieces() < PIECES
            && let Some(route) = bot.choose(&game, budget)
        {
            route.buttons().iter().for_each(|&button| game.tap(button));
            rows += u32::from(route.lock().attack());
        }
        println!("seed {seed}: {rows} rows in {} pieces", game.pieces());
        total += rows;
    }
    println!(
        "{:.3} rows a piece at {millis} ms a move",
        f64::from(total) / f64::from(SEEDS * PIECES)
    );
    Ok(())
}
