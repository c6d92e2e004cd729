//! Which crates of others go into a build, and where their sources are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crate {
    pub name: String,
    pub version: String,
    /// An SPDX expression; empty if the crate gives none.
    pub licence: String,
    pub authors: Vec<String>,
    pub repository: String,
    pub folder: PathBuf,
}

/// The crates that `package` links, in the workspace that `sh` is in. With no `target`, those of
/// every target count. Macros and build scripts are not linked.
pub fn crates(
    sh: &Shell,
    package: &str,
    features: &[&str],
    target: Option<&str>,
) -> Result<Vec<Crate>> {
    // `cargo metadata` joins the features of the whole workspace, so it would name too many.
    let (features, tree_target) = (features.join(","), target.unwrap_or("all"));
    let tree = cmd!(sh, "cargo tree --locked --edges=normal,no-proc-macro --prefix=none")
        .args(["--package", package, "--features", &features, "--target", tree_target])
        .read()?;
    let filter = target.map(|target| format!("--filter-platform={target}"));
    let metadata =
        cmd!(sh, "cargo metadata --locked --format-version=1 --all-features {filter...}");
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;

    let is_linked = |one: &Crate| {
        let version = format!("v{}", one.version);
        tree.lines().any(|line| line.split(' ').take(2).eq([&one.name, &version]))
    };
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let of_others = packages.iter().filter(|package| !package["source"].is_null());
    Ok(of_others.map(read).filter(is_linked).collect())
}

fn read(package: &Value) -> Crate {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    Crate {
        name: text(&package["name"]),
        version: text(&package["version"]),
        licence: text(&package["license"]),
        authors: package["authors"].as_array().into_iter().flatten().map(text).collect(),
        repository: text(&package["repository"]),
        folder: Path::new(&text(&package["manifest_path"])).with_file_name(""),
    }
}
