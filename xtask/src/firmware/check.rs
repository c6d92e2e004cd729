//! The firmware's part of `cargo xtask ci`.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Board, Image, Parts, budget, image};
use crate::tools::{Probe, Tool};

const BOOTLOADERS: &str = "/usr/share/arduino/hardware/arduino/avr/bootloaders";

pub const CHECK_TOOLS: &[Tool] = &[Tool {
    name: "the Arduino bootloaders",
    probe: Probe::File(BOOTLOADERS),
    apt: &["arduino-core-avr"],
    elsewhere: "only Debian's and Ubuntu's copy is looked for",
}];

pub fn check(sh: &Shell) -> Result<()> {
    let firmware = super::workspace(sh);
    let deny = ["--", "--deny", "warnings"];
    cmd!(firmware, "cargo fmt --check").run()?;
    cmd!(firmware, "cargo clippy --locked -p tetris-rig --all-targets {deny...}").run()?;
    cmd!(firmware, "cargo clippy --locked -p tetris-rig --no-default-features {deny...}").run()?;
    image::cargo(&firmware, "clippy", Board::Uno)?.args(deny).run()?;
    image::cargo(&firmware, "clippy", Board::Launchpad)?.args(deny).run()?;

    let other_parts = Parts { sh1106: true, active_high: true };
    Image::build(sh, Board::Launchpad, other_parts)?;
    let variant = Image::build(sh, Board::Uno, other_parts)?;
    sh.copy_file(variant.file("hex"), variant.file("sh1106-active-high.hex"))?;
    Image::build(sh, Board::Launchpad, Parts::default())?;
    Image::build(sh, Board::Lm3s6965evb, Parts::default())?;

    let uno = Image::build(sh, Board::Uno, Parts::default())?;
    let figures = budget::measure(sh, &uno)?;
    budget::print(&figures);
    budget::enforce(uno.flash_bytes.max(variant.flash_bytes), &figures)?;

    // The rig's tests hold the images against these two programs.
    cmd!(sh, "cargo build --locked --workspace --exclude xtask --bin tetris --bin tetris-oled-sim")
        .run()?;
    cmd!(firmware, "cargo test --locked -p tetris-rig").env("BOOTLOADERS", BOOTLOADERS).run()?;
    Ok(())
}
