//! A small synthesizer: notes, each a filtered wave that fades, added up on a track.

use std::f32::consts::TAU;

/// How long a note takes to start and to stop, in seconds. Any quicker and it clicks.
const EDGE: f32 = 0.003;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Triangle,
    /// High for this share of each cycle.
    Pulse(f32),
    /// A new random level in each cycle.
    Noise,
}

/// An instrument.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    pub(super) wave: Wave,
    pub(super) gain: f32,
    /// The seconds in which it fades to 37%.
    pub(super) decay: f32,
    /// The corner of its low-pass filter, in Hz.
    pub(super) brightness: f32,
    /// The semitones that it slides in a second.
    pub(super) slide: f32,
}

/// Mono samples. A note that runs past the end comes round to the start, so a track loops.
pub(super) struct Track {
    pub(super) samples: Vec<f32>,
    rate: f32,
}

impl Track {
    pub(super) fn new(seconds: f32, rate: u32) -> Self {
        Self { samples: vec![0.0; (seconds * rate as f32).ceil() as usize], rate: rate as f32 }
    }

    /// Adds a note. `pitch` is a MIDI number, and the times are in seconds.
    pub(super) fn play(&mut self, voice: Voice, pitch: f32, start: f32, length: f32) {
        let rate = self.rate;
        let mut step = 440.0 * ((pitch - 69.0) / 12.0).exp2() / rate;
        let (slide, fade) = ((voice.slide / 12.0 / rate).exp2(), (-1.0 / voice.decay / rate).exp());
        let smoothing = 1.0 - (-TAU * voice.brightness / rate).exp();
        let (mut phase, mut level, mut filtered, mut noise) = (0.0, voice.gain, 0.0, 1u32);
        let (first, count) = ((start * rate) as usize, (length * rate) as usize);
        let total = self.samples.len();
        for index in 0..count {
            (phase, step, level) = (phase + step, (step * slide).min(0.5), level * fade);
            if phase >= 1.0 {
                phase -= 1.0;
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            }
            let raw = match voice.wave {
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Pulse(duty) => {
                    let shifted = if phase < duty { phase + 1.0 - duty } else { phase - duty };
                    saw(shifted, step) - saw(phase, step)
                }
                Wave::Noise => noise as i32 as f32 / i32::MAX as f32,
            };
            filtered += (raw - filtered) * smoothing;
            let edge = (index.min(count - index) as f32 / (EDGE * rate)).min(1.0);
            self.samples[(first + index) % total] += filtered * level * edge;
        }
    }
}

/// A sawtooth whose drop is rounded over two samples, which keeps high notes from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn concert_a_has_440_cycles_a_second_at_any_rate() {
        for (rate, wave) in [(22_050, Wave::Triangle), (48_000, Wave::Pulse(0.25))] {
            let mut track = Track::new(1.0, rate);
            let voice = Voice { wave, gain: 0.5, decay: 9.0, brightness: 5000.0, slide: 0.0 };
            track.play(voice, 69.0, 0.0, 1.0);
            let rises = track.samples.windows(2).filter(|two| two[0] <= 0.0 && two[1] > 0.0);
            assert!((439..=441).contains(&rises.count()));
        }
    }
}
