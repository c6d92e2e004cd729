//! `cargo install --git`, from outside the checkout, as on a machine with only Rust.
//!
//! It builds in our own folder, so that the archive can use the same work. Cargo takes a crate from
//! git and that crate in the checkout for one and the same, and never looks for changes in the
//! first. So our crates are cleared away before, and again after if the two have come to differ.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::programs::Programs;
use super::trial;
use crate::folders;
use crate::program::Program;
use crate::tools::Tool;

pub const TOOLS: &[Tool] = &[Tool::program("git", &["git"])];

pub fn check(sh: &Shell) -> Result<()> {
    let (repository, prefix) = (folders::target().join("snapshot.git"), sh.create_temp_dir()?);
    let git = snapshot(sh, &repository)?;
    let clean = cmd!(sh, "cargo clean --release --workspace");
    clean.run()?;
    let installed = install(&repository, prefix.path());
    if !cmd!(git, "git --work-tree=. status --porcelain").read()?.is_empty() {
        clean.run()?;
    }
    installed?;
    trial::run(&Programs(prefix.path().join("bin")), &[])
}

fn install(repository: &Path, prefix: &Path) -> Result<()> {
    let (outside, packages) = (Shell::new()?, Program::ALL.map(Program::package));
    outside.change_dir(prefix);
    outside.set_var("CARGO_TARGET_DIR", folders::target());
    // A build script that looks for a library of the system's finds none.
    outside.set_var("PKG_CONFIG", "false");
    Ok(cmd!(outside, "cargo install --locked --git file://{repository} {packages...} --root .")
        .run()?)
}

/// Makes a repository whose one commit is the working tree, so that what is not yet committed is
/// checked too. Answers with a shell in which git uses it.
fn snapshot(sh: &Shell, repository: &Path) -> Result<Shell> {
    sh.remove_path(repository)?;
    let git = sh.clone();
    git.set_var("GIT_DIR", repository);
    git.set_var("GIT_CONFIG_GLOBAL", "/dev/null");
    cmd!(git, "git init --quiet --bare --initial-branch=main").run()?;
    cmd!(git, "git --work-tree=. add --all").run()?;
    let author = ["-c", "user.name=xtask", "-c", "user.email=xtask"];
    cmd!(git, "git {author...} --work-tree=. commit --quiet --message=Snapshot").run()?;
    Ok(git)
}
