//! The working tree as a git repository, to install from as users do.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

/// Makes a repository whose one commit is the working tree, so that what is not yet committed is
/// checked too. Returns a shell in which git uses it.
pub fn snapshot(sh: &Shell, repository: &Path) -> Result<Shell> {
    let git = sh.clone();
    git.set_var("GIT_DIR", repository);
    git.set_var("GIT_CONFIG_GLOBAL", "/dev/null");
    cmd!(git, "git init --quiet --bare --initial-branch=main").run()?;
    cmd!(git, "git --work-tree=. add --all").run()?;
    let author = ["-c", "user.name=xtask", "-c", "user.email=xtask"];
    cmd!(git, "git {author...} --work-tree=. commit --quiet --message=Snapshot").run()?;
    Ok(git)
}
