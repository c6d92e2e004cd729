//! Runs an Uno's image in simavr.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tetris_oled::Controller;
use tetris_rig::live;
use tetris_rig::uno::{Uno, Wiring, measure};

/// Runs an Uno's image in simavr. `cargo xtask emulate uno` builds one and starts this.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The image, in Intel hex
    image: PathBuf,
    /// Wire up an SH1106, not an SSD1306
    #[arg(long)]
    sh1106: bool,
    /// Wire up button modules that go high when pressed
    #[arg(long)]
    active_high: bool,
    /// Save the last game that the board prints
    #[arg(long, value_name = "FILE")]
    serial: Option<PathBuf>,
    /// Play by itself, and print the RAM and the display traffic that the image takes
    #[arg(long, conflicts_with = "serial")]
    measure: bool,
}

fn run(args: &Args) -> Result<()> {
    let controller = if args.sh1106 { Controller::Sh1106 } else { Controller::Ssd1306 };
    let wiring = Wiring { controller, active_high: args.active_high, ..Wiring::default() };
    let mut uno = Uno::new(&args.image, wiring)?;
    if args.measure {
        print!("{}", measure(&mut uno)?);
        return Ok(());
    }
    live::play(&mut uno, args.serial.as_deref())
}

fn main() -> ExitCode {
    live::exit(run(&Args::parse()))
}
