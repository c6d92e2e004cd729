//! Waits for signals, and for the bytes that the terminal sends.
//!
//! It waits in the thread that draws, since waking a second one takes longer than a frame does.
//! crossterm's own reader is not used: it hands over the answer about key releases only to a call
//! that blocks for up to two seconds, and it spins once the terminal has hung up.

use std::io::{self, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use tetris_app::Stroke;
use tetris_tty::ENDING_SIGNALS;

use super::Message;
use super::decoder::Decoder;

/// After this long away, a key that is waiting may be too old to be dated by when it is read.
const BUSY: Duration = Duration::from_millis(2);

/// A way for other threads to end the wait.
pub struct Bell {
    heard: UnixStream,
    rung: UnixStream,
}

impl Bell {
    pub fn new() -> io::Result<Self> {
        let (heard, rung) = UnixStream::pair()?;
        rung.set_nonblocking(true)?;
        Ok(Self { heard, rung })
    }

    pub fn ringer(&self) -> io::Result<impl Fn() + Send + Sync + use<>> {
        let rung = self.rung.try_clone()?;
        // If it is full, it will be heard all the same.
        Ok(move || _ = (&rung).write(&[0]))
    }
}

pub struct Input {
    bell: Bell,
    terminal: OwnedFd,
    decoder: Decoder,
    signals: SignalDelivery<UnixStream, SignalOnly>,
    /// When the last wait ended.
    woke: Instant,
}

impl Input {
    pub fn open(bell: Bell) -> io::Result<Self> {
        Self::of(io::stdin().as_fd().try_clone_to_owned()?, bell)
    }

    fn of(terminal: OwnedFd, bell: Bell) -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        let caught = ENDING_SIGNALS.into_iter().chain([SIGWINCH, SIGTSTP, SIGCONT]);
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, caught)?;
        Ok(Self { bell, terminal, decoder: Decoder::default(), signals, woke: Instant::now() })
    }

    /// Sleeps until something comes, or for at most `timeout`.
    ///
    /// A key that came since the last wait, as while a slow disk was written, has no time of its own.
    /// A press gets the latest that it could have and a release the earliest, so that a tap never
    /// lasts long enough to repeat.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Vec<(Instant, Message)>> {
        let was_busy = self.woke.elapsed() > BUSY;
        let waiting = if was_busy { self.receive(Some(Duration::ZERO))? } else { Vec::new() };
        let earliest = (!waiting.is_empty()).then_some(self.woke);
        let messages = if waiting.is_empty() { self.receive(timeout)? } else { waiting };
        self.woke = Instant::now();
        let date = |message| match (&message, earliest) {
            (Message::Key(key), Some(time)) if key.stroke == Stroke::Release => (time, message),
            _ => (self.woke, message),
        };
        Ok(messages.into_iter().map(date).collect())
    }

    fn receive(&mut self, timeout: Option<Duration>) -> io::Result<Vec<Message>> {
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        let mut sources =
            [self.signals.get_read().as_fd(), self.terminal.as_fd(), self.bell.heard.as_fd()]
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        let polled = poll(&mut sources, timeout.as_ref());
        let [signals, terminal, bell] = sources.map(|source| !source.revents().is_empty());
        match polled {
            // Signals go first: after a stop, what there is to read may be the shell's.
            Err(Errno::INTR) => Ok(self.read_signals()),
            Ok(_) if signals => Ok(self.read_signals()),
            Ok(_) if terminal => Ok(self.read_terminal()),
            Ok(_) if bell => self.bell.heard.read(&mut [0; 1024]).map(|_| vec![Message::Rung]),
            Ok(_) => Ok(Vec::new()),
            Err(error) => Err(error.into()),
        }
    }

    fn read_signals(&mut self) -> Vec<Message> {
        let message = |signal| match signal {
            SIGWINCH => Message::Resized,
            SIGTSTP => Message::Stop,
            SIGCONT => Message::Continued,
            _ => Message::End(Some(signal)),
        };
        self.signals.pending().map(message).collect()
    }

    fn read_terminal(&mut self) -> Vec<Message> {
        let mut bytes = [MaybeUninit::uninit(); 8192];
        match rustix::io::read(&self.terminal, &mut bytes) {
            Ok((bytes @ [_, ..], _)) => self.decoder.feed(bytes),
            Err(Errno::INTR | Errno::AGAIN) => Vec::new(),
            Ok(_) | Err(_) => vec![Message::End(None)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_never_taken_to_be_held_through_a_time_when_nobody_listened() -> io::Result<()> {
        let (terminal, mut keys) = io::pipe()?;
        let mut input = Input::of(terminal.into(), Bell::new()?)?;
        keys.write_all(b"\x1b[D")?;
        let pressed = input.wait(None)?[0].0;
        keys.write_all(b"\x1b[1;1:3D\x1b[C")?;
        std::thread::sleep(2 * BUSY);
        let back = Instant::now();
        let [(released, _), (next, _)] = input.wait(None)?[..] else { panic!("not two keys") };
        assert!(released == pressed && next >= back);
        Ok(())
    }
}
