//! Starts the emulator rig, which is in the firmware's workspace.

use std::process::Command;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::{Board, Image};
use crate::tools::{Probe, Tool};

pub const SIMAVR: Tool = Tool {
    name: "simavr's library",
    probe: Probe::CompilerFinds("cc", "libsimavrparts.so"),
    apt: &["libsimavr-dev"],
    elsewhere: "simavr 1.6 with libsimavrparts, on Linux. Only emulating the Uno needs it",
};

pub const QEMU: Tool = Tool {
    name: "QEMU",
    probe: Probe::Program("qemu-system-arm"),
    apt: &["qemu-system-arm"],
    elsewhere: "`brew install qemu`, or the installer from qemu.org",
};

/// Hands the terminal over to the emulator, and exits with its status.
pub fn play(sh: &Shell, image: &Image) -> Result<()> {
    let firmware = super::workspace(sh);
    let rig = run(&firmware, image).arg("--serial").arg(image.file("serial.txt"));
    let status = Command::from(rig).status().context("cannot start cargo")?;
    std::process::exit(status.code().unwrap_or(1))
}

/// Plays a game under each of the rules on an Uno, and answers with a `name value` line a figure.
pub fn measure(sh: &Shell, image: &Image) -> Result<String> {
    Ok(run(&super::workspace(sh), image).arg("--measure").read()?)
}

fn run<'a>(firmware: &'a Shell, image: &Image) -> Cmd<'a> {
    let board = image.board.name();
    let (features, file) = match image.board {
        Board::Uno => (None, image.file("hex")),
        _ => (Some("--no-default-features"), image.file("elf")),
    };
    let parts = image.parts.names().into_iter().map(|name| format!("--{name}"));
    cmd!(firmware, "cargo run --locked -p tetris-rig {features...} --bin run-{board} -- {file}")
        .args(parts)
}
