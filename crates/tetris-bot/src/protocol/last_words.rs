//! The end of what another bot writes to its standard error.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// How many bytes are kept.
const KEPT: usize = 4096;
/// How many lines are told, and how many characters of each. A panic or a traceback often has its
/// cause a line or two before its end.
const TOLD: (usize, usize) = (3, 120);
/// How long to wait for the pipe to close. Only something that has left the bot's group holds it.
const LINGERING: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct LastWords {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl LastWords {
    /// Reads on a thread, so that a bot which logs a lot is never held up.
    pub(super) fn listen(mut errors: impl Read + Send + 'static) -> io::Result<Self> {
        let (bytes, (open, closed)) = (Arc::<Mutex<Vec<u8>>>::default(), mpsc::channel());
        let shared = bytes.clone();
        thread::Builder::new().spawn(move || {
            let mut more = [0; KEPT];
            while let (Ok(count @ 1..), Ok(mut bytes)) = (errors.read(&mut more), shared.lock()) {
                bytes.extend(&more[..count]);
                let surplus = bytes.len().saturating_sub(KEPT);
                bytes.drain(..surplus);
            }
            drop(open);
        })?;
        Ok(Self { bytes, closed })
    }

    /// The last lines of a bot that has been ended, on one line and safe to print.
    pub(super) fn told(&self) -> Option<String> {
        _ = self.closed.recv_timeout(LINGERING);
        let text = String::from_utf8_lossy(&self.bytes.lock().ok()?).into_owned();
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let last =
            lines[lines.len().saturating_sub(TOLD.0)..].iter().map(|line| short(line, TOLD.1));
        (!lines.is_empty()).then(|| Vec::from_iter(last).join(" / "))
    }
}

/// The start of a bot's own text, safe to print.
pub(super) fn short(text: &str, length: usize) -> String {
    let start: String = text.chars().take(length).collect();
    // Quotes and backslashes are harmless, so only what lies between them is escaped.
    let harmless = ['"', '\'', '\\'];
    let marks = start.matches(harmless).chain([""]);
    start
        .split(harmless)
        .zip(marks)
        .map(|(part, mark)| format!("{}{mark}", part.escape_debug()))
        .collect()
}
