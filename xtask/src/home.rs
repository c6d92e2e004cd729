//! A scratch folder that a game is run in, and keeps its files in.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, TempDir};

pub struct Home(TempDir);

impl Home {
    /// A new home with these settings, in English.
    pub fn new(settings: &str) -> Result<Self> {
        let home = Self(Shell::new()?.create_temp_dir()?);
        home.write("settings.toml", &format!("version = 1\nlanguage = \"en\"\n{settings}"))?;
        home.write("alsa.conf", "")?;
        Ok(home)
    }

    /// A command that runs here, with no display, and no sound device but one in `alsa.conf`.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TETRIS_HOME", self.0.path());
        command.env("ALSA_CONFIG_PATH", self.file("alsa.conf")).env("SDL_AUDIODRIVER", "dummy");
        command.env("LC_ALL", "C.UTF-8").env_remove("NO_COLOR");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        Shell::new()?.write_file(self.file(name), text)?;
        Ok(self.file(name))
    }

    /// The oldest game in `saves` or `replays`.
    pub fn game(&self, folder: &str) -> Option<PathBuf> {
        let files = fs::read_dir(self.file(folder)).ok()?.flatten().map(|entry| entry.path());
        files.filter(|path| path.extension().is_some_and(|ending| ending == "replay")).min()
    }

    /// The text of the saved game; empty if there is none.
    pub fn saved(&self) -> String {
        self.game("saves").and_then(|save| fs::read_to_string(save).ok()).unwrap_or_default()
    }
}
