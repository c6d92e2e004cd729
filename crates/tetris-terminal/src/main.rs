//! Tetris in the terminal.

use std::process::ExitCode;

fn main() -> ExitCode {
    match tetris_terminal::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report("tetris"),
    }
}
