//! Trains the network by self-play, on one thread, and writes it to FILE after every round.
//!
//! ```text
//! cargo run --release -p tetris-bot --example train -- FILE ROUNDS [NODES [RATE]]
//! ```
//!
//! It goes on from the network in FILE, or starts afresh if there is none. The bot's own is
//! `src/evaluation/network.bin`. A round plays some thousands of pieces, and then moves the
//! network's value for recent positions towards what the search found there, and what followed.
//! Its seeds are all above 2^32, so that a bot can be judged on those below.

mod learner;
mod play;
mod random;

use std::error::Error;
use std::io::ErrorKind;
use std::sync::Arc;

use learner::Learner;
use play::{Record, play, rules_of};
use random::Random;
use tetris_bot::training::{Network, Pupil, Style};

/// Battles get more of the games, since luck plays a larger part in them.
const STYLES: [Style; 6] =
    [Style::Alone, Style::Battle, Style::Battle, Style::Battle, Style::Versus, Style::Versus];
const LESSONS_A_ROUND: usize = 4000;
const STEPS_A_ROUND: usize = 100;
/// Older lessons than these are forgotten, and so is all but the last third.
const MOST_LESSONS: usize = 300_000;
const ROUNDS_A_REPORT: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let file = args.next().ok_or("give the network's file")?;
    let rounds: usize = args.next().ok_or("give the number of rounds")?.parse()?;
    let nodes = args.next().map_or(Ok(4000), |nodes| nodes.parse())?;
    let rate = args.next().map_or(Ok(0.002), |rate| rate.parse())?;
    let bytes = match std::fs::read(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound => [0; Network::BYTES],
        read => read?.try_into().map_err(|_| format!("{file} is not a network of this size"))?,
    };
    let mut random =
        Random(bytes.iter().fold(0, |sum, &byte| sum.rotate_left(7) ^ u64::from(byte)));
    let mut learner = Learner::new(&bytes, &mut random);
    let mut network = Arc::new(Network::from_bytes(&bytes));

    let (mut lessons, mut records) = (Vec::new(), [Record::default(); Style::ALL.len()]);
    for round in 1..=rounds {
        let enough = lessons.len() + LESSONS_A_ROUND;
        while lessons.len() < enough {
            let style = STYLES[random.below(STYLES.len())];
            let mut pupil = Pupil::new(rules_of(style).rules(), network.clone());
            let (game, sum) = (
                play(&mut pupil, style, nodes, &mut random, &mut lessons),
                &mut records[style as usize],
            );
            (sum.pieces, sum.rows) = (sum.pieces + game.pieces, sum.rows + game.rows);
            sum.losses += game.losses;
        }
        let kept = ((round + 10) * LESSONS_A_ROUND / 3).min(MOST_LESSONS);
        lessons.drain(..lessons.len().saturating_sub(kept));
        let squares: f32 =
            (0..STEPS_A_ROUND).map(|_| learner.step(&lessons, rate, &mut random)).sum();
        let bytes = learner.to_bytes();
        network = Arc::new(Network::from_bytes(&bytes));
        std::fs::write(&file, bytes)?;

        if round % ROUNDS_A_REPORT == 0 {
            eprint!("round {round}: error {:.2}", (squares / STEPS_A_ROUND as f32).sqrt());
            for (style, record) in Style::ALL.iter().zip(std::mem::take(&mut records)) {
                let [rows, losses] = [record.rows, 1000 * record.losses]
                    .map(|count| f64::from(count) / f64::from(record.pieces));
                eprint!("; {style:?} {rows:.3} rows a piece, {losses:.1} losses in 1,000");
            }
            eprintln!();
        }
    }
    Ok(())
}
