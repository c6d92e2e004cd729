//! One game on the handheld: its inputs, its effects and its replay.

use core::marker::PhantomData;

use tetris_core::record::Recorder;
use tetris_core::{Button, DropOutcome, Event, Input, Millis, Mode, TimedGame};

use crate::choice::{Choice, Source};
use crate::controls::{self, Controls};
use crate::picture::Flash;
use crate::rom::{Melody, WORDS_AT};
use crate::{Hardware, Keys, Rom};

/// What follows from the events of a game.
pub(crate) struct Effects {
    controls: Controls,
    /// A melody that is yet to start.
    pub(crate) melody: Option<Melody>,
    pub(crate) flash: Flash,
}

impl Effects {
    const NONE: Self = Self { controls: Controls::IDLE, melody: None, flash: Flash::NONE };

    fn listener(&mut self) -> impl FnMut(Event) {
        |event| {
            let Event::Dropped(outcome) = &event else { return };
            let (melody, lock) = match outcome {
                DropOutcome::Locked(lock) => (Melody::Lock, lock),
                DropOutcome::Cleared(lock) => (Melody::Lines, lock),
                DropOutcome::ClearedFour(lock) => (Melody::FourLines, lock),
                DropOutcome::Fell | DropOutcome::Landed | DropOutcome::GameOver(_) => return,
            };
            self.melody = Some(melody);
            self.flash = Flash::of(lock);
            // A tap that locked one piece must not help to drop the next.
            self.controls = Controls::IDLE;
        }
    }
}

/// What is done to a button. Unlike an [`Input`], it travels in a register.
#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Press,
    Release,
    Tap,
}

// In this order the small fields come first, within an AVR's 63-byte addressing reach.
#[repr(C)]
pub(crate) struct Play<R> {
    pub(crate) effects: Effects,
    /// The game being played, or else the last one.
    pub(crate) game: Option<TimedGame<Source<R>>>,
}

impl<R: Rom> Play<R> {
    pub(crate) const fn new() -> Self {
        Self { effects: Effects::NONE, game: None }
    }

    pub(crate) fn start(&mut self, choice: Choice, seed: u32, hardware: &mut impl Hardware) {
        serial::<R>(hardware).record_header(choice.preset(), Mode::Endless, u64::from(seed));
        self.effects = Effects::NONE;
        TimedGame::new_in(&mut self.game, Source::new(choice), u64::from(seed));
    }

    pub(crate) fn advance(&mut self, elapsed: u8) {
        let Some(game) = &mut self.game else { return };
        self.effects.controls.advance(elapsed);
        self.effects.flash.advance(elapsed);
        game.advance(Millis(u32::from(elapsed)), self.effects.listener());
    }

    /// Acts on a `key` that has just gone down or up. `down` is all that are down now.
    pub(crate) fn key(&mut self, key: Keys, down: Keys, hardware: &mut impl Hardware) {
        let stroke = if !down.contains(key) {
            controls::button(key).map(|button| (Stroke::Release, button))
        } else {
            let can_hold = self.game.as_ref().is_some_and(|game| game.can_hold());
            self.effects.controls.pressed(key, down, can_hold).map(|button| {
                if button == Button::Hold && key != Keys::HOLD {
                    // Or the piece that comes out would slide away.
                    self.release_all(hardware);
                }
                match button {
                    Button::Left | Button::Right | Button::SoftDrop => (Stroke::Press, button),
                    _ => (Stroke::Tap, button),
                }
            })
        };
        if let Some((stroke, button)) = stroke {
            self.apply(stroke, button, hardware);
        }
    }

    /// Lets go of the buttons that repeat.
    pub(crate) fn release_all(&mut self, hardware: &mut impl Hardware) {
        self.apply(Stroke::Release, Button::Left, hardware);
        self.apply(Stroke::Release, Button::Right, hardware);
        self.apply(Stroke::Release, Button::SoftDrop, hardware);
    }

    /// Closes the replay, and returns the score.
    pub(crate) fn finish(&self, hardware: &mut impl Hardware) -> u32 {
        let Some(game) = &self.game else { return 0 };
        serial::<R>(hardware).record_end(game.time(), game.state_hash());
        game.score()
    }

    /// The only way in to the game, so that the replay misses nothing.
    #[inline(never)]
    fn apply(&mut self, stroke: Stroke, button: Button, hardware: &mut impl Hardware) {
        let Some(game) = &mut self.game else { return };
        let input = match stroke {
            Stroke::Press => Input::Press(button),
            Stroke::Tap => Input::Tap(button),
            Stroke::Release if game.is_pressed(button) => Input::Release(button),
            Stroke::Release => return,
        };
        serial::<R>(hardware).record_input(game.time(), input);
        if stroke != Stroke::Release {
            game.press(button, self.effects.listener());
        }
        if stroke != Stroke::Press {
            game.release(button, self.effects.listener());
        }
    }
}

struct Serial<'a, H, R>(&'a mut H, PhantomData<R>);

fn serial<R: Rom>(hardware: &mut impl Hardware) -> impl Recorder {
    Serial::<_, R>(hardware, PhantomData)
}

impl<H: Hardware, R: Rom> Recorder for Serial<'_, H, R> {
    fn write_byte(&mut self, byte: u8) {
        self.0.print(byte);
    }

    fn word_byte(&self, index: u16) -> u8 {
        R::byte(WORDS_AT + index)
    }
}
