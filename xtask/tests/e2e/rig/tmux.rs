//! A program in a real terminal: a tmux server of our own, with one pane.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};
use xtask::home::Home;
use xtask::process::Owned;
use xtask::waiting::{wait_for, wait_until};

pub struct Terminal {
    sh: Shell,
    socket: PathBuf,
    _server: Owned,
}

impl Terminal {
    /// Starts `program` in `home`, at 80x24.
    pub fn open(program: &Path, home: &Home, args: &[&str]) -> Result<Self> {
        let settings = home.write("tmux.conf", "set -g status off\nset -g remain-on-exit on")?;
        let (socket, mut tmux) = (home.file("tmux"), home.command("tmux"));
        tmux.arg("-S").arg(&socket).arg("-f").arg(settings).arg("-D");
        let server = Owned(tmux.stdin(Stdio::null()).spawn()?);
        let terminal = Self { sh: Shell::new()?, socket, _server: server };
        wait_until("tmux", || Ok(terminal.tmux(&["show-options", "-s"]).is_ok()))?;
        terminal.sh.change_dir(home.file(""));
        // tmux 3.3 now and then misses a pane's exit status, so a shell writes it down.
        let program = ["sh", "-c", r#""$0" "$@"; echo $? >status"#, &program.to_string_lossy()];
        terminal
            .tmux(&[&["new-session", "-d", "-x", "80", "-y", "24"][..], &program, args].concat())?;
        Ok(terminal)
    }

    /// Presses keys by tmux's names for them, and types any other text.
    pub fn press(&self, keys: &[&str]) -> Result<()> {
        self.tmux(&[&["send-keys"], keys].concat()).map(drop)
    }

    pub fn screen(&self) -> Result<String> {
        self.tmux(&["capture-pane", "-p"])
    }

    pub fn wait_for(&self, text: &str) -> Result<()> {
        let screen = || self.screen();
        wait_until(&format!("{text:?} to show"), || {
            let is_shown = screen()?.contains(text);
            ensure!(is_shown || self.status().is_none(), "the program stopped");
            Ok(is_shown)
        })
        .with_context(|| format!("the screen is:\n{}\n", screen().unwrap_or_default()))
    }

    /// Presses Q, after which the program must end well.
    pub fn quit(self) -> Result<()> {
        self.press(&["q"])?;
        let status = wait_for("the program to end", || Ok(self.status()))?;
        ensure!(status == 0, "the program ended with {status}");
        Ok(())
    }

    /// The exit status, once the program has ended.
    fn status(&self) -> Option<u8> {
        self.sh.read_file("status").ok()?.trim().parse().ok()
    }

    fn tmux(&self, args: &[&str]) -> Result<String> {
        let socket = &self.socket;
        // Without -N a client would start a server that nothing ends.
        Ok(cmd!(self.sh, "tmux -N -u -S {socket} {args...}").ignore_stderr().read()?)
    }
}
