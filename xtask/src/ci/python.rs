//! Installs the Python package as users do, from git and from its path, and tests and lints it.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::lint::DENY;
use crate::program::{self, Program};
use crate::python::{self, Environment};
use crate::snapshot::snapshot;

pub fn check(sh: &Shell) -> Result<()> {
    let (package, environment) = (python::package(), Environment::new(sh)?);
    let (outside, python) = (&environment.sh, environment.interpreter());
    // The tests have the terminal game play their replays.
    outside.set_var("TETRIS", Program::Terminal.file_in(&program::build_for_tests(sh)?));

    // First, since pip would bring a stale lock file up to date.
    let manifest = package.join("Cargo.toml");
    cmd!(outside, "cargo fetch --locked --manifest-path {manifest}").run()?;

    let repository = outside.current_dir().join("snapshot.git");
    snapshot(sh, &repository)?;
    let url = format!("git+file://{}#subdirectory=crates/tetris-python", repository.display());
    environment.install(&url)?;
    // With nothing but what the package asks for, the manual's examples must run.
    let manual = sh.current_dir().join("docs/python.md");
    cmd!(outside, "{python} -m doctest {manual}").run()?;

    environment.install(&format!("{}[checks]", package.display()))?;
    cmd!(outside, "{python} -m pytest -p no:cacheprovider {package}/tests").run()?;
    let _in_the_package = outside.push_dir(&package);
    cmd!(outside, "{python} -m ruff format --no-cache --check").run()?;
    cmd!(outside, "{python} -m ruff check --no-cache").run()?;
    outside.set_var("MYPY_CACHE_DIR", repository.with_file_name("mypy"));
    cmd!(outside, "{python} -m mypy").run()?;
    cmd!(outside, "{python} -m mypy.stubtest tetris_engine._native").run()?;

    cmd!(outside, "cargo fmt --check").run()?;
    // In the release profile, it reuses the macros and build scripts.
    Ok(cmd!(outside, "cargo clippy --release {DENY...}").env("PYO3_PYTHON", &python).run()?)
}
