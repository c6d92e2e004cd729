//! Times `tetris-bot perft`, and checks every long count that is known.
//!
//! An argument is the path of a peer to time in the same run. It is started as `PEER QUEUE`, or as
//! `PEER QUEUE PICTURE` for a board, and must print `Nodes: COUNT`, as Cobra's `bench` does.

use std::process::Command;
use std::time::Instant;

const POSITIONS: &str = include_str!("../../tetris-core/tests/data/positions.txt");
/// From the empty board, as Cobra publishes them.
const PUBLISHED: [(&str, u64); 8] = [
    ("IOLJSZT", 2_647_076_135),
    ("IOLJSZ", 67_002_200),
    ("TIOLJSZ", 2_785_677_550),
    ("ZTIOLJS", 2_741_273_038),
    ("SZTIOLJ", 2_740_055_656),
    ("JSZTIOL", 2_801_460_686),
    ("LJSZTIO", 2_852_978_763),
    ("OLJSZTI", 2_689_379_684),
];
const ROUNDS: usize = 3;

struct Case {
    kind: &'static str,
    board: Option<&'static str>,
    queue: &'static str,
    nodes: u64,
}

enum Runner {
    Ours { threads: &'static str },
    Peer(String),
}

impl Runner {
    fn count(&self, case: &Case) -> Option<u64> {
        let output = match self {
            Self::Ours { threads } => Command::new(env!("CARGO_BIN_EXE_tetris-bot"))
                .args(["perft", case.queue, "--threads", threads])
                .args(case.board.iter().flat_map(|board| ["--board", board]))
                .output(),
            Self::Peer(path) => Command::new(path).arg(case.queue).args(case.board).output(),
        };
        let text = String::from_utf8(output.expect("the program starts").stdout).ok()?;
        text.rsplit("Nodes:").next()?.split_whitespace().next()?.parse().ok()
    }

    /// The seconds for all the cases, and how many counts were wrong or missing.
    fn time(&self, cases: &[&Case]) -> (f64, usize) {
        let started = Instant::now();
        let wrong = cases.iter().filter(|case| self.count(case) != Some(case.nodes)).count();
        assert!(wrong == 0 || matches!(self, Self::Peer(_)), "{wrong} of our counts are wrong");
        (started.elapsed().as_secs_f64(), wrong)
    }
}

fn main() {
    let boards = POSITIONS.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let fields: Vec<_> = line.split(' ').collect();
        Case {
            kind: fields[0],
            board: Some(fields[1]),
            queue: fields[11],
            nodes: fields[12].parse().unwrap(),
        }
    });
    let empty = PUBLISHED.map(|(queue, nodes)| Case { kind: queue, board: None, queue, nodes });
    let cases: Vec<Case> = empty.into_iter().chain(boards).collect();
    let mut runners = vec![
        ("ours, 1 thread", Runner::Ours { threads: "1" }),
        ("ours, 2 threads", Runner::Ours { threads: "2" }),
    ];
    runners.extend(
        std::env::args()
            .skip(1)
            .filter(|arg| arg != "--bench")
            .map(|path| ("peer", Runner::Peer(path))),
    );

    for kind in ["IOLJSZT", "play"] {
        let chosen: Vec<_> = cases.iter().filter(|case| case.kind == kind).collect();
        let nodes: u64 = chosen.iter().map(|case| case.nodes).sum();
        println!("{kind}: {nodes} nodes, best of {ROUNDS}");
        // They take turns, so that a change in the machine's speed touches all alike.
        let rounds: Vec<Vec<_>> = (0..ROUNDS)
            .map(|_| runners.iter().map(|(_, runner)| runner.time(&chosen)).collect())
            .collect();
        let best =
            |runner: usize| rounds.iter().map(|round| round[runner].0).fold(f64::MAX, f64::min);
        for (index, (name, _)) in runners.iter().enumerate() {
            let (seconds, wrong) = (best(index), rounds[0][index].1);
            let doubt = if wrong > 0 {
                format!("  ({wrong} of {} counts differ)", chosen.len())
            } else {
                String::new()
            };
            let rate = nodes as f64 / seconds / 1e6;
            println!(
                "  {name:<16} {seconds:>6.2} s {rate:>6.0} M nodes/s  {:.2} times our time{doubt}",
                seconds / best(0)
            );
        }
    }
    let rest: Vec<_> =
        cases.iter().filter(|case| !["IOLJSZT", "play"].contains(&case.kind)).collect();
    runners[1].1.time(&rest);
    println!("the other {} counts are right too", rest.len());
}
