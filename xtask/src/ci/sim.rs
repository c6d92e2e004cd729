//! The simulator's SDL window on a virtual screen, which `cargo test --workspace` leaves out.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::ppm::Ppm;
use super::programs::Programs;
use super::prove;
use crate::home::Home;
use crate::program::Program;
use crate::screen::Screen;
use crate::waiting::wait_until;

/// The pixels that one lit dot of the display takes.
const IN_A_WINDOW: usize = 5 * 5;
const IN_A_PNG: usize = 3 * 3;

pub fn check(sh: &Shell) -> Result<()> {
    let programs = Programs::for_checks(sh)?;
    prove("without a display it says so", no_display(&programs))?;
    prove("keys start a game in the window, and Q closes it", window(&programs))
}

fn no_display(programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    // SDL finds a Wayland desktop through this too.
    let mut sim = home.command(programs.file(Program::Sim));
    let output = sim.env("XDG_RUNTIME_DIR", home.file("")).output()?;
    let said = String::from_utf8(output.stderr)?;
    ensure!(output.status.code() == Some(1) && said.contains("there is no display"), "{said}");
    Ok(())
}

fn window(programs: &Programs) -> Result<()> {
    // Under these rules there is no ghost, so the count stays the same as the piece falls.
    let game = "--rules pivot --seed 3";
    let (screen, home) = (Screen::start()?, Home::new("")?);
    let expected = lit_dots_in_png(programs, &home, game)?;
    let window = screen.open(&programs.file(Program::Sim), &home, game)?;
    let lit_dots = || window.picture().and_then(|ppm| Ok(lit_pixels(&ppm)? / IN_A_WINDOW));
    wait_until("the title", || Ok(![0, expected].contains(&lit_dots()?)))?;
    window.xdotool("key Up")?;
    wait_until("the game", || Ok(lit_dots()? == expected))?;
    window.xdotool("key q")?;
    window.wait_for_exit().map(drop)
}

/// How many dots of the display are lit in the PNG that the simulator writes for `args`.
pub fn lit_dots_in_png(programs: &Programs, home: &Home, args: &str) -> Result<usize> {
    let args = Vec::from_iter(args.split(' ').chain(["--png", "display.png"]));
    programs.read(Program::Sim, home, &args)?;
    let (sh, png) = (Shell::new()?, home.file("display.png"));
    Ok(lit_pixels(&cmd!(sh, "convert {png} -depth 8 ppm:-").quiet().output()?.stdout)? / IN_A_PNG)
}

fn lit_pixels(ppm: &[u8]) -> Result<usize> {
    Ok(Ppm::parse(ppm)?.pixels.iter().filter(|&&[.., blue]| blue > 128).count())
}
