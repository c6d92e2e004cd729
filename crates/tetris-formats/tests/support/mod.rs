//! Types replays, so that a test shows only the lines that matter to it.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tetris_formats::Error;
use tetris_formats::replay::{Match, Replay};

/// Seeded, so that every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

pub fn typed(version: u32, lines: &str) -> Result<Replay, Error> {
    format!("tetris-replay {version}\n{lines}").parse()
}

/// Where a replay of version 2 leads.
#[track_caller]
pub fn played(lines: &str) -> Match {
    typed(2, lines).unwrap().play().unwrap()
}

pub fn json(played: &Match) -> Value {
    serde_json::from_str(&played.to_json()).unwrap()
}

#[track_caller]
pub fn assert_refused(version: u32, lines: &str, line: usize, cause: &str) {
    let error = typed(version, lines).and_then(|replay| replay.play()).map(drop).expect_err(lines);
    assert!(error.line() == Some(line) && error.cause().contains(cause), "{lines:?} gave: {error}");
}
