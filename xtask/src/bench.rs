//! The benchmarks behind docs/performance.md.

use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, ValueEnum)]
pub enum Benchmark {
    /// Bytes a move, time to answer a key and idle load, through a pty
    Terminal,
    /// Checking and seeking in replays of one hour and of ten
    Replays,
    /// Processor time for a frame of the desktop game
    Frame,
    /// The move generator's speed, and every long count that is known
    Perft,
}

pub fn run(sh: &Shell, only: Option<Benchmark>, peer: Option<&Path>) -> Result<()> {
    let peer = peer
        .map(|path| path.canonicalize().with_context(|| path.display().to_string()))
        .transpose()?;
    for benchmark in only.as_ref().map_or(Benchmark::value_variants(), std::slice::from_ref) {
        match benchmark {
            Benchmark::Terminal => cmd!(sh, "cargo bench -p tetris-terminal --bench pty").run()?,
            Benchmark::Perft => {
                cmd!(sh, "cargo bench -p tetris-bot --bench perft --").args(&peer).run()?
            }
            Benchmark::Frame => crate::desktop::bench(sh)?,
            Benchmark::Replays => cmd!(sh, "cargo bench -p tetris-app --bench replays").run()?,
        }
    }
    Ok(())
}
