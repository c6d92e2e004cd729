//! `cargo install --git`, from outside the checkout, as on a machine with only Rust.
//!
//! It builds in our own folder, so that the archive can use the same work. Cargo takes a crate from
//! git and that crate in the checkout for one and the same, and never looks for changes in the
//! first. So our crates are cleared away before, and again after if the two have come to differ.

#[path = "trial.rs"]
mod trial;

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use xshell::{Shell, cmd};
use xtask::folders;
use xtask::program::Program;
use xtask::snapshot::snapshot;

use crate::rig::programs::Programs;
use crate::rig::{build, shared_folder};

/// What the desktop game needs in order to start, beyond the C library.
const DESKTOP_LINKS: &[&str] = &[];

fn with_programs(test: impl FnOnce(&Programs) -> Result<()>) -> Result<()> {
    static INSTALLED: LazyLock<Programs> = LazyLock::new(|| build(install_afresh));
    test(&INSTALLED)
}

fn install_afresh(sh: &Shell) -> Result<Programs> {
    let (repository, prefix) =
        (shared_folder(sh, "snapshot.git")?, shared_folder(sh, "installed")?);
    let git = snapshot(sh, &repository)?;
    let clean = cmd!(sh, "cargo clean --release --workspace");
    clean.run()?;
    let installed = install(&repository, &prefix);
    if !cmd!(git, "git --work-tree=. status --porcelain").read()?.is_empty() {
        clean.run()?;
    }
    installed?;
    Ok(Programs(prefix.join("bin")))
}

fn install(repository: &Path, prefix: &Path) -> Result<()> {
    let (outside, packages) = (Shell::new()?, Program::ALL.map(Program::package));
    let folder = outside.create_temp_dir()?;
    outside.change_dir(folder.path());
    outside.set_var("CARGO_TARGET_DIR", folders::target());
    // A build script that looks for a library of the system's finds none.
    outside.set_var("PKG_CONFIG", "false");
    let install = cmd!(outside, "cargo install --locked --git file://{repository} {packages...}");
    Ok(install.arg("--root").arg(prefix).run()?)
}
