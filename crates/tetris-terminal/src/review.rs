//! `tetris replay --review`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use tetris_app::Failure;
use tetris_app::command_line::{Reviewed, read_replay};

use crate::output::print;

/// Prints the review of a replay. Meanwhile a terminal is told how far it is.
pub fn run(file: &Path, as_json: bool) -> Result<(), Failure> {
    let mut shown = String::new();
    let report = read_replay(file, |replay| {
        let reviewed = Reviewed::new(replay, |share| {
            if io::stderr().is_terminal() {
                shown = format!("{:3.0}% reviewed; Ctrl-C stops", 100.0 * share);
                _ = write!(io::stderr(), "\r{shown}");
            }
        })?;
        Ok(if as_json { reviewed.to_json()? + "\n" } else { reviewed.to_string() })
    });
    if !shown.is_empty() {
        _ = write!(io::stderr(), "\r{}\r", " ".repeat(shown.len()));
    }
    print(&report?)
}
