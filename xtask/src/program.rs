//! The five programs: what each is called, what it can link, and building and starting it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::tools::{self, Probe, Tool};
use crate::{folders, process};

const ALSA: Tool = Tool {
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
const SDL2: Tool = Tool {
    name: "SDL2",
    probe: Probe::Library("sdl2"),
    apt: &["libsdl2-dev", "pkg-config"],
    elsewhere: "`brew install sdl2 pkg-config`, or your system's SDL2 development package",
};

#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    Terminal,
    Desktop,
    Sim,
    Bot,
    Server,
}

impl Program {
    pub const ALL: [Self; 5] = [Self::Terminal, Self::Desktop, Self::Sim, Self::Bot, Self::Server];

    pub fn package(self) -> &'static str {
        match self {
            Self::Terminal => "tetris-terminal",
            Self::Desktop => "tetris-desktop",
            Self::Sim => "tetris-oled-sim",
            Self::Bot => "tetris-bot",
            Self::Server => "tetris-server",
        }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Terminal { "tetris" } else { self.package() }
    }

    pub fn file_in(self, folder: &Path) -> PathBuf {
        folder.join(self.name()).with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Its features, each with the library that it links. Only on Linux are sound and gamepads
    /// a choice.
    fn options(self) -> &'static [(&'static str, Tool)] {
        match (self, cfg!(target_os = "linux")) {
            (Self::Terminal, true) => &[("sound", ALSA)],
            (Self::Desktop, true) => &[("sound", ALSA), ("gamepads", UDEV)],
            (Self::Sim, _) => &[("window", SDL2)],
            _ => &[],
        }
    }

    pub fn features(self) -> Vec<&'static str> {
        self.options().iter().map(|&(feature, _)| feature).collect()
    }

    /// What all of its features need in order to build.
    pub fn libraries(self) -> Vec<Tool> {
        self.options().iter().map(|&(_, library)| library).collect()
    }

    /// The features that can be built here. Of each other one, this says what would make it so.
    pub fn features_at_hand(self) -> Vec<&'static str> {
        let part = if self == Self::Sim { "sim" } else { "desktop" };
        let mut features = Vec::new();
        for &(feature, library) in self.options() {
            let name = library.name;
            match library.is_installed() {
                true => features.push(feature),
                false => eprintln!(
                    "xtask: leaving out the {feature}; `cargo xtask setup {part}` installs {name}"
                ),
            }
        }
        features
    }

    /// Builds it optimised, with the features at hand, and returns its file.
    pub fn build(self, sh: &Shell) -> Result<PathBuf> {
        self.build_with(sh, &self.features_at_hand())
    }

    pub fn build_with(self, sh: &Shell, features: &[&str]) -> Result<PathBuf> {
        self.cargo(sh, "build", features).run()?;
        Ok(self.file_in(&folders::target().join("release")))
    }

    /// Runs it optimised, in the folder that the user is in, and exits with its status.
    pub fn run(self, args: &[OsString]) -> Result<()> {
        // With nowhere to open a window, the simulator is to play in the terminal.
        let is_windowless = self == Self::Sim && !has_display();
        let features = if is_windowless { Vec::new() } else { self.features_at_hand() };
        let here = Shell::new()?;
        let cargo = self.cargo(&here, "run", &features).arg("--manifest-path");
        process::hand_over(cargo.arg(folders::root().join("Cargo.toml")).arg("--").args(args))
    }

    fn cargo<'a>(self, sh: &'a Shell, subcommand: &str, features: &[&str]) -> Cmd<'a> {
        let (package, features) = (self.package(), features.join(","));
        cmd!(sh, "cargo {subcommand} --locked --release --package={package} --features={features}")
    }
}

/// Fails unless every feature can be built.
pub fn require_libraries() -> Result<()> {
    tools::require(&Program::ALL.map(Program::libraries).concat(), "desktop sim")
}

/// Builds them all unoptimised, with every feature, and returns their folder.
pub fn build_for_tests(sh: &Shell) -> Result<PathBuf> {
    require_libraries()?;
    let bins = Program::ALL.map(|program| format!("--bin={}", program.name()));
    // The whole workspace, and a test among the targets, give the libraries the features that
    // `cargo test --workspace` has built them with.
    cmd!(sh, "cargo build --locked --workspace --all-features {bins...} --test=boards").run()?;
    Ok(folders::target().join("debug"))
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
