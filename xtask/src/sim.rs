//! Builds, starts and checks the simulator of the OLED handheld.

use std::ffi::OsString;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools::{Probe, Tool};

pub const SDL2: Tool = Tool {
    name: "SDL2",
    probe: Probe::Library("sdl2"),
    apt: &["libsdl2-dev", "pkg-config"],
    elsewhere: "`brew install sdl2 pkg-config`, or your system's SDL2 development package",
};

/// A display to open the window on, and a way to press keys in it.
pub const CHECK_TOOLS: &[Tool] = &[
    Tool {
        name: "Xvfb",
        probe: Probe::Program("Xvfb"),
        apt: &["xvfb"],
        elsewhere: "your system's Xvfb package",
    },
    Tool {
        name: "xdotool",
        probe: Probe::Program("xdotool"),
        apt: &["xdotool"],
        elsewhere: "your system's xdotool package",
    },
];

pub fn build(sh: &Shell) -> Result<()> {
    let window = SDL2.is_installed().then_some("--features=window");
    Ok(cmd!(sh, "cargo build --release -p tetris-oled-sim {window...}").run()?)
}

/// In a window if there is SDL2 and a desktop to open it on; otherwise in the terminal.
pub fn run(args: &[OsString]) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_desktop = !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    let features: &[&str] = if has_desktop && SDL2.is_installed() { &["window"] } else { &[] };
    crate::launch::cargo_run("tetris-oled-sim", features, args)
}

/// Checks the window, which `cargo test --workspace` leaves out.
pub fn check(sh: &Shell) -> Result<()> {
    let window = ["--locked", "--package=tetris-oled-sim", "--features=window"];
    cmd!(sh, "cargo clippy {window...} --all-targets -- --deny warnings").run()?;
    Ok(cmd!(sh, "cargo test {window...} --test window").run()?)
}
