//! Installs tools from Debian's or Ubuntu's packages.

use std::io::IsTerminal;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::tools::{Tool, advice, is_on_path, is_root, missing};

/// Installs those of `tools` that are missing, or says how to.
pub fn install(sh: &Shell, tools: &[Tool]) -> Result<()> {
    let wanted = missing(tools);
    if wanted.is_empty() {
        return Ok(());
    }
    let is_root = is_root(sh);
    if !is_on_path("apt-get") || !(is_root || is_on_path("sudo")) {
        bail!("install these, and then run this again:{}", advice(&wanted));
    }
    let apt = || {
        let env = if is_root { cmd!(sh, "env") } else { cmd!(sh, "sudo env") };
        env.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"])
    };
    // One unreachable source fails the update, but need not fail the installation.
    if let Err(error) = apt().arg("update").run() {
        eprintln!("xtask: {error}");
    }
    let packages = wanted.iter().flat_map(|tool| tool.apt);
    // A person at a terminal is asked first, as apt may have to remove a package to make room.
    let yes = (!std::io::stdin().is_terminal()).then_some("--yes");
    let install = apt().args(["install", "--no-install-recommends"]).args(yes).args(packages);
    eprintln!("$ {install}");
    Command::from(install).status().context("cannot start apt-get")?;
    let left = missing(&wanted);
    ensure!(left.is_empty(), "these are still missing:{}", advice(&left));
    Ok(())
}
