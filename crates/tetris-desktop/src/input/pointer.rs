//! The mouse and fingers, on what the last picture showed.

use std::time::Duration;

use macroquad::math::{Rect, Vec2};
use tetris_app::{App, Command, Stroke};
use tetris_core::{Button, Millis, Player};

use super::{Phase, Pointer};
use crate::screen::{Screen, Target};

/// A pointer that is down.
struct Contact {
    pointer: Pointer,
    /// What it went down on. It is `None` once it has dragged a list.
    spot: Option<(Rect, Target)>,
    /// How far down the window it has scrolled a list to, if it is on one.
    scrolled_to: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Pointers(Vec<Contact>);

impl Pointers {
    pub(crate) fn handle(
        &mut self,
        app: &mut App,
        screen: &mut Screen,
        (pointer, phase, place): (Pointer, Phase, Vec2),
        now: Duration,
    ) {
        app.tick(now);
        let spot = screen.spot_at(place);
        let known = self.0.iter().position(|contact| contact.pointer == pointer);
        match (phase, known) {
            (Phase::Down, _) => {
                // A button that came up outside the window was never heard of.
                self.0.retain(|contact| contact.pointer != pointer);
                let on_list = matches!(spot, Some((_, Target::Item(..))));
                self.0.push(Contact { pointer, spot, scrolled_to: on_list.then_some(place.y) });
                match spot {
                    Some((_, Target::Button(button))) => {
                        app.button(Player::One, button, Stroke::Press, now)
                    }
                    Some((_, Target::Restart)) => app.restart_button(Stroke::Press, now),
                    Some((rect, Target::Timeline(length))) => seek(app, rect, length, place),
                    Some((_, Target::Item(index, _))) => app.point_at(index),
                    _ => {}
                }
            }
            (Phase::Move, Some(index)) => self.0[index].drag(app, screen, place, now),
            (Phase::Move, None) => {
                if let Some((_, Target::Item(index, _))) = spot {
                    app.point_at(index);
                }
            }
            (Phase::Up | Phase::Cancel, Some(index)) => {
                let target = self.0.remove(index).spot.map(|(_, target)| target);
                let is_click = phase == Phase::Up && target == spot.map(|(_, target)| target);
                match target {
                    Some(Target::Button(button)) => {
                        app.button(Player::One, button, Stroke::Release, now)
                    }
                    Some(Target::Restart) => app.restart_button(Stroke::Release, now),
                    Some(Target::Command(command)) if is_click => app.command(command, now),
                    Some(Target::Item(index, command)) if is_click => {
                        click(app, index, command, now)
                    }
                    _ => {}
                }
            }
            (Phase::Up | Phase::Cancel, None) => {}
        }
        screen.pressed = self.0.iter().filter_map(Contact::button).collect();
    }
}

impl Contact {
    fn button(&self) -> Option<Button> {
        match self.spot {
            Some((_, Target::Button(button))) => Some(button),
            _ => None,
        }
    }

    fn drag(&mut self, app: &mut App, screen: &mut Screen, place: Vec2, now: Duration) {
        let steers = |button| matches!(button, Button::Left | Button::Right | Button::SoftDrop);
        match (self.spot, screen.spot_at(place)) {
            (Some((rect, Target::Timeline(length))), _) => seek(app, rect, length, place),
            // A thumb can roll between the steering buttons, but never onto a drop or a turn.
            (Some((_, Target::Button(old))), spot @ Some((_, Target::Button(new))))
                if old != new && steers(old) && steers(new) =>
            {
                app.button(Player::One, old, Stroke::Release, now);
                app.button(Player::One, new, Stroke::Press, now);
                self.spot = spot;
            }
            _ => {}
        }
        if let Some(y) = &mut self.scrolled_to {
            let height = screen.scroll.row_height.max(1.0);
            let rows = ((*y - place.y) / height).round();
            if rows != 0.0 {
                (*y, self.spot) = (*y - rows * height, None);
                app.point_at(screen.scroll.by(rows as isize));
            }
        }
    }
}

fn seek(app: &mut App, timeline: Rect, length: Millis, place: Vec2) {
    let share = ((place.x - timeline.x) / timeline.w).clamp(0.0, 1.0);
    app.seek(Millis((f64::from(share) * f64::from(length.0)) as u32));
}

fn click(app: &mut App, index: usize, command: Command, now: Duration) {
    app.point_at(index);
    // The choice stays put while a name or a key is awaited. A click elsewhere gives that up.
    if app.view().menu.is_some_and(|menu| menu.selected != index) {
        app.command(Command::No, now);
        app.point_at(index);
    }
    // The menu may have closed since the picture that was clicked.
    if app.view().menu.is_some() {
        app.command(command, now);
    }
}
