//! The linter of GitHub's workflows, which Debian has no package of.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::conda;
use crate::tools::is_on_path;

const NAME: &str = "actionlint";
const VERSION: &str = "1.7";

fn find() -> Option<PathBuf> {
    let own_copy = conda::prefix(NAME, VERSION).join("bin").join(NAME);
    is_on_path(NAME).then(|| NAME.into()).or(own_copy.is_file().then_some(own_copy))
}

/// Gets it, if it is missing.
pub fn install(sh: &Shell) -> Result<()> {
    if find().is_some() {
        return Ok(());
    }
    conda::install(sh, NAME, VERSION).context("put actionlint on the PATH, and run this again")
}

pub fn run(sh: &Shell) -> Result<()> {
    let actionlint = find().context("actionlint is missing. Run `cargo xtask setup ci`")?;
    // Left to find the files itself, it would need a git repository.
    let workflows = sh.read_dir(".github/workflows")?;
    Ok(cmd!(sh, "{actionlint} {workflows...}").run()?)
}
