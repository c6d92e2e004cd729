//! What each effect sounds like.

use super::Sound;
use super::synth::{Track, Voice, Wave};

const TICK: Voice =
    Voice { wave: Wave::Triangle, gain: 0.22, decay: 0.012, brightness: 5000.0, slide: 0.0 };
const CHIRP: Voice =
    Voice { wave: Wave::Pulse(0.5), gain: 0.13, decay: 0.03, brightness: 2600.0, slide: 110.0 };
const THUD: Voice =
    Voice { wave: Wave::Triangle, gain: 0.55, decay: 0.045, brightness: 1200.0, slide: -170.0 };
const KNOCK: Voice =
    Voice { wave: Wave::Noise, gain: 0.22, decay: 0.015, brightness: 1800.0, slide: 0.0 };
const BELL: Voice =
    Voice { wave: Wave::Pulse(0.5), gain: 0.13, decay: 0.11, brightness: 3600.0, slide: 0.0 };
const HORN: Voice =
    Voice { wave: Wave::Pulse(0.25), gain: 0.12, decay: 0.2, brightness: 3000.0, slide: 0.0 };
const SHIMMER: Voice =
    Voice { wave: Wave::Noise, gain: 0.08, decay: 0.12, brightness: 8000.0, slide: -20.0 };
const SWOOP: Voice = Voice { slide: 95.0, decay: 0.14, ..HORN };

/// Notes in a row: the voice, the pitches, the time from one to the next, and the length of each.
type Run = (Voice, &'static [u8], f32, f32);

impl Sound {
    /// The effect as mono samples, `rate` a second.
    pub fn samples(self, rate: u32) -> Vec<f32> {
        const LANDING: Run = (THUD, &[52], 0.0, 0.14);
        // The pitches are from A minor, as the music is.
        let runs: &[Run] = match self {
            Self::Move => &[(TICK, &[81], 0.0, 0.04)],
            Self::Turn => &[(CHIRP, &[72], 0.0, 0.07)],
            Self::Lock => &[LANDING, (KNOCK, &[110], 0.0, 0.05)],
            Self::Clear => &[LANDING, (BELL, &[76, 81, 84], 0.05, 0.3)],
            Self::ClearFour => &[
                (Voice { decay: 0.12, slide: -60.0, gain: 0.45, ..THUD }, &[48], 0.0, 0.4),
                (BELL, &[72, 76, 79, 84, 88, 91, 96], 0.05, 0.45),
                (SHIMMER, &[125], 0.0, 0.5),
            ],
            Self::Spin => &[(SWOOP, &[64, 71], 0.08, 0.22)],
            Self::Level => &[(HORN, &[67, 72, 76, 79, 79, 84], 0.085, 0.4)],
            Self::GameOver => &[
                (HORN, &[76, 74, 72, 71, 69, 57], 0.16, 0.6),
                (Voice { decay: 0.4, slide: -12.0, gain: 0.35, ..THUD }, &[45], 0.0, 1.2),
            ],
        };
        let ends =
            runs.iter().map(|(_, notes, gap, length)| (notes.len() - 1) as f32 * gap + length);
        let mut track = Track::new(ends.fold(0.0, f32::max), rate);
        for &(voice, pitches, gap, length) in runs {
            for (index, &pitch) in pitches.iter().enumerate() {
                track.play(voice, pitch.into(), index as f32 * gap, length);
            }
        }
        track.samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_effect_is_audible_distinct_and_free_of_clipping_and_clicks() {
        let all = Sound::ALL.map(|sound| sound.samples(22_050));
        for (index, (sound, samples)) in Sound::ALL.into_iter().zip(&all).enumerate() {
            assert_eq!(sound as usize, index);
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.08..0.9).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01);
            assert!(!all[..index].contains(samples), "{sound:?} is a copy");
        }
    }
}
