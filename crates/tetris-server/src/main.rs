//! Rooms for online Tetris, and the site that plays in them.

use std::process::ExitCode;

use tetris_formats::arguments;
use tetris_formats::text::printable;
use tetris_server::cli::Cli;

fn main() -> ExitCode {
    match arguments::parse::<Cli>().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tetris-server: {}", printable(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}
