//! Melodies that play a note at a time, while the game goes on.

use core::num::NonZeroU8;

use crate::rom::NOTES_AT;
use crate::{Hardware, Rom};

/// A pitch for the buzzer, from 245 Hz up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tone(NonZeroU8);

impl Tone {
    /// The microseconds of period that one step of the stored byte stands for.
    const STEP: u16 = 16;

    /// The length of one cycle in microseconds, which is what a timer needs.
    pub const fn period_micros(self) -> u16 {
        self.0.get() as u16 * Self::STEP
    }

    /// The frequency.
    pub const fn hertz(self) -> u32 {
        1_000_000 / self.period_micros() as u32
    }
}

/// How long each entry of [`NOTES`] sounds, in ms.
const BEAT: u8 = 48;

const fn note(hertz: u32) -> u8 {
    ((1_000_000 / Tone::STEP as u32 + hertz / 2) / hertz) as u8
}

const C4: u8 = note(262);
const E4: u8 = note(330);
const G4: u8 = note(392);
const C5: u8 = note(523);
const E5: u8 = note(659);
const G5: u8 = note(784);
const C6: u8 = note(1047);
const E6: u8 = note(1319);
const STOP: u8 = 0;

#[rustfmt::skip]
pub(crate) const NOTES: [u8; 30] = [
    G4, STOP,
    E5, G5, G5, STOP,
    C5, E5, G5, C6, G5, C6, E6, E6, E6, STOP,
    C5, C5, C5, G4, G4, G4, E4, E4, E4, C4, C4, C4, C4, STOP,
];

/// A melody, as its place in [`NOTES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Melody {
    Lock = 0,
    Lines = 2,
    FourLines = 6,
    GameOver = 16,
}

/// Steps through a melody.
pub(crate) struct Player {
    /// The next note, while a melody plays.
    next: Option<u8>,
    /// The time until it is due.
    wait: u8,
}

impl Player {
    pub(crate) const SILENT: Self = Self { next: None, wait: 0 };

    /// Cuts short whatever is playing.
    pub(crate) fn start(&mut self, melody: Melody) {
        *self = Self { next: Some(melody as u8), wait: 0 };
    }

    pub(crate) fn advance<R: Rom>(&mut self, elapsed: u8, hardware: &mut impl Hardware) {
        self.wait = self.wait.saturating_sub(elapsed);
        if let (Some(next), 0) = (self.next, self.wait) {
            let tone = NonZeroU8::new(R::byte(NOTES_AT + u16::from(next))).map(Tone);
            *self = Self { next: tone.map(|_| next + 1), wait: BEAT };
            hardware.tone(tone);
        }
    }
}
