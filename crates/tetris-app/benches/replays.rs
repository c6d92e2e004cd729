//! Checking and seeking in long replays, and opening the menus on a large library.

#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use support::autoplay::autoplay;
use support::{Home, released};
use tetris_app::store::Disk;
use tetris_app::{Launch, Viewer};
use tetris_core::Millis;
use tetris_formats::replay::Replay;
use tetris_formats::text::{self, Limit};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const HOUR: u32 = 3_600_000;
const RUNS: usize = 11;
const SEEKS: u64 = 1000;

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (black_box(work()), started.elapsed())
}

/// Reads a file's bytes, and plays them once.
fn check(file: &[u8]) -> String {
    let replay: Replay = text::read(file, Limit::REPLAY).unwrap().parse().unwrap();
    replay.play().unwrap().to_json()
}

fn main() {
    long_replays();
    println!();
    large_libraries();
}

fn long_replays() {
    println!(
        "gravity  hours     inputs  file MB | check ms  M inputs/s  peak MB | open ms  slowest seek ms"
    );
    // Zen never ends, so any player lasts; from level 20 each piece also falls a row at a time.
    for (gravity, level) in [("slow", 1), ("instant", 20)] {
        for hours in [1, 10] {
            let replay = autoplay(
                support::header(&format!("mode zen\nlevel {level}")),
                Millis(hours * HOUR),
            );
            let (file, inputs) = (replay.to_string(), replay.entries().len());

            let before = MEMORY.current_usage();
            MEMORY.reset_peak_usage();
            let mut times: Vec<_> = (0..RUNS).map(|_| timed(|| check(file.as_bytes())).1).collect();
            let peak = MEMORY.peak_usage() - before;
            times.sort_unstable();
            let median = times[RUNS / 2].as_secs_f64();

            let (mut viewer, open) = timed(|| Viewer::new(replay.into()).unwrap());
            // Steps of 0.618 of the length land everywhere, going both ways.
            let length = u64::from(viewer.length().0);
            let seeks = (0..SEEKS)
                .map(|step| Millis((step * (length * 618_034 / 1_000_000) % length) as u32));
            let slowest = seeks.map(|time| timed(|| viewer.seek(time)).1).max().unwrap_or_default();

            println!(
                "{gravity:<8} {hours:>5} {inputs:>10} {:>8.2} | {:>8.1} {:>11.1} {:>8.2} | {:>7.1} {:>16.2}",
                file.len() as f64 / 1e6,
                median * 1e3,
                inputs as f64 / median / 1e6,
                peak as f64 / 1e6,
                open.as_secs_f64() * 1e3,
                slowest.as_secs_f64() * 1e3,
            );
        }
    }
}

/// Writes so many saves, and as many games that have ended, each with a score.
fn store_as_released(folder: &Path, games: usize) {
    let mut replay = autoplay(support::header("mode marathon"), Millis(30_000));
    let ended = replay.to_string();
    replay.truncate(usize::MAX);
    let save = replay.to_string();
    for shelf in ["saves", "replays", "scores"] {
        fs::create_dir(folder.join(shelf)).unwrap();
    }
    for game in 0..games {
        for (name, text) in [
            (format!("saves/{}.replay", released::id(games + game)), save.clone()),
            (format!("replays/{}.replay", released::id(game)), ended.clone()),
            released::score(game, game * 7919 % 100_003),
        ] {
            fs::write(folder.join(name), text).unwrap();
        }
    }
}

fn large_libraries() {
    println!(" games | first time, ms: title  replays   scores | later: title  replays   scores");
    for games in [200, 2000, 20_000] {
        let folder = tempfile::tempdir().unwrap();
        store_as_released(folder.path(), games);
        let home = Home(Rc::new(Disk::in_folder(folder.path())));
        let run = || {
            let (mut player, title) = timed(|| home.open(Launch::Menu));
            let [replays, scores] = ["Replays", "Scores"].map(|list| {
                let (menu, time) = timed(|| {
                    player.pick(list);
                    player.menu()
                });
                assert!(menu.items.iter().filter(|item| item.has_options).count() >= 10);
                player.pick("Back");
                time
            });
            player.select("Continue");
            [title, replays, scores].map(|time| time.as_secs_f64() * 1e3)
        };
        let (first, runs) = (run(), [(); RUNS].map(|()| run()));
        let later = [0, 1, 2].map(|page| {
            let mut times = runs.map(|run| run[page]);
            times.sort_unstable_by(f64::total_cmp);
            times[RUNS / 2]
        });
        let columns = |times: [f64; 3]| times.map(|time| format!("{time:>9.1}")).concat();
        println!("{games:>6} | {:>39} | {:>30}", columns(first), columns(later));
    }
}
