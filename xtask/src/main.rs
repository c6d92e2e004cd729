//! Builds, checks, benchmarks and flashes everything in this repository: `cargo xtask --help`.

mod bench;
mod ci;
mod launch;
mod terminal;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use xshell::Shell;

/// Builds, checks, benchmarks and flashes everything in this repository.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", version)]
enum Task {
    /// Runs every check but `cargo test --workspace`
    Ci,
    /// Measures the figures in docs/performance.md
    Bench {
        /// The one benchmark to run; all if left out
        only: Option<bench::Benchmark>,
    },
    /// Builds a front-end, optimised
    Build { target: Target },
    /// Builds a front-end and starts it
    Run {
        target: Target,
        /// Passed on to the program
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// The terminal game, `tetris`
    Terminal,
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

fn perform(task: Task) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Ci => ci::run(&sh),
        Task::Bench { only } => bench::run(&sh, only),
        Task::Build { target: Target::Terminal } => terminal::build(&sh),
        Task::Run { target: Target::Terminal, args } => terminal::run(&args),
    }
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}
