//! Runs the LM3S6965 board's image in QEMU.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use tetris_rig::live;
use tetris_rig::qemu::Qemu;

/// Runs an image in QEMU. `cargo xtask emulate lm3s6965evb` builds one and starts this.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The image, as an ELF file
    image: PathBuf,
    /// Save the last game that the board prints
    #[arg(long, value_name = "FILE")]
    serial: Option<PathBuf>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let play = |mut qemu| live::play(&mut qemu, args.serial.as_deref());
    live::exit(Qemu::start(&args.image).and_then(play))
}
