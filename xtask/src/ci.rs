//! The checks that every change must pass.

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Part {
    /// rustfmt, clippy and rustdoc
    Lint,
    Terminal,
    Sim,
    Firmware,
    Desktop,
    Web,
}

pub fn run(sh: &Shell, only: Option<Part>) -> Result<()> {
    for part in only.as_ref().map_or(Part::value_variants(), std::slice::from_ref) {
        let began = Instant::now();
        match part {
            Part::Lint => lint(sh)?,
            Part::Terminal => crate::terminal::check(sh)?,
            Part::Sim => crate::sim::check(sh)?,
            Part::Firmware => crate::firmware::check(sh)?,
            Part::Desktop => crate::desktop::check(sh)?,
            Part::Web => crate::web::check(sh)?,
        }
        println!("{part:?} passed in {} s", began.elapsed().as_secs());
    }
    Ok(())
}

fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    cmd!(sh, "cargo doc --locked --workspace --no-deps")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;
    Ok(())
}
