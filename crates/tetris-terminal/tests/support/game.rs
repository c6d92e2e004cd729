//! Starts and quits the game in a pty.

use pty_process::blocking::Command;

use super::pty::Terminal;
use super::{Home, TETRIS};

/// The Down key, pressed and released, so that it works under the kitty protocol too.
const DOWN_AND_UP: &str = "\x1b[B\x1b[1;1:3B";

const SETTINGS: &str = "home/settings.toml";

impl Home {
    /// A command for a true-colour, UTF-8, English terminal.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        Command::new(program)
            .current_dir(self.path(""))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("HOME", self.path(""))
            .env("TETRIS_HOME", self.path("home"))
            .envs([("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")])
    }

    /// Starts `tetris` at 80x24, and waits for its first screen. Unless there are settings already,
    /// games begin without a countdown, so that keys can follow at once.
    pub fn open(&self, args: &[&str]) -> Terminal {
        if !self.path(SETTINGS).exists() {
            self.write(SETTINGS, "countdown = false\n");
        }
        let mut terminal = Terminal::spawn(self.command(TETRIS).args(args));
        terminal.wait_until("a first screen", |screen| {
            screen.contains("Quit") || screen.contains("Back")
        });
        terminal
    }
}

impl Terminal {
    /// Goes down a menu to the item with this label, once it is on the screen.
    #[track_caller]
    pub fn select(&mut self, label: &str) {
        let selected =
            |screen: &str| Some(screen.lines().find(|line| line.contains('▸'))?.to_owned());
        self.wait_for(label);
        while !self.text().contains(&format!("▸ {label}")) {
            let before = selected(&self.text());
            self.send(DOWN_AND_UP);
            self.wait_until("the next item", |screen| {
                selected(screen).is_some_and(|now| Some(now) != before)
            });
        }
    }

    /// Waits until the clock of a marathon has moved.
    #[track_caller]
    pub fn wait_out_countdown(&mut self) {
        self.wait_until("play to begin", |screen| {
            screen.contains("0/150") && !screen.contains("0:00")
        });
    }

    /// Sends keys and quits, answering yes if it is asked.
    #[track_caller]
    pub fn quit_after(&mut self, keys: &str) {
        self.send(&format!("{keys}qy"));
        assert!(self.wait_for_exit().success(), "{}", self.text());
    }
}
