//! The SDL window, on a virtual display. `cargo xtask ci` runs this.

#![cfg(all(feature = "window", target_os = "linux"))]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::RgbColor;
use tempfile::TempDir;
use tetris_core::{Game, Preset};
use tetris_oled::Picture;
use tetris_oled_sim::export::LIT;

/// A process that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn simulator() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris-oled-sim"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("SDL_AUDIODRIVER", "dummy");
    command
}

fn eventually(what: &str, mut is_so: impl FnMut() -> Result<bool>) -> Result<()> {
    for _ in 0..600 {
        if is_so()? {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    bail!("{what} never happened")
}

#[test]
fn without_a_display_it_says_so() -> Result<()> {
    let output = simulator().output()?;
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr)?.contains("there is no display"));
    Ok(())
}

#[test]
fn keys_start_a_game_in_the_window_and_q_closes_it() -> Result<()> {
    let folder = TempDir::new()?;
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "800x400x24", "-fbdir"]).arg(folder.path());
    let mut xvfb = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let number = BufReader::new(xvfb.0.stdout.take().context("no output")?).lines().next();
    let display = format!(":{}", number.context("Xvfb did not start")??);

    let args = ["--rules", "pivot", "--seed", "3"];
    let mut window = Running(simulator().args(args).env("DISPLAY", &display).spawn()?);
    let lit_dots = || -> Result<usize> {
        let screen = std::fs::read(folder.path().join("Xvfb_screen0"))?;
        let is_lit = |pixel: &&[u8]| pixel[..3] == [LIT.b(), LIT.g(), LIT.r()];
        Ok(screen.rchunks_exact(4).filter(is_lit).count() / (5 * 5))
    };
    let press = |key| -> Result<()> {
        let focus = ["search", "--name", "tetris-oled-sim", "windowfocus", "--sync"];
        for args in [&focus[..], &["key", key]] {
            ensure!(
                Command::new("xdotool").args(args).env("DISPLAY", &display).status()?.success()
            );
        }
        Ok(())
    };

    eventually("the title", || Ok(lit_dots()? > 0))?;
    press("Up")?;
    // Under these rules there is no ghost, so the count stays the same as the piece falls.
    let game = Picture::of_game(&Game::new(Preset::Pivot, 3))?.to_string();
    eventually("the game", || Ok(lit_dots()? == game.matches('#').count()))?;
    press("q")?;
    eventually("a clean exit", || Ok(window.0.try_wait()?.is_some_and(|status| status.success())))
}
