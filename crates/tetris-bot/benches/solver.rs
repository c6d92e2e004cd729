//! How long the solver takes: for whole patterns, for one queue from an empty field, and for a slice.

use std::num::NonZeroUsize;
use std::time::Instant;

use tetris_bot::solver::{Goal, Solver};
use tetris_core::{Board, Game, Preset, Rules};

const RULES: &Rules = Preset::Modern.rules();
const PATTERNS: [(&str, &str, &str); 5] = [
    ("the opener", "#####...../######..../#######.../######....", "I,*p4"),
    ("the 6x4 box", "####....../####....../####....../####......", "*p7"),
    ("a 2x4 wall", "##......../##......../##......../##........", "*p7,*p2"),
    ("an empty field", "..........", "[IOSL]!,*p7"),
    ("a rough stack", "#........./##..##..../##.###..../######....", "*p3,*p4"),
];
const QUEUES: u64 = 500;
const SLICE: u64 = 10_000;

fn millis(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    1e3 * started.elapsed().as_secs_f64()
}

fn print_spread(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let [median, high, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{name}: median {median:.2} ms, 99 in 100 within {high:.2} ms, slowest {most:.2} ms");
}

/// The first eleven pieces of a game.
fn opening(seed: u64) -> String {
    let mut game = Game::new(RULES, seed);
    let mut next = || {
        let letter = RULES.name_of(game.piece()?.kind());
        game.hard_drop();
        letter
    };
    let first: String = (0..5).filter_map(|_| next()).collect();
    let seen = game.piece().into_iter().chain(game.previews());
    first.chars().chain(seen.filter_map(|piece| RULES.name_of(piece.kind()))).collect()
}

fn main() {
    let solver = |board: &Board, pattern: &str| {
        Solver::new(RULES, board, pattern, Goal::new(4)).expect("it is within the limits")
    };
    for (name, picture, pattern) in PATTERNS {
        let (board, mut counts) = (picture.parse().expect("it is a board"), (0, 0));
        let [one, two] = [1, 2].map(|threads| {
            let threads = NonZeroUsize::new(threads).expect("it is not 0");
            let mut run = || {
                let mut solver = solver(&board, pattern);
                solver.think_on(threads, u64::MAX);
                counts = (solver.solved(), solver.queues());
            };
            (0..3).map(|_| millis(&mut run)).fold(f64::INFINITY, f64::min)
        });
        let (solved, queues) = counts;
        println!("{name}, {pattern}: {solved}/{queues} in {one:.1} ms; {two:.1} on two threads");
    }

    let (empty, mut slices, mut solved) = (*Game::new(RULES, 0).board(), Vec::new(), 0);
    let times = (1..=QUEUES).map(opening).map(|queue| {
        millis(|| {
            let (mut solver, mut is_finished) = (solver(&empty, &queue), false);
            while !is_finished {
                slices.push(millis(|| is_finished = solver.think(SLICE)));
            }
            solved += solver.solutions().count();
        })
    });
    print_spread("one queue from an empty field", times.collect());
    println!("{solved} of those {QUEUES} have a perfect clear");
    print_spread(&format!("a slice of {SLICE} steps"), slices);
}
