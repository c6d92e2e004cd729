//! The window's sound.

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpec, AudioSpecDesired};
use tetris_oled::Tone;

/// A square wave, as a piezo disc gets from a pin.
pub(super) struct Buzzer {
    /// Samples a second.
    rate: u32,
    pub(super) tone: Option<Tone>,
    /// How far through a cycle it is, out of `rate`.
    phase: u32,
}

impl Buzzer {
    /// A silent buzzer on the default sound device.
    pub(super) fn open(sdl: &Sdl) -> Result<AudioDevice<Self>, String> {
        let wanted = AudioSpecDesired { freq: Some(44_100), channels: Some(1), samples: Some(512) };
        let silent = |spec: AudioSpec| Self { rate: spec.freq as u32, tone: None, phase: 0 };
        sdl.audio()?.open_playback(None, &wanted, silent)
    }
}

impl AudioCallback for Buzzer {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        const LOUDNESS: i16 = 2000;
        for sample in samples {
            *sample = self.tone.map_or(0, |tone| {
                self.phase = (self.phase + tone.hertz()) % self.rate;
                if self.phase < self.rate / 2 { LOUDNESS } else { -LOUDNESS }
            });
        }
    }
}
