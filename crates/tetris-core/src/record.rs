//! Writes the lines of a replay, with no allocator and none of `core::fmt`, so that a board can
//! print a game as it is played. Reading replays is the job of `tetris-formats`.
//!
//! ```
//! use tetris_core::record::Recorder;
//! use tetris_core::{Button, Input, Millis, Mode, Preset};
//!
//! struct Serial(String);
//!
//! impl Recorder for Serial {
//!     fn write_byte(&mut self, byte: u8) {
//!         self.0.push(char::from(byte));
//!     }
//! }
//!
//! let mut serial = Serial(String::new());
//! serial.record_header(Preset::Modern, Mode::Endless, 42);
//! serial.record_input(Millis(0), Input::Press(Button::Left));
//! serial.record_end(Millis(1000), 0x1a2b_3c4d);
//! assert_eq!(
//!     serial.0,
//!     "tetris-replay 1\nrules modern\nmode endless\nseed 42\n0 +left\nend 1000 1a2b3c4d\n"
//! );
//! ```

use crate::{Button, Input, Millis, Mode, Preset};

/// The fixed words, in their order in [`WORDS`]. The names of the buttons, presets and modes follow.
const FIXED: [&str; 6] =
    ["tetris-replay 1\nrules ", "\nmode ", "\nseed ", "end ", "step", "garbage "];
const OPENING: u8 = 0;
const MODE: u8 = 1;
const SEED: u8 = 2;
const END: u8 = 3;
const STEP: u8 = 4;
const GARBAGE: u8 = 5;
const BUTTONS: u8 = FIXED.len() as u8;
const PRESETS: u8 = BUTTONS + Button::ALL.len() as u8;
const MODES: u8 = PRESETS + Preset::ALL.len() as u8;
/// Marks the last letter of a word.
const LAST: u8 = 0x80;

/// Every word that a [`Recorder`] writes, for [`Recorder::word_byte`]. The layout is private and
/// may change with any version.
pub const WORDS: &[u8] = {
    const PACKED: ([u8; 256], usize) = pack();
    const EXACT: [u8; PACKED.1] = *PACKED.0.first_chunk().unwrap();
    &EXACT
};

const fn pack() -> ([u8; 256], usize) {
    let (mut bytes, mut len) = ([0; 256], 0);
    let mut index = 0;
    while index < MODES + Mode::ALL.len() as u8 {
        let word = match index {
            ..BUTTONS => FIXED[index as usize],
            BUTTONS..PRESETS => Button::ALL[(index - BUTTONS) as usize].name(),
            PRESETS..MODES => Preset::ALL[(index - PRESETS) as usize].name(),
            MODES.. => Mode::ALL[(index - MODES) as usize].name(),
        };
        bytes.split_at_mut(len).1.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        len += word.len();
        bytes[len - 1] |= LAST;
        index += 1;
    }
    (bytes, len)
}

/// Somewhere to write a replay.
pub trait Recorder {
    /// Writes one byte of ASCII.
    fn write_byte(&mut self, byte: u8);

    /// Byte `index` of [`WORDS`]. On AVR, override it to read a copy in program memory.
    fn word_byte(&self, index: u16) -> u8 {
        WORDS.get(usize::from(index)).copied().unwrap_or(LAST)
    }

    /// Writes the lines that open the replay of a preset's game from an empty board.
    // Inlined, a seed of 32 bits leaves no 64-bit division in the program.
    #[inline(always)]
    fn record_header(&mut self, rules: Preset, mode: Mode, seed: u64) {
        word(self, OPENING);
        word(self, PRESETS + rules as u8);
        word(self, MODE);
        word(self, MODES + mode as u8);
        word(self, SEED);
        match u32::try_from(seed) {
            Ok(short) => decimal(self, short, b'\n'),
            Err(_) => {
                let powers = (0..=seed.ilog10()).rev().map(|power| 10_u64.pow(power));
                powers.for_each(|power| self.write_byte(b'0' + (seed / power % 10) as u8));
                self.write_byte(b'\n');
            }
        }
    }

    /// Writes the line for an input.
    #[inline]
    fn record_input(&mut self, time: Millis, input: Input) {
        decimal(self, time.0, b' ');
        let name = match input {
            Input::Press(button) | Input::Release(button) => {
                self.write_byte(if matches!(input, Input::Press(_)) { b'+' } else { b'-' });
                BUTTONS + button as u8
            }
            Input::Tap(button) => BUTTONS + button as u8,
            Input::Step => STEP,
            Input::Garbage(garbage) => {
                word(self, GARBAGE);
                decimal(self, u32::from(garbage.rows), b' ');
                return decimal(self, u32::from(garbage.hole), b'\n');
            }
        };
        word(self, name);
        self.write_byte(b'\n');
    }

    /// Writes the line that closes a replay, with the game's
    /// [`state_hash`](crate::Game::state_hash).
    fn record_end(&mut self, time: Millis, hash: u32) {
        word(self, END);
        decimal(self, time.0, b' ');
        for &byte in &hash.to_be_bytes() {
            hex_digit(self, byte >> 4);
            hex_digit(self, byte & 15);
        }
        self.write_byte(b'\n');
    }
}

fn word(out: &mut (impl Recorder + ?Sized), mut skip: u8) {
    for index in 0..u8::MAX {
        let byte = out.word_byte(index.into());
        if skip == 0 {
            out.write_byte(byte & !LAST);
        }
        if byte & LAST != 0 {
            let Some(fewer) = skip.checked_sub(1) else { return };
            skip = fewer;
        }
    }
}

fn hex_digit(out: &mut (impl Recorder + ?Sized), digit: u8) {
    out.write_byte(digit + if digit < 10 { b'0' } else { b'a' - 10 });
}

fn decimal(out: &mut (impl Recorder + ?Sized), number: u32, then: u8) {
    let (tens, units) = (number / 10, b'0' + (number % 10) as u8);
    if tens > 0 {
        decimal(out, tens, units);
    } else {
        out.write_byte(units);
    }
    out.write_byte(then);
}
