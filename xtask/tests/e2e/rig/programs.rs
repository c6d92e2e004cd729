//! A folder with the five programs in it, and asking them things.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};
use xtask::folders;
use xtask::home::Home;
use xtask::program::{self, Program};
use xtask::screen::{Screen, Window};

use super::ppm::Ppm;

/// The checkout's programs, unoptimised and with every feature.
pub static BUILT: LazyLock<Programs> =
    LazyLock::new(|| Programs(super::build(program::build_for_tests)));

static STEADY_CLOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    super::build(|sh| {
        cmd!(sh, "cargo build --locked --workspace --example=steady_clock").run()?;
        Ok(folders::target().join("debug/examples/libsteady_clock.so"))
    })
});

/// The pixels that one lit dot of the simulator's display takes in a PNG.
const DOT: usize = 3 * 3;

pub struct Programs(pub PathBuf);

impl Programs {
    pub fn file(&self, program: Program) -> PathBuf {
        program.file_in(&self.0)
    }

    /// What a program prints when it is run in `home`. It must succeed.
    pub fn read(&self, program: Program, home: &Home, args: &[&str]) -> Result<String> {
        let name = program.name();
        let output = home.command(self.file(program)).args(args).output().context(name)?;
        ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Starts the desktop game, on a clock that never leaps.
    pub fn desktop<'a>(&self, screen: &'a Screen, home: &Home, args: &str) -> Result<Window<'a>> {
        let mut game = home.command(self.file(Program::Desktop));
        game.env("LD_PRELOAD", &*STEADY_CLOCK);
        screen.open(game, home, args)
    }

    /// How many dots of the display are lit in the PNG that the simulator writes for `args`.
    pub fn lit_dots_in_png(&self, home: &Home, args: &str) -> Result<usize> {
        let args = Vec::from_iter(args.split(' ').chain(["--png", "display.png"]));
        self.read(Program::Sim, home, &args)?;
        let (sh, png) = (Shell::new()?, home.file("display.png"));
        let ppm = cmd!(sh, "convert {png} -depth 8 ppm:-").quiet().output()?.stdout;
        Ok(Ppm::parse(&ppm)?.lit_pixels() / DOT)
    }

    /// How a replay ends by `tetris replay`, which fails if the replay's hash is wrong.
    pub fn ending(&self, replay: &Path) -> Result<Value> {
        self.ending_of_text(&Shell::new()?.read_file(replay)?)
    }

    pub fn ending_of_text(&self, replay: &str) -> Result<Value> {
        let home = Home::new("")?;
        home.write("game.replay", replay)?;
        let json = self.read(Program::Terminal, &home, &["replay", "game.replay", "--json"])?;
        Ok(serde_json::from_str(&json)?)
    }
}
