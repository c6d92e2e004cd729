//! Tunes the attacking weights by self-play, and prints them for `src/weights.rs`.
//!
//! ```text
//! cargo run --release -p tetris-bot --example tune -- GENERATIONS [NODES]
//! ```
//!
//! Each trial nudges every weight up or down at random, and plays that bot against the one with the
//! opposite nudges: a battle, and the same pieces alone. The weights then move towards the better.
//! Its seeds are all above 2^32, so that a bot can be judged on those below.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::thread;

use tetris_bot::{Bot, Budget, Playable, Weights};
use tetris_core::{Contest, Duel, Event, Game, Input, Player, Preset, Verdict};

const COUNT: usize = Weights::NAMES.len();
const TRIALS_A_GENERATION: u64 = 24;
const PIECES: u32 = 250;
/// What winning a battle is worth, in rows a piece.
const WIN: f64 = 0.025;

/// Rows sent for each piece of a game alone. Topping out loses the pieces that were left.
fn alone(weights: Weights, seed: u64, budget: Budget) -> f64 {
    let (mut game, mut rows) = (Game::new(Preset::Modern, seed), 0.0);
    let mut bot = Bot::with_weights(game.rules(), weights);
    while let Some(route) = bot.choose(&game, budget).filter(|_| game.pieces() < PIECES) {
        route.buttons().iter().for_each(|&button| game.tap(button));
        rows += f64::from(route.lock().attack());
    }
    rows / f64::from(PIECES)
}

/// By how much the first does better than the second in a battle.
fn battle(weights: [Weights; 2], seed: u64, budget: Budget) -> f64 {
    let mut duel =
        Duel::new(Contest::Battle, [seed, !seed].map(|seed| Game::new(Preset::Modern, seed)), seed);
    let mut bots = weights.map(|weights| Bot::with_weights(Preset::Modern.rules(), weights));
    for player in Player::BOTH.into_iter().cycle().take(4 * PIECES as usize) {
        let route = bots[player.index()].choose(duel.game(player).game(), budget);
        for &button in route.iter().flat_map(|route| route.buttons()) {
            duel.apply(player, Input::Tap(button), |_, _: Event| {});
        }
        if let Some(Verdict::Won(winner)) = duel.verdict() {
            return if winner == Player::One { WIN } else { -WIN };
        }
    }
    0.0
}

fn random(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let generations: u64 = args.next().ok_or("give the number of generations")?.parse()?;
    let budget = Budget::Nodes(args.next().map_or(Ok(5000), |nodes| nodes.parse())?);
    let threads = thread::available_parallelism()?.get() as u64;

    let mut mean = Weights::ATTACKING.0.map(f64::from);
    for generation in 0..generations {
        let nudges = mean.map(|weight| 0.2 * weight.abs() + 8.0);
        let trial = |trial: u64| {
            let (seed, signs) = (
                random((Weights::ATTACKING.0, generation, trial)) | 1 << 32,
                random((trial, generation, mean[0].to_bits())),
            );
            let nudge: [f64; COUNT] = std::array::from_fn(|index| {
                if signs >> index & 1 == 0 { nudges[index] } else { -nudges[index] }
            });
            let pair = [1.0, -1.0].map(|way| {
                Weights(std::array::from_fn(|index| {
                    (mean[index] + way * nudge[index]).round() as i32
                }))
            });
            let [up, down] = pair.map(|weights| alone(weights, seed, budget));
            (nudge, (up - down).clamp(-0.15, 0.15) + battle(pair, seed, budget), (up + down) / 2.0)
        };
        let results: Vec<_> = thread::scope(|scope| {
            let share = |first| {
                scope.spawn(move || {
                    (first..TRIALS_A_GENERATION)
                        .step_by(threads as usize)
                        .map(trial)
                        .collect::<Vec<_>>()
                })
            };
            let shares: Vec<_> = (0..threads).map(share).collect();
            shares
                .into_iter()
                .flat_map(|share| share.join().expect("a trial does not panic"))
                .collect()
        });
        let rate =
            30.0 * (1.0 - 0.8 * generation as f64 / generations as f64) / results.len() as f64;
        for (nudge, gain, _) in &results {
            mean.iter_mut().zip(nudge).for_each(|(weight, nudge)| *weight += rate * gain * nudge);
        }
        let rows = results.iter().map(|result| result.2).sum::<f64>() / results.len() as f64;
        eprintln!(
            "generation {generation}: {rows:.3} rows a piece; {:?}",
            mean.map(|weight| weight.round() as i32)
        );
    }
    Weights::NAMES
        .iter()
        .zip(mean)
        .for_each(|(name, weight)| println!("{name} = {}", weight.round()));
    Ok(())
}
