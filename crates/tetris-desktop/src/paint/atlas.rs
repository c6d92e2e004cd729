//! The one texture. Each sprite is made at the size that it is shown, so it is crisp at any scale.

use std::collections::HashMap;

use image::{Rgba, RgbaImage};
use macroquad::math::{Rect, Vec2};
use tetris_core::Colour;

use super::{Face, Icon};

/// The side of the texture, in pixels.
pub(crate) const ATLAS_SIZE: u16 = 2048;
/// The largest that a sprite is made. Beyond that it is stretched.
pub(super) const LARGEST: f32 = 300.0;

/// What a sprite shows. The numbers are sizes in pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Glyph(Face, char, u16),
    Tile(Colour, u16),
    Icon(Icon, u16),
    /// The corners of a rounded box, and the width of its outline or 0 to fill it.
    Corners(u16, u16),
    Glow,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sprite {
    /// Its place in the texture, from 0 to 1.
    pub(super) uv: Rect,
    /// Its pixels, from the point that it is drawn at.
    pub(super) bounds: Rect,
}

#[derive(Default)]
pub(super) struct Atlas {
    sprites: HashMap<Name, Sprite>,
    /// Sprites go left to right on shelves: the next free place, and the bottom of its shelf.
    next: (u32, u32),
    bottom: u32,
    pub(super) is_full: bool,
    /// What has yet to be copied to the texture, and where.
    pub(super) uploads: Vec<(u32, u32, RgbaImage)>,
}

impl Atlas {
    /// `make` gives the picture and its offset, if it is not here yet.
    pub(super) fn get(&mut self, name: Name, make: impl FnOnce() -> (RgbaImage, Vec2)) -> Sprite {
        if let Some(sprite) = self.sprites.get(&name) {
            return *sprite;
        }
        let (picture, offset) = make();
        let (side, (width, height)) = (u32::from(ATLAS_SIZE), picture.dimensions());
        if self.next.0 + width + 2 > side {
            self.next = (0, self.bottom);
        }
        let (x, y) = self.next;
        if y + height + 2 > side {
            self.is_full = true;
            return Sprite::default();
        }
        (self.next.0, self.bottom) = (x + width + 2, self.bottom.max(y + height + 2));
        self.uploads.push((x, y, with_margin(&picture)));
        let [x, y, width, height, side] = [x + 1, y + 1, width, height, side].map(|n| n as f32);
        let sprite = Sprite {
            uv: Rect::new(x / side, y / side, width / side, height / side),
            bounds: Rect::new(offset.x, offset.y, width, height),
        };
        self.sprites.insert(name, sprite);
        sprite
    }
}

/// Adds a clear pixel all round, in the colour next to it, for stretched sprites to blend with.
fn with_margin(picture: &RgbaImage) -> RgbaImage {
    let (width, height) = picture.dimensions();
    RgbaImage::from_fn(width + 2, height + 2, |x, y| {
        let inside = (x.clamp(1, width.max(1)), y.clamp(1, height.max(1)));
        let nearest = picture.get_pixel_checked(inside.0 - 1, inside.1 - 1);
        let [red, green, blue, alpha] = nearest.map_or([0; 4], |pixel| pixel.0);
        Rgba([red, green, blue, if inside == (x, y) { alpha } else { 0 }])
    })
}
