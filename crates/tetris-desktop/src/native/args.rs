//! The command line, and the files that it names.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
use tetris_app::launch::{DuelArgs, PlayArgs, read_replay};
use tetris_app::{Failure, Launch};

use crate::Sheet;

/// Tetris in a window. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = super::PROGRAM, version)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Draw cells from this PNG: one row of 1, 7, 8 or 9 square tiles
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) tiles: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game at once
    Play(PlayArgs),
    /// Start a match for two players
    Duel(DuelArgs),
    /// Watch a replay
    Replay {
        /// The replay
        file: PathBuf,
        /// Print how it ends as JSON, without opening a window
        #[arg(long)]
        json: bool,
    },
}

impl Args {
    /// What to open the window on, if these arguments need one.
    pub(super) fn launch(&self) -> Result<Option<Launch>, Failure> {
        Ok(Some(match &self.command {
            None => Launch::Menu,
            Some(Command::Play(args)) => Launch::Play(args.plan()?),
            Some(Command::Duel(args)) => Launch::Play(args.plan()?),
            Some(Command::Replay { file, json: false }) => Launch::Watch(read_replay(file)?.0),
            Some(Command::Replay { file, json: true }) => {
                let json = read_replay(file)?.1.to_json();
                writeln!(std::io::stdout(), "{json}").map_err(Failure::new)?;
                return Ok(None);
            }
        }))
    }
}

pub(super) fn read_sheet(path: &Path) -> Result<Sheet, Failure> {
    let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
    Sheet::read(file).map_err(|cause| Failure::in_file(path, cause))
}
