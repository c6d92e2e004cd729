//! Measures the rows of garbage that the bot earns a piece, over 1,000 pieces on each of ten seeds.
//!
//! ```text
//! cargo run --release -p tetris-bot --example attack -- [--think MS | --nodes N] [--rules NAME] [--battle]
//! ```

use std::time::{Duration, Instant};

use clap::Parser;
use tetris_bot::{Bot, Budget, Playable};
use tetris_core::{Game, Preset};

const PIECES: u32 = 1000;
const SEEDS: u32 = 10;

#[derive(Parser)]
struct Options {
    /// The time for a move
    #[arg(long, value_name = "MS", default_value_t = 20)]
    think: u64,
    /// The boards for a move instead, which gives the same result on any machine
    #[arg(long, value_name = "N", conflicts_with = "think")]
    nodes: Option<u64>,
    /// The preset
    #[arg(long, value_name = "NAME", default_value = "modern")]
    rules: String,
    /// Play as if garbage could come at any time
    #[arg(long)]
    battle: bool,
}

fn main() -> Result<(), &'static str> {
    let Options { think, nodes, rules, battle } = Options::parse();
    let preset =
        *Preset::ALL.iter().find(|preset| preset.name() == rules).ok_or("no such preset")?;
    let budget = nodes.map_or(Budget::Time(Duration::from_millis(think)), Budget::Nodes);
    let (mut total, started) = (0, Instant::now());
    for seed in 1..=SEEDS {
        let (mut game, mut rows) = (Game::new(preset, seed.into()), 0);
        let mut bot = if battle { Bot::for_battle(game.rules()) } else { Bot::new(game.rules()) };
        while game.pieces() < PIECES
            && let Some(route) = bot.choose(&game, budget)
        {
            route.buttons().iter().for_each(|&button| game.tap(button));
            rows += u32::from(route.lock().attack());
        }
        println!("seed {seed}: {rows} rows in {} pieces", game.pieces());
        total += rows;
    }
    let (rows, time) =
        (f64::from(total) / f64::from(SEEDS * PIECES), started.elapsed() / (SEEDS * PIECES));
    println!("{rows:.3} rows a piece, at {time:.1?} a move");
    Ok(())
}
