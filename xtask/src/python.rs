//! The Python package, and virtual environments to install it in.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Cmd, Shell, TempDir, cmd};

use crate::folders;
use crate::tools::{Probe, Tool};

pub const TOOLS: &[Tool] = &[Tool {
    name: "Python with venv",
    probe: Probe::PythonModule("ensurepip"),
    apt: &["python3-venv"],
    elsewhere: "Python 3.10 or later, as python3",
}];

/// The folder of the package.
pub fn package() -> PathBuf {
    folders::root().join("crates/tetris-python")
}

/// A virtual environment outside the checkout, which is removed when this is dropped.
pub struct Environment {
    /// In `folder`, so that nothing can be imported from the checkout.
    pub sh: Shell,
    folder: TempDir,
}

impl Environment {
    pub fn new(sh: &Shell) -> Result<Self> {
        let (sh, folder) = (sh.clone(), sh.create_temp_dir()?);
        sh.change_dir(folder.path());
        // Every build of the package shares the crates that it depends on.
        sh.set_var("CARGO_TARGET_DIR", folders::target().join("python"));
        sh.set_var("PYTHONDONTWRITEBYTECODE", "1");
        Ok(Self { sh, folder })
    }

    /// Makes it afresh, with only `requirement` and what that needs. Its path stays the same, since
    /// `PyO3` is built again for any other.
    pub fn install(&self, requirement: &str) -> Result<()> {
        cmd!(self.sh, "python3 -m venv --clear venv").run()?;
        Ok(self.python().args(["-m", "pip", "install", "--quiet", requirement]).run()?)
    }

    pub fn interpreter(&self) -> PathBuf {
        let programs = if cfg!(windows) { "venv/Scripts" } else { "venv/bin" };
        self.folder.path().join(programs).join("python")
    }

    pub fn python(&self) -> Cmd<'_> {
        self.sh.cmd(self.interpreter())
    }
}
