//! The music: a tune in A minor that was written for this game, and its accompaniment.

use super::synth::{Track, Voice, Wave};

/// The length of a quaver in seconds, at 140 beats a minute.
const QUAVER: f32 = 30.0 / 140.0;

/// Bars of a chord and eight quavers. `-` holds a note, and `.` rests.
const VERSE: &str = "
    Am A4 -  C5 E5  A5 -  G5 E5 | F  F5 -  E5 C5 A4 -  C5 D5
    C  E5 -  G5 E5  C5 -  D5 E5 | G  D5 -  B4 G4 B4 -  D5 .
    Am A4 -  C5 E5  A5 -  B5 C6 | Dm A5 -  F5 D5 F5 -  E5 D5
    E  E5 -  B4 G#4 B4 D5 C5 B4 | Am A4 -  -  -  .  .  .  .";
const CHORUS: &str = "
    Dm F5 -  -  E5 D5  -  A5 -  | G  G5  - -  F5 D5 -  B4 -
    C  E5 -  -  D5 C5  -  G5 -  | F  F5  - -  E5 C5 -  A4 -
    Dm D5 -  F5 -  A5  -  F5 D5 | Am C5  - E5 -  A5 -  E5 C5
    E  B4 -  E5 -  G#5 -  B5 -  | E  G#5 - E5 -  D5 -  B4 -";
const BRIDGE: &str = "
    F  C5 -  -  -  A4  -  -  -  | G  B4  - -  -  D5 -  -  -
    Em E5 -  -  -  B4  -  G4 -  | Am A4  - -  -  -  -  C5 E5
    F  F5 -  -  -  C5  -  -  -  | Dm D5  - -  -  A5 -  -  -
    E  G#5 - -  -  E5  -  -  -  | E  B4  - -  -  .  .  E4 G#4";
/// The parts in order, and whether each has a snare drum.
const FORM: [(&str, bool); 4] = [(VERSE, false), (CHORUS, true), (VERSE, true), (BRIDGE, false)];

const LEAD: Voice =
    Voice { wave: Wave::Pulse(0.35), gain: 0.2, decay: 0.55, brightness: 2200.0, slide: 0.0 };
const ECHO: Voice = Voice { gain: 0.06, brightness: 1100.0, ..LEAD };
const HARP: Voice =
    Voice { wave: Wave::Pulse(0.5), gain: 0.07, decay: 0.1, brightness: 1300.0, slide: 0.0 };
const BASS: Voice =
    Voice { wave: Wave::Triangle, gain: 0.3, decay: 0.25, brightness: 900.0, slide: 0.0 };
const KICK: Voice = Voice { decay: 0.05, slide: -220.0, ..BASS };
const SNARE: Voice =
    Voice { wave: Wave::Noise, gain: 0.14, decay: 0.04, brightness: 4000.0, slide: 0.0 };
const HAT: Voice = Voice { gain: 0.05, decay: 0.012, brightness: 9000.0, ..SNARE };

/// The music as one loop of mono samples, `rate` a second.
pub fn music(rate: u32) -> Vec<f32> {
    let bars: Vec<_> = bars().collect();
    let mut track = Track::new(bars.len() as f32 * 8.0 * QUAVER, rate);
    for (number, (bar, snare)) in bars.into_iter().enumerate() {
        let (chord, notes) = (bar[0], &bar[1..]);
        let root = 36.0 + semitone(chord);
        let third = if chord.ends_with('m') { 3.0 } else { 4.0 };
        for (beat, note) in notes.iter().enumerate() {
            let time = (number * 8 + beat) as f32 * QUAVER;
            if let Some(octave) = note.chars().last().and_then(|last| last.to_digit(10)) {
                let pitch = 12.0 * (octave + 1) as f32 + semitone(note);
                let held = notes[beat + 1..].iter().take_while(|&&next| next == "-").count();
                let length = (held as f32 + 0.9) * QUAVER;
                track.play(LEAD, pitch, time, length);
                track.play(ECHO, pitch, time + 1.5 * QUAVER, length.min(2.0 * QUAVER));
            }
            track.play(BASS, root + [0.0, 12.0, 7.0, 12.0][beat % 4], time, 0.8 * QUAVER);
            let broken = [0.0, 7.0, third, 7.0, 12.0, 7.0, third, 7.0][beat];
            track.play(HARP, root + 12.0 + broken, time + QUAVER / 2.0, QUAVER);
            match beat % 4 {
                0 => track.play(KICK, 55.0, time, 0.12),
                2 if snare => track.play(SNARE, 115.0, time, 0.14),
                _ => track.play(HAT, 127.0, time, 0.04),
            }
        }
    }
    track.samples
}

fn bars() -> impl Iterator<Item = (Vec<&'static str>, bool)> {
    FORM.into_iter().flat_map(|(part, snare)| {
        part.trim().split(['|', '\n']).map(move |bar| (bar.split_whitespace().collect(), snare))
    })
}

/// How far above C a note or a chord's root is.
fn semitone(name: &str) -> f32 {
    let natural = "C.D.EF.G.A.B".find(&name[..1]).expect("the score names only notes");
    (natural + usize::from(name.contains('#'))) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bar_is_a_chord_and_eight_quavers() {
        assert_eq!(bars().map(|(bar, _)| bar.len()).collect::<Vec<_>>(), [9; 32]);
    }

    #[test]
    fn the_loop_never_clips_or_falls_silent_and_joins_without_a_click() {
        let samples = music(8000);
        for second in samples.chunks(8000) {
            let peak = second.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.2..1.0).contains(&peak), "{peak}");
        }
        let end = &samples[samples.len() - 100..];
        let steepest = end.windows(2).fold(0.0, |most, two| (two[1] - two[0]).abs().max(most));
        assert!((samples[0] - end[99]).abs() <= steepest);
    }
}
