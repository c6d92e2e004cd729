//! Tries the four programs as they were installed or unpacked: each does its job once.

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::programs::Programs;
use super::tmux::{self, Terminal};
use super::{desktop, prove, sim};
use crate::home::Home;
use crate::program::Program;
use crate::screen::{self, Screen};
use crate::showcase;
use crate::tools::Tool;

/// How the names of the libraries that every Linux has begin.
const C_LIBRARIES: [&str; 7] =
    ["ld-linux", "libc.", "libdl.", "libgcc_s.", "libm.", "libpthread.", "librt."];

pub fn tools() -> Vec<Tool> {
    [&[Tool::program("readelf", &["binutils"])], tmux::TOOLS, screen::TOOLS].concat()
}

/// `desktop_links` is what the desktop game should need in order to start, beyond the C library.
pub fn run(programs: &Programs, desktop_links: &[&str]) -> Result<()> {
    prove("each program gives its version and its help", introductions(programs))?;
    prove("each links only the libraries that it should", libraries(programs, desktop_links))?;
    prove("both games agree on how a replay ends", replay(programs))?;
    prove("the terminal game plays to its end", terminal_game(programs, &[], "Hold"))?;
    prove("the desktop game plays to its end", desktop::whole_game(&Screen::start()?, programs))?;
    prove("the simulator draws a picture, and plays in a terminal", simulator(programs))?;
    prove("the bot counts placements, and speaks its protocol", bot(programs))
}

fn introductions(programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    for program in Program::ALL {
        let (name, version) = (program.name(), programs.read(program, &home, &["--version"])?);
        ensure!(version == format!("{name} {}\n", env!("CARGO_PKG_VERSION")), "{version}");
        let help = programs.read(program, &home, &["--help"])?;
        ensure!(help.contains(&format!("Usage: {name} ")), "{help}");
    }
    Ok(())
}

fn libraries(programs: &Programs, desktop_links: &[&str]) -> Result<()> {
    let sh = Shell::new()?;
    for program in Program::ALL {
        let file = programs.file(program);
        let dynamic = cmd!(sh, "readelf --dynamic {file}").read()?;
        let needed = dynamic.lines().filter(|line| line.contains("(NEEDED)"));
        let (usual, mut others): (Vec<_>, Vec<_>) = needed
            .filter_map(|line| line.split(['[', ']']).nth(1))
            .partition(|name| C_LIBRARIES.iter().any(|start| name.starts_with(start)));
        others.sort_unstable();
        let expected = if program == Program::Desktop { desktop_links } else { &[] };
        ensure!(!usual.is_empty() && others == expected, "{} links {others:?}", program.name());
    }
    Ok(())
}

fn replay(programs: &Programs) -> Result<()> {
    let (home, game) = (Home::new("")?, format!("{}43300 hard-drop\n", showcase::REPLAY));
    let ending = programs.ending(&home.write("game.replay", &game)?)?;
    ensure!(ending["lines"] == 24 && ending["level"] == 3, "{ending}");
    let json = programs.read(Program::Desktop, &home, &["replay", "game.replay", "--json"])?;
    ensure!(serde_json::from_str::<Value>(&json)? == ending, "{json} is not {ending}");
    Ok(())
}

/// Plays a game with these further arguments, under which the screen has `text` on it.
pub fn terminal_game(programs: &Programs, args: &[&str], text: &str) -> Result<()> {
    let (home, args) = (Home::new("")?, [&["play", "--record", "game.replay"], args].concat());
    let terminal = Terminal::open(&programs.file(Program::Terminal), &home, &args)?;
    terminal.wait_for(text)?;
    terminal.press_until(&["Space"], "Game over")?;
    terminal.quit()?;
    let ending = programs.ending(&home.file("game.replay"))?;
    let scores = programs.read(Program::Terminal, &home, &["scores", "--json"])?;
    let best = serde_json::from_str::<Value>(&scores)?[0]["score"].as_u64();
    ensure!(
        ending["over"] == true && best > Some(0) && best == ending["score"].as_u64(),
        "{ending} {scores}"
    );
    Ok(())
}

fn simulator(programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    home.write("game.replay", showcase::REPLAY)?;
    let empty = sim::lit_dots_in_png(programs, &home, "--seed 1")?;
    let stacked = sim::lit_dots_in_png(programs, &home, "--replay game.replay")?;
    ensure!(0 < empty && empty < stacked, "{empty} dots for a new game, and {stacked} for a stack");
    let terminal = Terminal::open(&programs.file(Program::Sim), &home, &[])?;
    terminal.wait_for("Space drop")?;
    terminal.quit()
}

fn bot(programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    let perft = programs.read(Program::Bot, &home, &["perft", "IOLJS"])?;
    ensure!(perft.lines().next() == Some("3497187"), "{perft}");
    let greeting: Value = serde_json::from_str(&programs.read(Program::Bot, &home, &[])?)?;
    ensure!(greeting["type"] == "info", "{greeting}");
    Ok(())
}
