//! Programs and libraries from the system: whether they are there, and how to get them.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Something that a package manager installs.
#[derive(Clone, Copy, PartialEq)]
pub struct Tool {
    pub name: &'static str,
    pub probe: Probe,
    /// Its packages on Debian and Ubuntu.
    pub apt: &'static [&'static str],
    /// How to get it on other systems.
    pub elsewhere: &'static str,
}

/// How to tell that a [`Tool`] is installed.
#[derive(Clone, Copy, PartialEq)]
pub enum Probe {
    /// This program is on the `PATH`.
    Program(&'static str),
    /// `pkg-config` knows this library.
    Library(&'static str),
    /// `python3` can import this module.
    PythonModule(&'static str),
    /// This file exists.
    File(&'static str),
    /// This compiler finds this file among its libraries.
    CompilerFinds(&'static str, &'static str),
}

impl Tool {
    /// A program that has no special way to be installed.
    pub const fn program(name: &'static str, apt: &'static [&'static str]) -> Self {
        Self { name, probe: Probe::Program(name), apt, elsewhere: "your system's package for it" }
    }

    /// A library that is loaded by this file name.
    pub const fn shared_library(file: &'static str, apt: &'static [&'static str]) -> Self {
        Self { probe: Probe::CompilerFinds("cc", file), ..Self::program(file, apt) }
    }

    pub fn is_installed(&self) -> bool {
        match self.probe {
            Probe::Program(program) => is_on_path(program),
            Probe::Library(library) => succeeds("pkg-config", ["--exists", library]),
            Probe::PythonModule(module) => succeeds("python3", ["-c", &format!("import {module}")]),
            Probe::File(path) => Path::new(path).exists(),
            // A compiler that does not find the file prints its bare name.
            Probe::CompilerFinds(compiler, file) => Command::new(compiler)
                .arg(format!("-print-file-name={file}"))
                .output()
                .is_ok_and(|output| output.stdout.trim_ascii().len() > file.len()),
        }
    }

    fn advice(&self, has_apt: bool) -> String {
        match has_apt {
            true => format!("{}: sudo apt-get install {}", self.name, self.apt.join(" ")),
            false => format!("{}: {}", self.name, self.elsewhere),
        }
    }
}

fn succeeds(program: &str, arguments: [&str; 2]) -> bool {
    let status = Command::new(program).args(arguments).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

pub fn is_on_path(program: &str) -> bool {
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}

pub fn is_root(sh: &Shell) -> bool {
    cmd!(sh, "id -u").quiet().read().is_ok_and(|id| id == "0")
}

pub fn missing(tools: &[Tool]) -> Vec<Tool> {
    let mut missing = Vec::new();
    for tool in tools {
        if !missing.contains(tool) && !tool.is_installed() {
            missing.push(*tool);
        }
    }
    missing
}

/// A line for each tool, on how to get it here.
pub fn advice(missing: &[Tool]) -> String {
    let has_apt = is_on_path("apt-get");
    missing.iter().map(|tool| format!("\n  {}", tool.advice(has_apt))).collect()
}

/// Fails unless all of `tools` are installed. `part` is what to tell `cargo xtask setup`.
pub fn require(tools: &[Tool], part: &str) -> Result<()> {
    let missing = missing(tools);
    ensure!(
        missing.is_empty(),
        "tools are missing. Run `cargo xtask setup {part}`, or install them yourself:{}",
        advice(&missing)
    );
    Ok(())
}
