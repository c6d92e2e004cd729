//! The [Tetris Bot Protocol](https://github.com/tetris-bot-protocol/tbp-spec), both ways, with its
//! randomizer extension: [`serve`] is a bot for any front-end, and a [`Client`] asks any bot.
//!
//! ```
//! let messages = "{\"type\":\"rules\"}\n";
//! let mut answers = Vec::new();
//! tetris_bot::protocol::serve(messages.as_bytes(), &mut answers)?;
//! assert!(String::from_utf8_lossy(&answers).ends_with("{\"type\":\"ready\"}\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod client;
mod last_words;
mod messages;
mod process;
mod server;

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

pub use client::Client;
pub use process::Fault;
use serde::de::DeserializeOwned;
pub use server::{serve, serve_with};
#[cfg(feature = "program")]
use tetris_formats::text::quoted;

/// The longest line that is read, in bytes.
const LINE_LIMIT: u64 = 1 << 20;

/// Reads messages on a thread until the input ends. It waits while they are not taken, so a flood
/// costs no memory.
fn listen<T: DeserializeOwned + Send + 'static>(
    input: impl Read + Send + 'static,
) -> io::Result<Receiver<io::Result<T>>> {
    let (sender, messages) = mpsc::sync_channel(16);
    thread::Builder::new().spawn(move || {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        for number in 1u64.. {
            line.clear();
            let message =
                match input.by_ref().take(LINE_LIMIT + 1).read_until(b'\n', &mut line) {
                    Ok(0) => return,
                    Ok(length) if length as u64 > LINE_LIMIT => {
                        return drop(sender.send(Err(io::Error::other(
                            "a line is longer than the limit of 1 MiB",
                        ))));
                    }
                    Ok(_) if line.trim_ascii().is_empty() => continue,
                    Ok(_) => message_in(number, &line),
                    Err(error) => return drop(sender.send(Err(error))),
                };
            if sender.send(message).is_err() {
                return;
            }
        }
    })?;
    Ok(messages)
}

/// The program's own also names a character that passes for another.
#[cfg(not(feature = "program"))]
fn quoted(text: &str) -> String {
    format!("`{}`", last_words::short(text, 40))
}

/// The message on a line, or an error of the kind `InvalidData` that shows the line.
fn message_in<T: DeserializeOwned>(number: u64, line: &[u8]) -> io::Result<T> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    serde_json::from_slice(line).map_err(|error| {
        let found = quoted(&String::from_utf8_lossy(line));
        let cause = last_words::short(&error.to_string().replace(" at line 1 ", " at "), 120);
        io::Error::new(io::ErrorKind::InvalidData, format!("line {number}, {found}: {cause}"))
    })
}
