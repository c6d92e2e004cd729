//! Debian's nginx, for the test of two nodes. It is only unpacked, since installing it would start a
//! web server.

use std::path::PathBuf;

use anyhow::Result;
use xshell::Shell;

use crate::{folders, setup, tools};

/// The system's own if it has one.
pub fn program() -> PathBuf {
    if tools::is_on_path("nginx") { "nginx".into() } else { folder().join("usr/sbin/nginx") }
}

pub fn install(sh: &Shell) -> Result<()> {
    let is_there = tools::is_on_path("nginx") || program().is_file();
    if is_there { Ok(()) } else { setup::unpack(sh, "nginx", &folder()) }
}

fn folder() -> PathBuf {
    folders::target().join("nginx")
}
