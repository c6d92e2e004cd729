//! The boards: what each needs, and building, emulating and flashing their images.

mod avrdude;
pub mod budget;
mod image;
mod lm4flash;
mod rig;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
pub use image::{AVR_TOOLS, Image, cargo};
use xshell::Shell;

use crate::tools::{self, Tool};
use crate::{BadArguments, folders};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Board {
    /// The Arduino Uno or Nano
    Uno,
    /// The LM4F120 or TM4C123 Launchpad
    Launchpad,
    /// The LM3S6965 evaluation board, as QEMU models it
    Lm3s6965evb,
}

impl Board {
    pub const ALL: [Self; 3] = [Self::Uno, Self::Launchpad, Self::Lm3s6965evb];

    fn name(self) -> &'static str {
        match self {
            Self::Uno => "uno",
            Self::Launchpad => "launchpad",
            Self::Lm3s6965evb => "lm3s6965evb",
        }
    }

    pub fn package(self) -> &'static str {
        if self == Self::Uno { "tetris-uno" } else { "tetris-stellaris" }
    }

    /// The name of the form of its image that its flasher or its emulator takes.
    pub fn loadable_name(self) -> &'static str {
        match self {
            Self::Uno => "uno.hex",
            Self::Launchpad => "launchpad.bin",
            Self::Lm3s6965evb => "lm3s6965evb.elf",
        }
    }

    /// All that building, emulating and flashing it take.
    pub fn tools(self) -> Vec<Tool> {
        match self {
            Self::Uno => [AVR_TOOLS, &[avrdude::AVRDUDE, rig::SIMAVR]].concat(),
            Self::Launchpad => vec![lm4flash::LM4FLASH],
            Self::Lm3s6965evb => vec![rig::QEMU],
        }
    }
}

/// The parts that a board is wired to.
#[derive(Clone, Copy, Default, PartialEq, Args)]
pub struct Parts {
    /// The display has an SH1106 (most 1.3 inch modules), not an SSD1306
    #[arg(long)]
    pub sh1106: bool,
    /// The four main buttons are modules that go high when pressed, not switches to ground
    #[arg(long)]
    pub active_high: bool,
}

impl Parts {
    /// The firmware's features, which are also the rig's flags.
    fn names(self) -> Vec<&'static str> {
        let all = [(self.sh1106, "sh1106"), (self.active_high, "active-high")];
        all.into_iter().filter_map(|(wanted, name)| wanted.then_some(name)).collect()
    }
}

/// How to reach an Uno.
#[derive(Args)]
pub struct Link {
    /// The Uno's serial port, such as /dev/ttyACM0 or COM3; found by itself if left out
    #[arg(long, value_name = "P")]
    port: Option<String>,
    /// The speed of the Uno's bootloader; if left out, 115200 and then the older Nanos' 57600
    #[arg(long)]
    baud: Option<u32>,
}

/// Builds an image and prints its sizes.
pub fn build(sh: &Shell, board: Board, parts: Parts) -> Result<()> {
    let image = Image::build(sh, board, parts)?;
    if board == Board::Uno {
        // The image is good whether or not there is an emulator to measure it in.
        match budget::measure(sh, &image.loadable(), parts) {
            Ok(figures) => budget::print(&figures),
            Err(why) => eprintln!("The stack and the display's traffic were not measured: {why:#}"),
        }
    }
    Ok(())
}

/// Builds an image, and lets a person play it in the terminal.
pub fn emulate(sh: &Shell, board: Board, parts: Parts) -> Result<()> {
    let emulator = match board {
        Board::Uno => rig::SIMAVR,
        Board::Lm3s6965evb if parts == Parts::default() => rig::QEMU,
        Board::Lm3s6965evb => bail!(BadArguments("this board has its own display and buttons")),
        Board::Launchpad => bail!(BadArguments(
            "no emulator models the Launchpad; `cargo xtask emulate lm3s6965evb` runs the same \
             game on another Stellaris"
        )),
    };
    tools::require(&[emulator], board.name())?;
    rig::play(sh, &Image::build(sh, board, parts)?)
}

/// Builds an image, writes it to a board and verifies it.
pub fn flash(sh: &Shell, board: Board, parts: Parts, link: &Link) -> Result<()> {
    match board {
        Board::Uno => {
            tools::require(&[avrdude::AVRDUDE], board.name())?;
            avrdude::flash(sh, &Image::build(sh, board, parts)?.loadable(), link)
        }
        Board::Launchpad => {
            ensure!(
                link.port.is_none() && link.baud.is_none(),
                BadArguments("the Launchpad is flashed over USB, without --port or --baud")
            );
            tools::require(&[lm4flash::LM4FLASH], board.name())?;
            lm4flash::flash(sh, &Image::build(sh, board, parts)?.loadable())
        }
        Board::Lm3s6965evb => bail!(BadArguments(
            "the LM3S6965 image is for QEMU only, as the physical board has another display; \
             try `cargo xtask emulate lm3s6965evb`"
        )),
    }
}

/// A shell in the firmware's own workspace, which shares the main one's build folder.
pub fn workspace(sh: &Shell) -> Shell {
    let sh = sh.clone();
    sh.change_dir(folders::root().join("firmware"));
    sh.set_var("CARGO_TARGET_DIR", folders::target());
    sh
}
