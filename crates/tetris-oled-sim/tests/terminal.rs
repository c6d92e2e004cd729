//! The program live in a terminal.

#![cfg(unix)]

use std::io::{Read, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tetris_core::{Game, Preset};
use tetris_oled::Picture;
use vt100::{Parser, Screen};

/// The pixels left of the field, in `#` and `.`, from half blocks.
fn left_panel(screen: &Screen) -> Vec<String> {
    let line = |y: u16| {
        let lit = ["█", if y.is_multiple_of(2) { "▀" } else { "▄" }];
        let is_lit = |x| screen.cell(y / 2, x).is_some_and(|cell| lit.contains(&cell.contents()));
        (0..40).map(|x| if is_lit(x) { '#' } else { '.' }).collect()
    };
    (0..64).map(line).collect()
}

#[test]
fn keys_play_a_game_and_q_gives_the_terminal_back() -> Result<()> {
    let pty = native_pty_system().openpty(PtySize { rows: 33, cols: 128, ..PtySize::default() })?;
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_tetris-oled-sim"));
    command.args(["--terminal", "--rules", "modern", "--seed", "7"]);
    let mut simulator = pty.slave.spawn_command(command)?;
    let (mut keys, mut output) = (pty.master.take_writer()?, pty.master.try_clone_reader()?);
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = output.read(&mut bytes)
            && sender.send(bytes[..count].to_vec()).is_ok()
        {}
    });
    let mut terminal = Parser::new(33.try_into()?, 128.try_into()?, 0);
    let mut wait_for = |what: &str, is_so: &dyn Fn(&Screen) -> bool| -> Result<()> {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_so(terminal.screen()) {
            let chunk = chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            terminal.process(&chunk.with_context(|| format!("{what} never showed"))?);
        }
        Ok(())
    };

    wait_for("the help", &|screen| screen.contents().contains("Q quit"))?;
    keys.write_all(b"\x1b[Ac ")?;
    let mut game = Game::new(Preset::Modern, 7);
    game.hold();
    game.hard_drop();
    let picture = Picture::of_game(&game)?.to_string();
    let expected: Vec<_> = picture.lines().map(|line| &line[..40]).collect();
    wait_for("the hold and the score", &|screen| left_panel(screen) == expected)?;
    keys.write_all(b"q")?;
    wait_for("the old screen", &|screen| !screen.alternate_screen() && !screen.hide_cursor())?;
    assert!(simulator.wait()?.success());
    Ok(())
}
