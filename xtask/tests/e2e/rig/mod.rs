//! What the tests build, start and read the programs with. No test is in here.

pub mod page;
pub mod ppm;
pub mod presses;
pub mod programs;
pub mod serving;
pub mod tmux;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use xshell::Shell;
use xtask::folders;

/// Runs a build at the top of the repository. They take turns, since some clear another's folder.
pub fn build<T>(steps: impl FnOnce(&Shell) -> Result<T>) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    folders::shell().and_then(|sh| steps(&sh)).expect("the build should succeed")
}

/// An empty folder, for a build that several tests use.
pub fn shared_folder(sh: &Shell, name: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    sh.remove_path(&folder)?;
    Ok(sh.create_dir(folder)?)
}
