//! Gamepads and joysticks: whose each is, its dead zone, and its repeat in menus.

use std::time::Duration;

use macroquad::math::Vec2;
use tetris_app::{App, Key, PadButton, Stroke};
use tetris_core::Player;

/// How far a stick must lean to count, and how far back it must come to stop counting.
const DEAD_ZONE: (f32, f32) = (0.5, 0.35);
/// A held direction steps through a menu after this delay, and then at this rate.
const REPEAT: (Duration, Duration) = (Duration::from_millis(350), Duration::from_millis(90));

/// Something that a pad did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// A button went down, or came up.
    Button(PadButton, bool),
    /// The stick leans this far right, from -1 to 1.
    StickX(f32),
    /// The stick leans this far up.
    StickY(f32),
    /// It is gone.
    Unplugged,
}

#[derive(Default)]
struct Pad {
    id: usize,
    player: Option<Player>,
    stick: Vec2,
    leaning: Option<PadButton>,
    down: Vec<PadButton>,
}

#[derive(Default)]
pub(crate) struct Pads {
    pads: Vec<Pad>,
    /// The direction that is held in a menu, and when it next steps.
    repeating: Option<(Key, Duration)>,
}

impl Pads {
    pub(crate) fn handle(&mut self, app: &mut App, id: usize, event: PadEvent, now: Duration) {
        let index = self.pads.iter().position(|pad| pad.id == id).unwrap_or_else(|| {
            self.pads.push(Pad { id, ..Pad::default() });
            self.pads.len() - 1
        });
        let pad = &mut self.pads[index];
        match event {
            PadEvent::Unplugged => {
                if self.pads.remove(index).player.is_some() {
                    self.forget();
                    app.tick(now);
                    app.suspend();
                }
                return;
            }
            PadEvent::Button(button, down) => return self.change(app, index, button, down, now),
            PadEvent::StickX(x) => pad.stick.x = x,
            PadEvent::StickY(y) => pad.stick.y = y,
        }
        let (before, after) = (pad.leaning, lean(pad.stick, pad.leaning));
        pad.leaning = after;
        for (button, down) in
            [(before, false), (after, true)].into_iter().filter(|_| before != after)
        {
            // A stick that springs back overshoots, so up on it must not drop a piece.
            if let Some(button) =
                button.filter(|&way| !(way == PadButton::Up && down && app.is_playing()))
            {
                self.change(app, index, button, down, now);
            }
        }
    }

    /// Steps a menu on while a direction is held.
    pub(crate) fn tick(&mut self, app: &mut App, now: Duration) {
        if let Some((key, due)) = self.repeating.as_mut().filter(|(_, due)| *due <= now) {
            *due = now + REPEAT.1;
            app.key(*key, Stroke::Repeat, now);
        }
    }

    /// Takes every button to be up.
    pub(crate) fn forget(&mut self) {
        self.repeating = None;
        self.pads.iter_mut().for_each(|pad| pad.down.clear());
    }

    fn change(
        &mut self,
        app: &mut App,
        index: usize,
        button: PadButton,
        down: bool,
        now: Duration,
    ) {
        // Seats go to pads as they are first used, since many things that are not pads say they are.
        let is_free = |player: &Player| self.pads.iter().all(|pad| pad.player != Some(*player));
        let free = Player::BOTH.into_iter().find(is_free).filter(|_| down);
        let pad = &mut self.pads[index];
        pad.player = pad.player.or(free);
        let Some(player) = pad.player.filter(|_| down != pad.down.contains(&button)) else {
            return;
        };
        pad.down.retain(|&other| other != button);
        pad.down.extend(down.then_some(button));
        let key = Key::Pad(player, button);
        self.repeating.take_if(|(held, _)| down || *held == key);
        if down && button.is_direction() && !app.is_playing() {
            self.repeating = Some((key, now + REPEAT.0));
        }
        app.key(key, if down { Stroke::Press } else { Stroke::Release }, now);
    }
}

/// The one way that a stick leans. It keeps to its last way until another is clearly stronger.
fn lean(stick: Vec2, last: Option<PadButton>) -> Option<PadButton> {
    let ways = [
        (PadButton::Left, -stick.x),
        (PadButton::Right, stick.x),
        (PadButton::Down, -stick.y),
        (PadButton::Up, stick.y),
    ];
    let bonus = |way| if Some(way) == last { DEAD_ZONE.0 - DEAD_ZONE.1 } else { 0.0 };
    let strengths = ways.into_iter().map(|(way, strength)| (way, strength + bonus(way)));
    let counting = strengths.filter(|&(_, strength)| strength >= DEAD_ZONE.0);
    counting.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
}
