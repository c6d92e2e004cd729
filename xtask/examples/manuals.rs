//! Writes each program's man pages and shell completions, from its real command line, into the
//! `share` folder that is its one argument. `cargo xtask dist` runs it.
//!
//! As an example it can depend on the games, and xtask itself need not wait for them to build.

// The bot's library is public, so its command line is not in it.
#[expect(dead_code, reason = "only the command line is wanted")]
#[path = "../../crates/tetris-bot/src/main.rs"]
mod bot;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

/// Where each shell looks for completions.
const SHELLS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions"),
    (Shell::Fish, "fish/vendor_completions.d"),
    (Shell::Zsh, "zsh/site-functions"),
];

fn main() -> Result<()> {
    let share = PathBuf::from(std::env::args_os().nth(1).context("name the folder to write in")?);
    let folder = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    for program in [
        tetris_terminal::cli::Cli::command(),
        tetris_desktop::cli::Cli::command(),
        tetris_oled_sim::cli::Cli::command(),
        bot::Cli::command(),
        tetris_server::cli::Cli::command(),
    ] {
        for (shell, name) in SHELLS {
            write_completions(program.clone(), shell, &folder(name)?)?;
        }
        let mut program = program.disable_help_subcommand(true);
        program.build();
        write_pages(&program, &folder("man/man1")?)?;
    }
    Ok(())
}

fn write_completions(mut program: Command, shell: Shell, folder: &Path) -> Result<()> {
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut program, &name, &mut script);
    let mut script = String::from_utf8(script)?;
    if shell == Shell::Bash {
        // clap_complete 4.6 spells a hyphen in a program's name in two ways, and its script then
        // finds no subcommand.
        script = script.replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__"));
    }
    Ok(fs::write(folder.join(shell.file_name(&name)), script)?)
}

/// A page for `command`, and one for each of its subcommands.
fn write_pages(command: &Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone()).source(concat!("Tetris ", env!("CARGO_PKG_VERSION")));
    // An empty date would let the source slip into its place.
    page.date(" ").generate_to(folder)?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
