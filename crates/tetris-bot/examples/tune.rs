//! Tunes one column of `src/evaluation/weights.rs` by self-play, on one thread, and prints it.
//!
//! ```text
//! cargo run --release -p tetris-bot --example tune -- attacking|careful|grounded GENERATIONS
//! ```
//!
//! Each trial nudges every weight up or down at random, and plays that bot and the one with the
//! opposite nudges on the same pieces. The weights then move towards the better. A weight that is
//! zero stays so. Its seeds are all above 2^32, and it judges the result on some below.
//!
//! The network adds to what the attacking weights count, so train it again if they change.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};

use tetris_bot::{Bot, Budget, Weights};
use tetris_core::rules::RuleSpec;
use tetris_core::{Game, Input, Mode, Preset, Rules, Setup, TimedGame};

const COUNT: usize = Weights::NAMES.len();
const TRIALS_A_GENERATION: u64 = 24;
const JUDGING_SEEDS: u64 = 100;

/// A game by these weights from this seed, and how well it went.
type Trial = fn(Weights, u64) -> f64;

/// Plays up to so many pieces, and returns their number and the rows earned.
fn play(spec: RuleSpec, setup: Setup, weights: Weights, nodes: u64, pieces: u32) -> (u32, u32) {
    let rules = Rules::new(spec).expect("only the field differs from a preset");
    let game = Game::with_setup(&rules, &setup).expect("the level is one of the rules'");
    let is_timed = setup.level.is_some();
    let mut game = if is_timed { TimedGame::new(game) } else { TimedGame::without_timers(game) };
    let (mut bot, mut rows) = (Bot::with_weights(&rules, weights), 0);
    while game.pieces() < pieces && !game.is_over() {
        if is_timed && !game.is_grounded() {
            game.advance(game.next_deadline().unwrap_or_default(), |_| {});
        } else if let Some(route) = bot.choose(&game, Budget::Nodes(nodes)) {
            game.apply(Input::Place(route.choice()), |_| {});
            rows += u32::from(route.lock().attack());
        }
    }
    (game.pieces(), rows)
}

/// The rows earned in 250 pieces on a modern field that the network does not know.
fn attacking(weights: Weights, seed: u64) -> f64 {
    let mut spec = *Preset::Modern.rules().spec();
    spec.height = 18;
    play(spec, Setup::new(Mode::Endless, seed), weights, 5000, 250).1.into()
}

/// The pieces that it lasts with one preview, on a field so low that it cannot for long.
fn careful(weights: Weights, seed: u64) -> f64 {
    let mut spec = *Preset::Classic.rules().spec();
    spec.height = 6;
    play(spec, Setup::new(Mode::Endless, seed), weights, 600, 3000).0.into()
}

/// The same at the arcade's fastest gravity.
fn grounded(weights: Weights, seed: u64) -> f64 {
    let mut spec = *Preset::Arcade.rules().spec();
    spec.height = 9;
    play(spec, Setup::new(Mode::Endless, seed).with_level(500), weights, 600, 3000).0.into()
}

fn random(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}

fn rounded(weights: [f64; COUNT]) -> Weights {
    Weights(weights.map(|weight| weight.round() as i32))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let (start, trial, rate): (_, Trial, _) = match args.next().as_deref() {
        Some("attacking") => (Weights::ATTACKING, attacking, 20.0),
        Some("careful") => (Weights::CAREFUL, careful, 1.5),
        Some("grounded") => (Weights::GROUNDED, grounded, 1.5),
        _ => return Err("say which weights: attacking, careful or grounded".into()),
    };
    let generations: u64 = args.next().ok_or("give the number of generations")?.parse()?;

    let mut mean = start.0.map(f64::from);
    for generation in 0..generations {
        let (centre, mut sum) = (mean, 0.0);
        let rate = rate * (1.0 - 0.8 * generation as f64 / generations as f64);
        for number in 0..TRIALS_A_GENERATION {
            let seed = random((start.0, generation, number)) | 1 << 32;
            let nudges: [f64; COUNT] = std::array::from_fn(|index| {
                let size = if start.0[index] == 0 { 0.0 } else { 0.3 * centre[index].abs() + 20.0 };
                if random((seed, index)).is_multiple_of(2) { size } else { -size }
            });
            let [up, down] = [1.0, -1.0].map(|way| {
                trial(
                    rounded(std::array::from_fn(|index| centre[index] + way * nudges[index])),
                    seed,
                )
            });
            let step = rate * ((up + 1.0) / (down + 1.0)).ln() / TRIALS_A_GENERATION as f64;
            mean.iter_mut().zip(nudges).for_each(|(weight, nudge)| *weight += step * nudge);
            sum += (up + down) / 2.0;
        }
        eprintln!("generation {generation}: {:.0}", sum / TRIALS_A_GENERATION as f64);
    }
    for (name, weight) in Weights::NAMES.iter().zip(rounded(mean).0) {
        println!("{name} = {weight}");
    }
    let [before, after] = [start, rounded(mean)].map(|weights| {
        (1..=JUDGING_SEEDS).map(|seed| trial(weights, seed)).sum::<f64>() / JUDGING_SEEDS as f64
    });
    println!("On other seeds: {before:.0} before, and {after:.0} after.");
    Ok(())
}
