//! Installs tools from Debian's or Ubuntu's packages.

use std::io::IsTerminal;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::tools::{Tool, advice, is_on_path, is_root, missing};

/// Installs those of `tools` that are missing, or says how to.
pub fn install(sh: &Shell, tools: &[Tool]) -> Result<()> {
    let wanted = missing(tools);
    if wanted.is_empty() {
        return Ok(());
    }
    if !is_on_path("apt-get") || !(is_root(sh) || is_on_path("sudo")) {
        bail!("install these, and then run this again:{}", advice(&wanted));
    }
    let apt = || as_root(sh);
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

/// Puts a package's files in `folder`, and runs none of its scripts.
pub fn unpack(sh: &Shell, package: &str, folder: &Path) -> Result<()> {
    ensure!(is_on_path("apt-get"), "install {package}, and then run this again");
    let download = sh.create_temp_dir()?;
    let _inside = sh.push_dir(download.path());
    let fetch = || cmd!(sh, "apt-get --quiet download {package}").run();
    // The lists may be missing, or name a version that is gone.
    fetch().or_else(|_| as_root(sh).arg("update").ignore_status().run().and_then(|()| fetch()))?;
    let file = sh.read_dir(".")?.pop().context("nothing was downloaded")?;
    sh.create_dir(folder)?;
    Ok(cmd!(sh, "dpkg-deb --extract {file} {folder}").run()?)
}

fn as_root(sh: &Shell) -> Cmd<'_> {
    let env = if is_root(sh) { cmd!(sh, "env") } else { cmd!(sh, "sudo env") };
    env.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"])
}
