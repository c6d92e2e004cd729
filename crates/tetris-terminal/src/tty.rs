//! Takes over the terminal, and always gives it back.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableFocusChange, EnableFocusChange};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, queue};

/// Pushes the kitty protocol's flags for unambiguous keys, releases, and every key as an escape
/// code, and asks whether they took. The answer comes with the keys, or never: nothing waits for
/// it. Windows reports releases unasked.
const REPORT_RELEASES: &str = if cfg!(unix) { "\x1b[>11u\x1b[?u" } else { "" };
const POP_KEYBOARD_FLAGS: &str = if cfg!(unix) { "\x1b[<u" } else { "" };

/// Whether the terminal is ours now. It is global because the panic hook needs it.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode on its alternate screen, until this is dropped or the program panics.
pub struct Tty(());

impl Tty {
    /// Takes over the terminal.
    pub fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let tty = Self(());
        tty.retake()?;
        Ok(tty)
    }

    /// Takes it over again, after the program was stopped and a shell has had it.
    pub fn retake(&self) -> io::Result<()> {
        give_back();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let mut out = io::stdout().lock();
        queue!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableFocusChange)?;
        out.write_all(REPORT_RELEASES.as_bytes())?;
        out.flush()
    }

    /// Gives the terminal back and stops the program, as Ctrl-Z does. It returns after `fg`.
    #[cfg(unix)]
    pub fn stop(&self) -> io::Result<()> {
        use std::sync::Arc;

        use rustix::process::{self, Signal};
        use signal_hook::consts::{SIGHUP, SIGTERM};

        give_back();
        // Everything is saved and given back, so until `fg` a signal may simply end the program.
        let away = Arc::new(AtomicBool::new(true));
        for signal in [SIGTERM, SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, away.clone())?;
        }
        // A terminal stops the whole job, so that a parent such as xtask lets the shell go on too.
        if rustix::termios::tcgetpgrp(io::stdin()) == Ok(process::getpgrp()) {
            process::kill_current_process_group(Signal::STOP)?;
        } else {
            process::kill_process(process::getpid(), Signal::STOP)?;
        }
        wait_for_foreground();
        away.store(false, Ordering::SeqCst);
        self.retake()
    }

    /// There is no job control here.
    #[cfg(not(unix))]
    pub fn stop(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        give_back();
    }
}

/// Waits while a shell has the terminal, as after `bg`. Touching it then would stop the program,
/// perhaps before a signal to end it had been acted on.
#[cfg(unix)]
pub(crate) fn wait_for_foreground() {
    while rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
}

/// Each step is tried whatever became of the one before: after a hang-up they all fail.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout().lock();
        _ = out.write_all(POP_KEYBOARD_FLAGS.as_bytes());
        _ = queue!(out, SetAttribute(Attribute::Reset), DisableFocusChange, EnableLineWrap);
        _ = queue!(out, LeaveAlternateScreen, cursor::Show);
        _ = out.flush();
        _ = terminal::disable_raw_mode();
    }
}
