//! The benchmarks behind docs/performance.md.

use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::program::Program;
use crate::python::{self, Environment};
use crate::screen::Screen;
use crate::tools;

#[derive(Clone, Copy, ValueEnum)]
pub enum Benchmark {
    /// Random play and cloning in the core, beside falling-tetromino-engine
    Core,
    /// Bytes a move, time to answer a key and idle load, through a pty
    Terminal,
    /// Checking and seeking in long replays, and opening the menus on a large library
    Replays,
    /// Processor time for a frame of the desktop game
    Frame,
    /// The move generator's speed, and every long count that is known
    Perft,
    /// Listing the choices of a turn, finding a route, and placing a piece
    Routes,
    /// The perfect-clear solver, on whole patterns and on single queues
    Solver,
    /// The pace and strength of each of the bot's levels, and the time that its thinking takes
    Levels,
    /// What the review makes of the bot's levels, and how long it takes
    Review,
    /// Steps a second in the Python environments, beside Tetris-Gymnasium
    Python,
    /// 100 and 1,000 rooms on this computer, beside a bare relay, and then ten minutes of churn
    Server,
}

pub fn run(sh: &Shell, benchmarks: &[Benchmark], peer: Option<&Path>) -> Result<()> {
    let peer = peer
        .map(|path| path.canonicalize().with_context(|| path.display().to_string()))
        .transpose()?;
    for benchmark in benchmarks {
        match benchmark {
            Benchmark::Core => cmd!(sh, "cargo bench -p tetris-core --bench engine").run()?,
            Benchmark::Terminal => cmd!(sh, "cargo bench -p tetris-terminal --bench pty").run()?,
            Benchmark::Perft => {
                cmd!(sh, "cargo bench -p tetris-bot --bench perft --").args(&peer).run()?
            }
            Benchmark::Routes => cmd!(sh, "cargo bench -p tetris-bot --bench routes").run()?,
            Benchmark::Solver => cmd!(sh, "cargo bench -p tetris-bot --bench solver").run()?,
            Benchmark::Levels => cmd!(sh, "cargo bench -p tetris-app --bench levels").run()?,
            Benchmark::Review => cmd!(sh, "cargo bench -p tetris-app --bench review").run()?,
            // Among all the benchmarks, the peer is a move generator.
            Benchmark::Python => python(sh, peer.as_deref().filter(|_| benchmarks.len() == 1))?,
            Benchmark::Server => {
                let bench = || cmd!(sh, "cargo bench -p tetris-server --bench load --");
                bench().run().and_then(|()| bench().arg("churn").run())?;
            }
            Benchmark::Frame => frame(sh)?,
            Benchmark::Replays => cmd!(sh, "cargo bench -p tetris-app --bench replays").run()?,
        }
    }
    Ok(())
}

fn frame(sh: &Shell) -> Result<()> {
    let features = Program::Desktop.features_at_hand().join(",");
    let bench = cmd!(sh, "cargo bench -p tetris-desktop --bench frame --features={features}");
    if !cfg!(target_os = "linux") {
        return Ok(bench.run()?);
    }
    Ok(bench.env("DISPLAY", &Screen::start()?.name).run()?)
}

fn python(sh: &Shell, peer: Option<&Path>) -> Result<()> {
    tools::require(python::TOOLS, "ci")?;
    let (package, environment) = (python::package(), Environment::new(sh)?);
    environment.install(&format!("{}[bench]", package.display()))?;
    let peer = peer.into_iter().flat_map(|peer| ["--peer".as_ref(), peer]);
    Ok(environment.python().arg(package.join("benches/environments.py")).args(peer).run()?)
}
