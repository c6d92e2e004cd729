//! Reads the Windows console, in a thread that sends what comes to a channel.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm_winapi::{Handle, InputRecord};
use winapi::um::winuser::{MAPVK_VK_TO_CHAR, MapVirtualKeyW};

use super::Message;
use super::console::{Console, Record};

/// How long the second of Alt Gr's two records may take to follow the first.
const ALTGR_GAP: Duration = Duration::from_millis(2);

/// A way for other threads to end the wait.
pub struct Bell(Sender<(Instant, Message)>, Receiver<(Instant, Message)>);

impl Bell {
    pub fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        Ok(Self(sender, receiver))
    }

    pub fn ringer(&self) -> io::Result<impl Fn() + Send + Sync + use<>> {
        let sender = self.0.clone();
        Ok(move || _ = sender.send((Instant::now(), Message::Rung)))
    }
}

pub struct Input(Receiver<(Instant, Message)>);

impl Input {
    pub fn open(Bell(sender, receiver): Bell) -> io::Result<Self> {
        _ = sender.send((Instant::now(), Message::ReportsReleases));
        thread::Builder::new().spawn(move || {
            _ = read(&sender);
            _ = sender.send((Instant::now(), Message::End(None)));
        })?;
        Ok(Self(receiver))
    }

    /// Sleeps until something comes, or for at most `timeout`.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Vec<(Instant, Message)>> {
        let first = self.0.recv_timeout(timeout.unwrap_or(Duration::MAX));
        Ok(first.into_iter().chain(self.0.try_iter()).collect())
    }
}

fn read(sender: &Sender<(Instant, Message)>) -> io::Result<()> {
    let buffer = crossterm_winapi::Console::from(Handle::current_in_handle()?);
    let mut console = Console::default();
    loop {
        let mut records = vec![buffer.read_single_input_event()?];
        let now = Instant::now();
        while records.last().and_then(key_record).is_some_and(|last| last.may_start_altgr()) {
            thread::sleep(ALTGR_GAP);
            if buffer.number_of_console_input_events()? == 0 {
                break;
            }
            records.push(buffer.read_single_input_event()?);
        }
        let keys = console.events(&Vec::from_iter(records.iter().filter_map(key_record)));
        let other = match records.last() {
            Some(InputRecord::WindowBufferSizeEvent(_)) => Some(Message::Resized),
            Some(InputRecord::FocusEvent(focus)) if !focus.set_focus => Some(Message::FocusLost),
            _ => None,
        };
        for message in keys.into_iter().map(Message::Key).chain(other) {
            _ = sender.send((now, message));
        }
    }
}

fn key_record(record: &InputRecord) -> Option<Record> {
    let InputRecord::KeyEvent(key) = record else { return None };
    #[allow(unsafe_code, reason = "no crate that is used here wraps this call")]
    // SAFETY: it takes two numbers and returns one, and any numbers are allowed.
    let mapped = unsafe { MapVirtualKeyW(key.virtual_key_code.into(), MAPVK_VK_TO_CHAR) };
    let flags = (0..u32::BITS).map(|bit| 1 << bit);
    Some(Record {
        down: key.key_down,
        repeats: key.repeat_count,
        virtual_key: key.virtual_key_code,
        scan_code: key.virtual_scan_code,
        unit: key.u_char,
        state: flags.filter(|&flag| key.control_key_state.has_state(flag)).sum(),
        // The top bit marks a dead key.
        unshifted: char::from_u32(mapped & 0xFFFF),
    })
}
