//! Taking the terminal, and giving it back.

use std::io::stdout;

use anyhow::Result;
use crossterm::event::{
    KeyboardEnhancementFlags as Flags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::ResetColor;
use crossterm::{cursor, execute, terminal};

/// Has the terminal to itself, and gives it back as it was, even after a panic.
pub(super) struct Takeover;

impl Takeover {
    pub(super) fn begin() -> Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            Self::end();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        let takeover = Self;
        execute!(stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        // Asks for key releases. Most terminals ignore it; Windows refuses, but sends them anyway.
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
            | Flags::REPORT_EVENT_TYPES
            | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        let _ = execute!(stdout(), PushKeyboardEnhancementFlags(flags));
        Ok(takeover)
    }

    fn end() {
        // If the terminal is gone there is nothing to restore.
        let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
        let _ = execute!(stdout(), ResetColor, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            Self::end();
        }
    }
}
