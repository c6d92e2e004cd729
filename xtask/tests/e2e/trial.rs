//! Each of the five programs does its job once, as the module above has installed or unpacked it.

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};
use xtask::home::Home;
use xtask::program::Program;
use xtask::showcase;

use super::{DESKTOP_LINKS, with_programs};
use crate::desktop;
use crate::rig::presses::Presses;
use crate::rig::programs::Programs;
use crate::rig::tmux::Terminal;

/// How the names of the libraries that every Linux has begin.
const C_LIBRARIES: [&str; 7] =
    ["ld-linux", "libc.", "libdl.", "libgcc_s.", "libm.", "libpthread.", "librt."];

#[test]
fn each_program_gives_its_version_and_its_help() -> Result<()> {
    with_programs(|programs| {
        let home = Home::new("")?;
        for program in Program::ALL {
            let (name, version) = (program.name(), programs.read(program, &home, &["--version"])?);
            ensure!(version == format!("{name} {}\n", env!("CARGO_PKG_VERSION")), "{version}");
            let help = programs.read(program, &home, &["--help"])?;
            ensure!(help.contains(&format!("Usage: {name} ")), "{help}");
        }
        Ok(())
    })
}

#[test]
fn each_program_links_only_the_libraries_that_it_should() -> Result<()> {
    with_programs(|programs| {
        let sh = Shell::new()?;
        for program in Program::ALL {
            let file = programs.file(program);
            let dynamic = cmd!(sh, "readelf --dynamic {file}").read()?;
            let needed = dynamic.lines().filter(|line| line.contains("(NEEDED)"));
            let (usual, mut others): (Vec<_>, Vec<_>) = needed
                .filter_map(|line| line.split(['[', ']']).nth(1))
                .partition(|name| C_LIBRARIES.iter().any(|start| name.starts_with(start)));
            others.sort_unstable();
            let expected = if program == Program::Desktop { DESKTOP_LINKS } else { &[] };
            ensure!(!usual.is_empty() && others == expected, "{} links {others:?}", program.name());
        }
        Ok(())
    })
}

#[test]
fn both_games_agree_on_how_a_replay_ends() -> Result<()> {
    with_programs(|programs| {
        let (home, game) = (Home::new("")?, format!("{}43300 hard-drop\n", showcase::REPLAY));
        let ending = programs.ending(&home.write("game.replay", &game)?)?;
        ensure!(ending["lines"] == 24 && ending["level"] == 3, "{ending}");
        let json = programs.read(Program::Desktop, &home, &["replay", "game.replay", "--json"])?;
        ensure!(serde_json::from_str::<Value>(&json)? == ending, "{json} is not {ending}");
        Ok(())
    })
}

#[test]
fn the_desktop_game_plays_to_its_end() -> Result<()> {
    with_programs(desktop::whole_game)
}

#[test]
fn the_terminal_game_plays_to_its_end() -> Result<()> {
    with_programs(|programs| terminal_game(programs, &[], "Hold"))
}

/// Plays a game with these further arguments, under which the screen has `text` on it.
pub fn terminal_game(programs: &Programs, args: &[&str], text: &str) -> Result<()> {
    let home = Home::new("countdown = false")?;
    let args = [&["play", "--record", "game.replay"], args].concat();
    let terminal = Terminal::open(&programs.file(Program::Terminal), &home, &args)?;
    terminal.wait_for(text)?;
    Presses::new(&home).drop_to_the_end("hard-drop", || terminal.press(&["Space"]))?;
    terminal.wait_for("Game over")?;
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

#[test]
fn the_simulator_draws_a_picture_and_plays_in_a_terminal() -> Result<()> {
    with_programs(|programs| {
        let home = Home::new("")?;
        home.write("game.replay", showcase::REPLAY)?;
        let empty = programs.lit_dots_in_png(&home, "--seed 1")?;
        let stacked = programs.lit_dots_in_png(&home, "--replay game.replay")?;
        ensure!(
            0 < empty && empty < stacked,
            "{empty} dots for a new game, and {stacked} for a stack"
        );
        let terminal = Terminal::open(&programs.file(Program::Sim), &home, &[])?;
        terminal.wait_for("Space drop")?;
        terminal.quit()
    })
}

#[test]
fn the_bot_counts_placements_and_speaks_its_protocol() -> Result<()> {
    with_programs(|programs| {
        let home = Home::new("")?;
        let perft = programs.read(Program::Bot, &home, &["perft", "IOLJS"])?;
        ensure!(perft.lines().next() == Some("3497187"), "{perft}");
        let greeting: Value = serde_json::from_str(&programs.read(Program::Bot, &home, &[])?)?;
        ensure!(greeting["type"] == "info", "{greeting}");
        Ok(())
    })
}
