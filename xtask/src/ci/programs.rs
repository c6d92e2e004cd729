//! A folder with the four programs in it, and asking them things.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::home::Home;
use crate::program::Program;
use crate::{folders, tools};

pub struct Programs(pub PathBuf);

/// Fails unless every feature can be built.
pub fn require_libraries() -> Result<()> {
    tools::require(&Program::ALL.map(Program::libraries).concat(), "desktop sim")
}

impl Programs {
    /// Builds them unoptimised, with every feature.
    pub fn for_checks(sh: &Shell) -> Result<Self> {
        require_libraries()?;
        let bins = Program::ALL.map(|program| format!("--bin={}", program.name()));
        // The whole workspace, and a test among the targets, give the libraries the features that
        // `cargo test --workspace` has built them with.
        cmd!(sh, "cargo build --locked --workspace --all-features {bins...} --test=boards")
            .run()?;
        Ok(Self(folders::target().join("debug")))
    }

    pub fn file(&self, program: Program) -> PathBuf {
        program.file_in(&self.0)
    }

    /// What a program prints when it is run in `home`. It must succeed.
    pub fn read(&self, program: Program, home: &Home, args: &[&str]) -> Result<String> {
        let name = program.name();
        let output = home.command(self.file(program)).args(args).output().context(name)?;
        ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// How a replay ends by `tetris replay`, which fails if the replay's hash is wrong.
    pub fn ending(&self, replay: &Path) -> Result<Value> {
        self.ending_of_text(&Shell::new()?.read_file(replay)?)
    }

    pub fn ending_of_text(&self, replay: &str) -> Result<Value> {
        let home = Home::new("")?;
        home.write("game.replay", replay)?;
        let json = self.read(Program::Terminal, &home, &["replay", "game.replay", "--json"])?;
        Ok(serde_json::from_str(&json)?)
    }
}
