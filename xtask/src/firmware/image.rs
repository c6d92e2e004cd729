//! Builds a board's image, in the forms that its tools take.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};
use xshell::{Cmd, Shell};

use super::{Board, Parts};
use crate::tools::{self, Probe, Tool};
use crate::{cross, folders};

const FROM_HOMEBREW: &str =
    "`brew install osx-cross/avr/avr-gcc`, or Microchip's AVR 8-bit toolchain on the PATH";

pub const AVR_TOOLS: &[Tool] = &[
    Tool {
        name: "avr-gcc",
        probe: Probe::Program("avr-gcc"),
        apt: &["gcc-avr"],
        elsewhere: FROM_HOMEBREW,
    },
    Tool {
        name: "avr-libc",
        probe: Probe::CompilerFinds("avr-gcc", "libc.a"),
        apt: &["avr-libc"],
        elsewhere: FROM_HOMEBREW,
    },
];

/// An image in `target/firmware`.
pub struct Image {
    pub board: Board,
    pub parts: Parts,
    pub flash_bytes: u64,
}

impl Image {
    pub fn build(sh: &Shell, board: Board, parts: Parts) -> Result<Self> {
        if board == Board::Uno {
            tools::require(AVR_TOOLS, board.name())?;
        }
        let name = board.name();
        let firmware = super::workspace(sh);
        let features = format!("--features={}", parts.names().join(","));
        cargo(&firmware, "build", board)?.args(["--bin", name, &features]).run()?;

        let built = cross::folder().join(target(board)).join("firmware").join(name);
        let bytes = sh.read_binary_file(match board {
            Board::Uno => built.with_extension("elf"),
            Board::Launchpad | Board::Lm3s6965evb => built,
        })?;
        let elf = ElfFile32::<LittleEndian>::parse(&*bytes)?;
        let flash = flash_contents(&elf)?;
        let image = Self { board, parts, flash_bytes: flash.len() as u64 };
        let path = image.file("elf");
        write_if_changed(sh, &path, &bytes)?;
        if board == Board::Uno {
            write_if_changed(sh, &image.file("hex"), intel_hex(&flash)?.as_bytes())?;
        } else {
            write_if_changed(sh, &image.file("bin"), &flash)?;
        }

        let size = |name| elf.section_by_name(name).map_or(0, |section| section.size());
        println!("{}", path.display());
        print_figure("flash", image.flash_bytes);
        print_figure("static RAM", [".data", ".bss", ".uninit"].map(size).iter().sum());
        if board == Board::Uno {
            let game = elf.symbol_by_name("GAME_BYTES").context("the image lacks GAME_BYTES")?;
            print_figure("a timed game, which lives on the stack", game.address());
        }
        Ok(image)
    }

    pub fn file(&self, extension: &str) -> PathBuf {
        self.loadable().with_extension(extension)
    }

    /// The file that the board's flasher or emulator takes.
    pub fn loadable(&self) -> PathBuf {
        folders::target().join("firmware").join(self.board.loadable_name())
    }
}

pub fn print_figure(what: &str, bytes: u64) {
    println!("  {what:<48}{bytes:>6} B");
}

/// `cargo SUBCOMMAND` for the package that holds a board's firmware.
pub fn cargo<'a>(firmware: &'a Shell, subcommand: &str, board: Board) -> Result<Cmd<'a>> {
    let cargo = cross::cargo(firmware, subcommand, target(board), "core")?;
    // Or rustc would log that Debian's old avr-gcc lacks an option that it does not need.
    Ok(cargo.env("RUSTC_LOG", "error").args([
        "--profile",
        "firmware",
        "--package",
        board.package(),
    ]))
}

fn target(board: Board) -> &'static str {
    match board {
        Board::Uno => "avr-none",
        // The Launchpad's Cortex-M4 runs Cortex-M3 code, and the game has no use for its FPU.
        Board::Launchpad | Board::Lm3s6965evb => "thumbv7m-none-eabi",
    }
}

/// What goes into flash, from address 0: the code, the constants and the first values of statics.
fn flash_contents(elf: &ElfFile32<LittleEndian>) -> Result<Vec<u8>> {
    let mut flash = Vec::new();
    for segment in elf.elf_program_headers() {
        let bytes = segment.data(LittleEndian, elf.data()).ok().context("the ELF is cut short")?;
        if segment.p_type(LittleEndian) == PT_LOAD && !bytes.is_empty() {
            let start = segment.p_paddr(LittleEndian) as usize;
            ensure!(start < 1 << 20, "the image loads bytes outside flash, at {start:#x}");
            flash.resize(flash.len().max(start + bytes.len()), 0xFF);
            flash[start..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    Ok(flash)
}

fn intel_hex(flash: &[u8]) -> Result<String> {
    let line = |(offset, bytes): (u16, &[u8])| ihex::Record::Data { offset, value: bytes.to_vec() };
    let lines = (0..=u16::MAX).step_by(16).zip(flash.chunks(16)).map(line);
    let records: Vec<_> = lines.chain([ihex::Record::EndOfFile]).collect();
    Ok(ihex::create_object_file_representation(&records)?)
}

/// An emulator or a flasher may be reading the file just now.
fn write_if_changed(sh: &Shell, path: &Path, bytes: &[u8]) -> Result<()> {
    if !sh.read_binary_file(path).is_ok_and(|old| old == bytes) {
        sh.write_file(path, bytes)?;
    }
    Ok(())
}
