//! Plays a [`Device`] in an SDL window, with a buzzer.

use anyhow::{Context, Error, Result, ensure};
use embedded_graphics_simulator::sdl2::Keycode;
use embedded_graphics_simulator::{SimulatorEvent, Window};
use sdl2::audio::{AudioCallback, AudioSpecDesired};
use tetris_oled::{Keys, Tone};

use crate::device::Pace;
use crate::{Device, export};

/// Each change lasts at least so many ms, to get through the handheld's debouncing.
const SHORTEST: u32 = 6;

/// Runs until the window is closed, or Q or Esc is pressed.
pub fn play(device: &mut dyn Device) -> Result<()> {
    // `Window` panics where it cannot open, and SDL falls back on drivers that show nothing.
    let no_display = "there is no display to open a window on; try --terminal, --png or --gif";
    let sdl = sdl2::init().map_err(Error::msg).context(no_display)?;
    let video = sdl.video().map_err(Error::msg).context(no_display)?;
    ensure!(!matches!(video.current_video_driver(), "dummy" | "offscreen"), no_display);

    let wanted = AudioSpecDesired { freq: Some(44_100), channels: Some(1), samples: Some(512) };
    let new_buzzer =
        |spec: sdl2::audio::AudioSpec| Buzzer { rate: spec.freq as u32, tone: None, phase: 0 };
    let buzzer = sdl.audio().and_then(|audio| audio.open_playback(None, &wanted, new_buzzer));
    let mut buzzer = buzzer.inspect_err(|why| eprintln!("playing without sound: {why}")).ok();

    eprintln!("{}", device.help());
    let mut window = Window::new("tetris-oled-sim", &export::look(6));
    let (mut down, mut pace) = (Keys::NONE, Pace::start());
    loop {
        window.update(device.display()?);
        let mut due = pace.due();
        for event in window.events() {
            down = match event {
                SimulatorEvent::Quit | SimulatorEvent::KeyDown { keycode: Keycode::Q, .. } => {
                    return Ok(());
                }
                SimulatorEvent::KeyDown { keycode, repeat: false, .. } => down | key(keycode),
                SimulatorEvent::KeyUp { keycode, .. } => down.without(key(keycode)),
                _ => continue,
            };
            device.run(SHORTEST, down)?;
            due = due.saturating_sub(SHORTEST);
        }
        device.run(due, down)?;
        if let Some(buzzer) = &mut buzzer {
            buzzer.lock().tone = device.tone();
            buzzer.resume();
        }
    }
}

fn key(code: Keycode) -> Keys {
    match code {
        Keycode::LEFT => Keys::LEFT,
        Keycode::RIGHT => Keys::RIGHT,
        Keycode::DOWN => Keys::DOWN,
        Keycode::UP | Keycode::RETURN | Keycode::X => Keys::TURN,
        Keycode::SPACE => Keys::DROP,
        Keycode::C => Keys::HOLD,
        Keycode::P => Keys::PAUSE,
        Keycode::Z => Keys::TURN_BACK,
        _ => Keys::NONE,
    }
}

/// A square wave, as a piezo disc gets from a pin.
struct Buzzer {
    /// Samples a second.
    rate: u32,
    tone: Option<Tone>,
    /// How far through a cycle it is, out of `rate`.
    phase: u32,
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
