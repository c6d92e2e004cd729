//! What the review makes of the bot's levels, and how long it takes.

use std::time::{Duration, Instant};

use tetris_app::{BotMatch, Level};
use tetris_bot::review::{Review, Severity};
use tetris_core::{Mode, Preset, Setup};
use tetris_formats::replay::{Header, Match, Replay};

const SEEDS: u64 = 3;
const PIECES: u32 = 100;
const SLICE: u64 = 2000;

fn game_of(level: Level, mode: Mode, seed: u64) -> Replay {
    let header = Header::new(Preset::Modern.rules().clone(), Setup::new(mode, seed));
    let mut bots = BotMatch::new(header, [level; 2]).unwrap();
    while let Some(wait) =
        bots.until_deadline().filter(|_| bots.play().games()[0].pieces() < PIECES)
    {
        bots.run_for(wait, Duration::ZERO);
    }
    bots.replay().clone()
}

fn main() {
    let (mut slices, mut pieces) = (Vec::new(), 0);
    println!("mode      level  accuracy  mistakes and blunders in 100 pieces");
    for mode in [Mode::Endless, Mode::Sprint] {
        for level in Level::all().step_by(3) {
            let (mut accuracy, mut severities) = (0.0, Vec::new());
            for seed in 1..=SEEDS {
                let replay = game_of(level, mode, seed);
                let mut review = Review::new(&Match::new(replay.header()).unwrap().games()[0]);
                replay
                    .play_by_seat(|_, input, events, game| review.follow(input, events, game))
                    .unwrap();
                while review.progress() < 1.0 {
                    let started = Instant::now();
                    review.think(SLICE);
                    slices.push(started.elapsed());
                }
                accuracy += review.accuracy() / SEEDS as f32;
                severities.extend(review.remarks().iter().map(|remark| remark.severity()));
            }
            let bad = severities.iter().filter(|&&severity| severity >= Severity::Mistake).count();
            let (level, bad) = (level.to_string(), 100 * bad / severities.len());
            println!("{:<10}{level:>5}{accuracy:>10.1}{bad:>10}", mode.name());
            pieces += severities.len() as u32;
        }
    }
    slices.sort();
    let (total, slow) = (slices.iter().sum::<Duration>(), slices[slices.len() * 999 / 1000]);
    println!("{PIECES} pieces take {:.2?}.", total * PIECES / pieces);
    println!("Of slices of {SLICE} boards, 999 in 1,000 take {slow:.2?} or less.");
}
