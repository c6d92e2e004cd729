//! Builds, starts, checks and measures the desktop game.

mod proofs;
pub mod screen;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use screen::Screen;
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::tools::{self, Probe, Tool};

pub const ALSA: Tool = Tool {
    name: "ALSA",
    probe: Probe::Library("alsa"),
    apt: &["libasound2-dev", "pkg-config"],
    elsewhere: "your system's ALSA development package",
};
const UDEV: Tool = Tool {
    name: "udev",
    probe: Probe::Library("libudev"),
    apt: &["libudev-dev", "pkg-config"],
    elsewhere: "your system's udev development package",
};

/// What sound and gamepads need in order to build. Only Linux needs anything.
pub const TOOLS: &[Tool] = if cfg!(target_os = "linux") { &[ALSA, UDEV] } else { &[] };

/// Beyond the simulator's Xvfb and xdotool: what the window loads, layouts, and screenshots.
pub const CHECK_TOOLS: &[Tool] = &[
    library("libGL.so.1", &["libgl1"]),
    library("dri/swrast_dri.so", &["libgl1-mesa-dri"]),
    library("libXi.so.6", &["libxi6"]),
    library("libxkbcommon.so.0", &["libxkbcommon0"]),
    Tool::program("setxkbmap", &["x11-xkb-utils"]),
    Tool::program("import", &["imagemagick"]),
];

/// Choosing the whole workspace reuses the libraries that `cargo test --workspace` has built.
const EVERYTHING: [&str; 3] =
    ["--locked", "--workspace", "--features=tetris-desktop/sound,tetris-desktop/gamepads"];

const fn library(file: &'static str, apt: &'static [&'static str]) -> Tool {
    Tool { probe: Probe::CompilerFinds("cc", file), ..Tool::program(file, apt) }
}

/// `feature`, if it can be built here. If not, this says what would make it so.
pub fn feature_if(feature: &'static str, tool: Tool) -> Option<&'static str> {
    let is_missing = TOOLS.contains(&tool) && !tool.is_installed();
    if is_missing {
        eprintln!(
            "xtask: leaving out {feature}; `cargo xtask setup desktop` installs {}",
            tool.name
        );
    }
    (!is_missing).then_some(feature)
}

fn features() -> Vec<&'static str> {
    [feature_if("sound", ALSA), feature_if("gamepads", UDEV)].into_iter().flatten().collect()
}

pub fn build(sh: &Shell) -> Result<()> {
    let features = features().join(",");
    Ok(cmd!(sh, "cargo build --release -p tetris-desktop --features={features}").run()?)
}

pub fn run(args: &[OsString]) -> Result<()> {
    crate::launch::cargo_run("tetris-desktop", &features(), args)
}

pub fn bench(sh: &Shell) -> Result<()> {
    let features = features().join(",");
    let bench = cmd!(sh, "cargo bench -p tetris-desktop --bench frame --features={features}");
    if !cfg!(target_os = "linux") {
        return Ok(bench.run()?);
    }
    Ok(bench.env("DISPLAY", &Screen::start()?.name).run()?)
}

/// Checks all that `cargo test --workspace` leaves out: sound, gamepads and the window.
pub fn check(sh: &Shell) -> Result<()> {
    tools::require(TOOLS, "desktop")?;
    cmd!(sh, "cargo clippy {EVERYTHING...} --all-targets -- --deny warnings").run()?;
    cmd!(sh, "cargo test {EVERYTHING...} --lib -- sound::device native::gamepads").run()?;
    build_for_proofs(sh)?;
    proofs::run(&Screen::start()?)
}

/// Builds both games, unoptimised. Naming a test keeps the features that the tests were built with.
pub fn build_for_proofs(sh: &Shell) -> Result<()> {
    let targets = ["--bin=tetris", "--bin=tetris-desktop", "--test=desktop_arguments"];
    Ok(cmd!(sh, "cargo build {EVERYTHING...} {targets...}").run()?)
}

/// A program from the last unoptimised build.
fn debug_program(name: &str) -> PathBuf {
    crate::target_dir().join("debug").join(name)
}

/// How a replay ends by `tetris replay`, which fails if the replay's hash is wrong.
pub fn verify(replay: &Path) -> Result<Value> {
    let (sh, tetris) = (Shell::new()?, debug_program("tetris"));
    Ok(serde_json::from_str(&cmd!(sh, "{tetris} replay {replay} --json").read()?)?)
}
