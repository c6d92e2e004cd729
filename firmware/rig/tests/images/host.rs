//! The images, and the programs on the PC that they are held against.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Dimensions, DrawTarget, PointsIter};
use embedded_graphics_simulator::SimulatorDisplay;
use serde_json::Value;
use tempfile::TempDir;
use tetris_oled_sim::export::{LIT, PITCH};
use tetris_oled_sim::{Display, blank_display};

/// A file in the build folder that both workspaces share.
pub fn built(name: &str) -> Result<PathBuf> {
    let this_test = std::env::current_exe()?;
    let path = this_test.ancestors().nth(3).context("no build folder")?.join(name);
    ensure!(path.exists(), "{} is missing; `cargo xtask ci` builds it", path.display());
    Ok(path)
}

/// Runs a program in a folder that holds `replay` as game.txt.
fn run(program: &str, args: &[&str], replay: &str) -> Result<(TempDir, Vec<u8>)> {
    let folder = TempDir::new()?;
    std::fs::write(folder.path().join("game.txt"), replay)?;
    let mut command = Command::new(built(&format!("debug/{program}"))?);
    let output =
        command.args(args).current_dir(&folder).env("TETRIS_HOME", folder.path()).output()?;
    ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok((folder, output.stdout))
}

/// What `tetris replay --json` says.
pub fn tetris_replay(replay: &str) -> Result<Value> {
    Ok(serde_json::from_slice(&run("tetris", &["replay", "game.txt", "--json"], replay)?.1)?)
}

/// What `tetris-oled-sim --png` draws: the end of `replay`, or else the title screen.
pub fn simulator_picture(replay: Option<&str>) -> Result<Display> {
    let args = ["--png", "screen.png", "--replay", "game.txt"];
    let args = if replay.is_some() { &args[..] } else { &args[..2] };
    let (folder, _) = run("tetris-oled-sim", args, replay.unwrap_or_default())?;
    let png = SimulatorDisplay::<Rgb888>::load_png(folder.path().join("screen.png"))?;
    let mut display = blank_display();
    let all = display.bounding_box();
    let is_lit = |at| png.get_pixel(at * PITCH as i32) == LIT;
    display.fill_contiguous(&all, all.points().map(|at| is_lit(at).into()))?;
    Ok(display)
}
