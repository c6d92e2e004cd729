//! What is behind everything, and the logo.

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};
use tetris_core::{Colour, Preset};

use super::Painter;
use super::theme::{DUSK, NIGHT, ease, scatter};
use crate::paint::fade;

/// Each digit is a cell of that colour.
const LOGO: [&str; 5] = [
    "555 777 222 44  111  33",
    " 5  7    2  4 4  1  3  ",
    " 5  77   2  44   1  333",
    " 5  7    2  4 4  1    3",
    " 5  777  2  4 4 111 33 ",
];
/// The colours that light the stage, level by level.
const LIGHTS: [u8; 7] = [6, 3, 1, 4, 7, 9, 5];

impl Painter<'_> {
    pub(super) fn backdrop(&mut self) {
        self.canvas.gradient(self.whole, NIGHT, DUSK);
        let size = self.whole.size();
        let level = self.view.stage.as_ref().map_or(1, |stage| stage.sides[0].game.level());
        for (step, centre) in [(0, vec2(0.15, 0.2)), (1, vec2(0.85, 0.9))] {
            let light = LIGHTS[(usize::from(level) + step + LIGHTS.len() - 1) % LIGHTS.len()];
            let shade = self.canvas.shade(Colour::new(light).unwrap_or(Colour::GARBAGE));
            self.canvas.glow(
                centre * size,
                Vec2::splat(0.6 * size.max_element()),
                fade(shade, 0.2),
            );
        }
        if self.view.stage.is_none() {
            self.drifting_pieces();
        }
    }

    fn drifting_pieces(&mut self) {
        const COUNT: usize = 16;
        let (rules, size) = (Preset::Modern.rules(), self.whole.size());
        let sprite = (size.max_element() / 36.0).ceil();
        let kinds = "TILSOJZ".chars().filter_map(|name| rules.kind_named(name));
        let pieces =
            kinds.filter_map(|kind| tetris_core::Piece::new(rules, kind, Default::default()));
        for (index, piece) in pieces.cycle().take(COUNT).enumerate() {
            let near = scatter(index, 1);
            let cell = sprite * (0.45 + 0.55 * near);
            let fallen = (index as f32 * 0.382 + self.clock * (0.008 + 0.014 * near)).fract();
            let across = (index as f32 + 0.5) / COUNT as f32;
            let centre = vec2(across * size.x, fallen * (size.y + 6.0 * cell) - 3.0 * cell);
            let turn = 6.0 * scatter(index, 2) + self.clock * 0.3 * (scatter(index, 3) - 0.5);
            let (axis, tint) = (Vec2::from_angle(turn) * cell, fade(WHITE, 0.06 + 0.16 * near));
            for (x, y) in piece.at(0, 0).cells() {
                let place = centre + axis.rotate(vec2(f32::from(x) - 1.0, 0.5 - f32::from(y)));
                self.canvas.loose_tile(piece.colour(), sprite, place, axis / 2.0, tint);
            }
        }
    }

    /// The game's name in tiles, as large as fits in `area`. Its letters drop in one by one.
    pub(super) fn logo(&mut self, area: Rect, age: f32) {
        let cells = vec2(LOGO[0].len() as f32, LOGO.len() as f32);
        let cell = (area.size() / cells).min_element().floor().max(1.0);
        let corner = (area.center() - cells * cell / 2.0).round();
        for (row, line) in LOGO.iter().enumerate() {
            for (column, digit) in line.bytes().enumerate() {
                let Some(colour) = Colour::new(digit.wrapping_sub(b'0')) else { continue };
                let landed = ease((age - 0.05 * (column / 4) as f32) / 0.3);
                let place = corner + vec2(column as f32, row as f32 - 3.0 * (1.0 - landed)) * cell;
                let light = fade(self.canvas.shade(colour), 0.09 * landed);
                self.canvas.glow(place + cell / 2.0, Vec2::splat(3.0 * cell), light);
                self.canvas.tile(colour, place, cell, fade(WHITE, landed));
            }
        }
    }
}
