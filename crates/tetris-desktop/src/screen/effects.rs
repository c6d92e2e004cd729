//! Trails, flashes and sparks. Each is a function of a lock and its age alone, so they
//! look the same at any frame rate.

use std::f32::consts::PI;

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};
use tetris_app::view::{Effect, Side};
use tetris_core::{Colour, Lock};

use super::Drawing;
use super::layout::Place;
use super::theme::{ACCENT, GOLD, ease, scatter};
use crate::paint::fade;

/// Each lock that is younger than `seconds`, and the share of that time that has passed.
fn within<'a>(side: &'a Side, seconds: f32) -> impl Iterator<Item = (&'a Lock, f32)> {
    let shares =
        side.effects.iter().map(move |Effect { age, lock }| (lock, age.as_secs_f32() / seconds));
    shares.filter(|&(_, passed)| passed < 1.0)
}

/// How far the field has been knocked down by a hard drop or a clear, in cells.
pub(super) fn jolt(side: &Side) -> f32 {
    let knocks = within(side, 0.2).map(|(lock, passed)| {
        let force = 0.09 * f32::from(lock.hard_drop().is_some()) + 0.04 * f32::from(lock.lines());
        force * (PI * passed.sqrt()).sin()
    });
    knocks.fold(0.0, f32::max)
}

/// How far above its place row `y` still is, in cells. Rows are seen to fall only under rules that
/// wait after a clear: with a piece in play, the stack is always where it really is.
pub(super) fn lift(side: &Side, y: u8) -> f32 {
    let Some(effect) = side.effects.last().filter(|_| side.is_between_pieces()) else { return 0.0 };
    let passed = (effect.age.as_secs_f32() / 0.28).min(1.0);
    f32::from(effect.row_before(y) - y) * (1.0 - (2.0 * passed - 1.0).max(0.0).powi(2))
}

/// The cells of a piece that its own lines did not clear, where they are now.
fn remains(lock: &Lock) -> impl Iterator<Item = (u8, u8)> {
    let kept = lock.piece().cells().filter(|&(_, y)| lock.cleared_rows().all(|row| row != y));
    kept.map(|(x, y)| {
        (x, y - lock.cleared_rows().filter(|&row| row < y).count() as u8 + lock.risen())
    })
}

impl Drawing<'_> {
    /// The streaks that hard drops leave.
    pub(super) fn trails(&mut self, side: &Side, place: &Place) {
        for (lock, passed) in within(side, 0.25) {
            let (piece, rows) = (lock.piece(), f32::from(lock.hard_drop().unwrap_or(0)));
            let shade = self.canvas.shade(piece.colour());
            let is_top =
                |&(x, y): &(u8, u8)| !piece.cells().any(|other| other.0 == x && other.1 > y);
            for cell in piece.cells().filter(is_top).map(|(x, y)| place.cell_at(x, y)) {
                let h =
                    (rows * place.cell * (1.0 - 0.6 * passed)).min(cell.y - place.field.y).max(0.0);
                let streak = Rect { y: cell.y - h, h, ..cell };
                self.canvas.gradient(streak, fade(shade, 0.0), fade(shade, 0.42 * (1.0 - passed)));
            }
        }
    }

    /// The light of cleared rows. It goes under the stack, which has already fallen into them.
    pub(super) fn lights(&mut self, side: &Side, place: &Place) {
        let Place { field, cell, .. } = *place;
        for (lock, passed) in within(side, 0.3) {
            for y in lock.cleared_rows().map(|row| place.cell_at(0, row).center().y) {
                let (h, left) = (cell * (1.0 - passed * passed), 1.0 - passed);
                let light = fade(if lock.lines() >= 4 { GOLD } else { ACCENT }, 0.45 * left);
                self.canvas.glow(
                    vec2(field.center().x, y),
                    vec2(0.85 * field.w, 2.0 * cell),
                    light,
                );
                self.canvas.fill(Rect { y: y - h / 2.0, h, ..field }, fade(WHITE, 0.85 * left));
            }
        }
    }

    /// The flash of a lock, and the sparks of a clear.
    pub(super) fn flashes(&mut self, side: &Side, place: &Place) {
        let cell = place.cell;
        if let Some((lock, passed)) = within(side, 0.2).last()
            && (lock.lines() == 0 || side.game.piece().is_some())
        {
            for (x, y) in remains(lock).filter(|&(_, y)| y < place.rows) {
                self.canvas.rounded(
                    place.cell_at(x, y),
                    cell / 10.0,
                    fade(WHITE, 0.65 * (1.0 - passed)),
                );
            }
        }
        for (lock, passed) in within(side, 0.75) {
            let columns = 0..side.game.board().width();
            let cells = lock.cleared_rows().flat_map(|y| columns.clone().map(move |x| (x, y)));
            for (index, (x, y)) in cells.flat_map(|cell| [cell; 2]).enumerate() {
                self.spark(index, place.cell_at(x, y).center(), lock, passed, place);
            }
        }
    }

    fn spark(&mut self, index: usize, start: Vec2, lock: &Lock, passed: f32, place: &Place) {
        let random = |salt| scatter(index, salt + 8 * u32::from(lock.piece().x()));
        let outwards = (start.x - place.field.center().x) / place.field.w;
        let force = 1.0 + 0.25 * f32::from(lock.lines());
        let speed = vec2(4.0 * outwards + 3.0 * (random(0) - 0.5), -0.5 - 3.5 * random(1)) * force;
        let centre = start + (speed * ease(passed) + vec2(0.0, 4.0 * passed * passed)) * place.cell;
        let size = place.cell * (0.07 + 0.13 * random(2)) * (1.0 - passed * passed);
        let axis = Vec2::from_angle(9.0 * (random(3) - 0.5) * (passed + 1.0)) * size;
        let any = Colour::new(1 + index as u8 % 7).filter(|_| lock.lines() >= 4);
        let colour = any.unwrap_or(lock.piece().colour());
        self.canvas.loose_tile(colour, place.cell, centre, axis, fade(WHITE, 2.0 * (1.0 - passed)));
    }

    /// A shower of tiles over the whole window, `age` seconds after it began.
    pub(super) fn confetti(&mut self, age: f32) {
        let (size, sprite) = (self.whole.size(), self.em.round());
        for (index, colour) in (1..=7).filter_map(Colour::new).cycle().take(140).enumerate() {
            let fallen = (age - 2.0 * scatter(index, 4)) * (0.25 + 0.25 * scatter(index, 5)) - 0.05;
            if (-0.05..1.05).contains(&fallen) {
                let sway = 0.015 * (3.0 * age + index as f32).sin();
                let centre = vec2(scatter(index, 6) + sway, fallen) * size;
                let axis = Vec2::from_angle(age * 8.0 * (scatter(index, 7) - 0.5) + index as f32);
                let half = sprite * (0.15 + 0.25 * scatter(index, 8));
                self.canvas.loose_tile(colour, sprite, centre, axis * half, WHITE);
            }
        }
    }
}
