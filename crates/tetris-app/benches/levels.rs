//! How the bot plays at each level, and how long a slice of its work takes.

use std::time::{Duration, Instant};

use tetris_app::{BotMatch, Level};
use tetris_core::{Contest, Mode, Player, Preset, Setup, Verdict};
use tetris_formats::replay::{Header, Replay};

const SEEDS: u64 = 20;
const LONGEST: Duration = Duration::from_secs(600);

/// Plays from one deadline to the next, as a front-end does, and adds the time for each to `slices`.
fn play(
    levels: [Level; 2],
    contest: Option<Contest>,
    seed: u64,
    slices: &mut Vec<Duration>,
) -> BotMatch {
    let mut header = Header::new(Preset::Modern.rules().clone(), Setup::new(Mode::Endless, seed));
    header.contest = contest;
    let (mut bots, mut now) = (BotMatch::new(header, levels).unwrap(), Duration::ZERO);
    while let Some(wait) = bots.until_deadline().filter(|_| now < LONGEST) {
        now += wait;
        let started = Instant::now();
        bots.run_for(wait, now);
        slices.push(started.elapsed());
    }
    bots
}

/// Seven bots at once, a millisecond at a time: the longest that a key could have to wait.
fn crowd(level: Level) {
    let replay: Replay = "tetris-replay 2\nrules versus\nduel battle\nseats 7".parse().unwrap();
    let mut bots = BotMatch::new(replay.header().clone(), [level; 2]).unwrap();
    let mut times = Vec::from_iter((0..15_000).map(|_| {
        let started = Instant::now();
        bots.run_for(Duration::from_millis(1), Duration::ZERO);
        started.elapsed()
    }));
    times.sort();
    let [median, high] = [500, 999].map(|permille| times[times.len() * permille / 1000]);
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!(
        "Seven bots of level {level}, each ms: median {median:.1?}, mean {mean:.1?}, 99.9% {high:.1?}"
    );
}

fn master(level: Level) {
    let levels = Vec::from_iter((0..SEEDS).map(|seed| {
        let header = Header::new(Preset::Arcade.rules().clone(), Setup::new(Mode::Master, seed));
        let mut bot = BotMatch::new(header, [level; 2]).unwrap();
        bot.run_for(3 * LONGEST, Duration::ZERO);
        bot.play().games()[0].level()
    }));
    println!("In master, level {level} reaches {levels:?}");
}

fn main() {
    println!("{SEEDS} games of up to {} s each. Slices are in ms.", LONGEST.as_secs());
    println!("level  pieces/s  rows/min  lasts, s  beats the last  slice: median  99.9%");
    let mut weaker = None;
    for level in Level::all() {
        let mut slices = Vec::new();
        let alone =
            Vec::from_iter((0..SEEDS).map(|seed| play([level; 2], None, seed, &mut slices)));
        let sum = |each: fn(&BotMatch) -> u32| f64::from(alone.iter().map(each).sum::<u32>());
        let seconds = sum(|game| game.play().time().0) / 1000.0;
        let wins = weaker.replace(level).map_or("-".into(), |weaker| {
            let battle = |seed| play([level, weaker], Some(Contest::Battle), seed, &mut Vec::new());
            let verdicts = (0..SEEDS).filter_map(|seed| battle(seed).play().duel()?.verdict());
            verdicts.filter(|&verdict| verdict == Verdict::Won(Player::One)).count().to_string()
        });
        slices.sort();
        let slice = |permille: usize| slices[slices.len() * permille / 1000].as_secs_f64() * 1000.0;
        println!(
            "{level:>5}  {:>8.2}  {:>8.1}  {:>8.0}  {wins:>14}  {:>13.3}  {:>5.2}",
            sum(|game| game.play().games()[0].pieces()) / seconds,
            sum(|game| game.attack(Player::One.into())) * 60.0 / seconds,
            seconds / SEEDS as f64,
            slice(500),
            slice(999),
        );
    }
    let best = Level::all().last().unwrap();
    crowd(best);
    master(best);
}
