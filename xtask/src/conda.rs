//! Packages from conda-forge, for what Debian does not have.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::folders;
use crate::tools::is_on_path;

/// Where a package is unpacked.
pub fn prefix(name: &str, version: &str) -> PathBuf {
    folders::target().join(format!("{name}-{version}"))
}

/// Unpacks one package, without those that it depends on.
pub fn install(sh: &Shell, name: &str, version: &str) -> Result<()> {
    ensure!(is_on_path("micromamba"), "there is no micromamba to get {name} with");
    let prefix = prefix(name, version);
    let create = cmd!(sh, "micromamba create --quiet --yes --prefix {prefix} -c conda-forge");
    Ok(create.args(["--no-deps", &format!("{name}={version}")]).run()?)
}
