//! A virtual X11 screen, and the game's window on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, TempDir, cmd};

use crate::tools;
use crate::waiting::{Owned, wait_for};

pub struct Screen {
    /// For `DISPLAY`.
    pub name: String,
    /// A shell whose programs use this screen.
    pub sh: Shell,
    _server: Owned,
}

impl Screen {
    pub fn start() -> Result<Self> {
        tools::require(&[crate::sim::CHECK_TOOLS, super::CHECK_TOOLS].concat(), "ci")?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1920x1080x24",
        ]);
        let mut server = Owned(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let number = BufReader::new(server.0.stdout.take().context("no output")?).lines().next();
        let (name, sh) = (format!(":{}", number.context("Xvfb did not start")??), Shell::new()?);
        sh.set_var("DISPLAY", &name);
        Ok(Self { name, sh, _server: server })
    }

    /// A new home for the game, with these settings. It has no sound device.
    pub fn home(&self, settings: &str) -> Result<Home> {
        let home = Home(self.sh.create_temp_dir()?);
        fs::write(
            home.file("settings.toml"),
            format!("version = 1\nlanguage = \"en\"\n{settings}"),
        )?;
        fs::write(home.file("alsa.conf"), "")?;
        Ok(home)
    }

    /// Starts `program` in `home`, and gives its window the keyboard.
    pub fn open(&self, program: &Path, home: &Home, args: &str) -> Result<Window<'_>> {
        let (mut command, log) = (Command::new(program), home.file("stderr"));
        command.args(args.split_whitespace()).current_dir(home.0.path());
        command.env("DISPLAY", &self.name).env("TETRIS_HOME", home.0.path());
        command.env("ALSA_CONFIG_PATH", home.file("alsa.conf"));
        let mut game = Owned(command.stderr(File::create(&log)?).spawn()?);
        let id = wait_for("the window", || {
            ensure!(
                game.0.try_wait()?.is_none(),
                "the game stopped: {}",
                fs::read_to_string(&log)?
            );
            let search = cmd!(self.sh, "xdotool search --onlyvisible --name ^Tetris$");
            Ok(search.ignore_stderr().read().ok())
        })?;
        let window = Window { sh: &self.sh, id, game, log };
        window.xdotool("windowfocus --sync WINDOW")?;
        Ok(window)
    }
}

pub struct Home(TempDir);

impl Home {
    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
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

pub struct Window<'a> {
    sh: &'a Shell,
    id: String,
    game: Owned,
    log: PathBuf,
}

impl Window<'_> {
    /// `WINDOW` in `script` stands for this window.
    pub fn xdotool(&self, script: &str) -> Result<()> {
        let script = script.replace("WINDOW", &self.id);
        Ok(cmd!(self.sh, "xdotool").args(script.split(' ')).quiet().run()?)
    }

    /// A screenshot, in a format such as `ppm`.
    pub fn picture(&self, format: &str) -> Result<Vec<u8>> {
        let id = &self.id;
        Ok(cmd!(self.sh, "import -silent -window {id} -depth 8 {format}:-")
            .quiet()
            .output()?
            .stdout)
    }

    pub fn signal(&self, name: &str) -> Result<()> {
        let script = format!("kill -s {name} {}", self.game.0.id());
        Ok(cmd!(self.sh, "sh -c {script}").quiet().run()?)
    }

    /// Sends a signal, after which the game must end well, having printed nothing.
    pub fn end(mut self, signal: &str) -> Result<()> {
        self.signal(signal)?;
        let status = wait_for("the game to end", || Ok(self.game.0.try_wait()?))?;
        let printed = fs::read_to_string(&self.log)?;
        ensure!(status.success() && printed.is_empty(), "the game ended with {status}: {printed}");
        Ok(())
    }
}
