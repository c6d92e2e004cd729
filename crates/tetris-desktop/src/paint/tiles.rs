//! The pictures of cells: the game's own, or those on a player's tile sheet.

use std::io::{Cursor, Read};

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Rgba, RgbaImage};
use macroquad::math::{Vec2, Vec3, Vec4, vec2};
use macroquad::miniquad::conf::Icon;
use tetris_app::settings::Palette;
use tetris_core::Colour;

use super::masks::{from_line, outside_square};

const MOST_BYTES: u64 = 4 << 20;
const LARGEST_TILE: u32 = 256;

/// A player's own tiles: a row of squares for I, O, T, S, Z, J, L, garbage and the spare colour.
/// The last two may be left out, and a single tile is tinted by the palette.
#[derive(Clone, Debug)]
pub struct Sheet(RgbaImage);

impl Sheet {
    /// Reads a PNG, or says what is wrong with it.
    pub fn read(file: impl Read) -> Result<Self, String> {
        let mut bytes = Vec::new();
        file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(format!("a tile sheet may be at most {} MiB", MOST_BYTES >> 20));
        }
        let broken = |error| format!("a tile sheet must be a whole PNG picture ({error})");
        let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(broken)?;
        let (width, height) = decoder.dimensions();
        if height > LARGEST_TILE || ![1, 7, 8, 9].iter().any(|count| count * height == width) {
            return Err(format!(
                "it is {width}x{height}, but a tile sheet is one row of 1, 7, 8 or 9 squares, \
                 each at most {LARGEST_TILE} pixels high"
            ));
        }
        Ok(Self(DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8()))
    }

    /// The sheet's tile for `colour` at another size, if it has one. Pixel art stays sharp.
    fn tile(&self, colour: Colour, shade: Vec3, side: u16) -> Option<RgbaImage> {
        let size = self.0.height();
        let (index, tint) = match self.0.width() / size {
            1 => (0, shade),
            count => (Some(u32::from(colour.number()) - 1).filter(|&at| at < count)?, Vec3::ONE),
        };
        Some(sampled(side, size / u32::from(side) + 2, |place| {
            let [x, y] = ((place + 0.5) * size as f32).to_array().map(|n| (n as u32).min(size - 1));
            let pixel = self.0.get_pixel(index * size + x, y).0;
            Vec4::from(pixel.map(f32::from)) / 255.0 * tint.extend(1.0)
        }))
    }
}

/// The tile for `colour`, `side` pixels square.
pub(super) fn tile(
    sheet: Option<&Sheet>,
    palette: Palette,
    colour: Colour,
    side: u16,
) -> RgbaImage {
    let shade = Vec3::from(palette.rgb(colour).map(f32::from)) / 255.0;
    let mark = (palette != Palette::Standard).then_some(colour);
    let own = || sampled(side, 3, |place| gem(place, shade, mark, side.into()));
    sheet.and_then(|sheet| sheet.tile(colour, shade, side)).unwrap_or_else(own)
}

/// A picture in which each pixel is the mean of so many points each way. The points run from -0.5
/// to 0.5.
fn sampled(side: u16, points: u32, colour_at: impl Fn(Vec2) -> Vec4) -> RgbaImage {
    RgbaImage::from_fn(side.into(), side.into(), |x, y| {
        let mut sum = Vec4::ZERO;
        for point in 0..points * points {
            let within =
                (vec2((point % points) as f32, (point / points) as f32) + 0.5) / points as f32;
            let colour = colour_at((vec2(x as f32, y as f32) + within) / f32::from(side) - 0.5);
            sum += (colour.truncate() * colour.w).extend(colour.w);
        }
        let mean = (sum.truncate() / sum.w.max(1e-6)).extend(sum.w / (points * points) as f32);
        Rgba((mean * 255.0).round().to_array().map(|part| part as u8))
    })
}

/// A bevelled block, lit from above and to the left.
fn gem(place: Vec2, shade: Vec3, mark: Option<Colour>, side: f32) -> Vec4 {
    let depth = -outside_square(place, 0.5 - (0.3 / side).max(0.015), 0.1);
    let face = outside_square(place, 0.36, 0.05);
    let light = if face > 0.0 {
        match (place.y.abs() > place.x.abs(), place.x + place.y < 0.0) {
            (true, true) => 0.46,
            (false, true) => 0.16,
            (false, false) => -0.24,
            (true, false) => -0.42,
        }
    } else if mark.is_some_and(|colour| is_marked(place, colour)) {
        -0.55
    } else {
        let gloss = if place.y + 0.45 * place.x < -0.08 { 0.07 } else { 0.0 };
        gloss - 0.3 * place.y - 0.01
    };
    let lit = if light > 0.0 { shade.lerp(Vec3::ONE, light) } else { shade * (1.0 + light) };
    lit.extend(if depth > 0.0 { 1.0 } else { 0.0 })
}

/// A sign for each colour, so that pieces can be told apart without seeing it.
fn is_marked(place: Vec2, colour: Colour) -> bool {
    let on = |x: f32, y: f32| from_line(place, &[vec2(-x, -y), vec2(x, y)]) < 0.045;
    match colour.number() {
        1 => on(0.17, 0.0),
        2 => (place.length() - 0.14).abs() < 0.04,
        3 => on(0.17, 0.0) || on(0.0, 0.17),
        4 => on(0.14, -0.14),
        5 => on(0.14, 0.14),
        6 => place.length() < 0.1,
        7 => on(0.0, 0.17),
        8 => false,
        _ => on(0.14, 0.14) || on(0.14, -0.14),
    }
}

/// A T piece, for the title bar and the task bar.
pub(crate) fn window_icon() -> Icon {
    fn pixels<const BYTES: usize>(side: u16) -> [u8; BYTES] {
        let shade = Colour::new(3).map_or([0; 3], |colour| Palette::Standard.rgb(colour));
        let picture = sampled(side, 2, |place| {
            let place = place * 3.0 + vec2(0.0, 0.5);
            let cell = place.round();
            let filled = cell.y == 0.0 || cell == Vec2::Y;
            let shade = Vec3::from(shade.map(f32::from)) / 255.0;
            if filled { gem(place - cell, shade, None, side.into()) } else { Vec4::ZERO }
        });
        std::array::from_fn(|index| picture.as_raw()[index])
    }
    Icon { small: pixels(16), medium: pixels(32), big: pixels(64) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A sheet in which each tile is flat, and has ten times its number of red.
    fn png(width: u32, height: u32) -> Vec<u8> {
        let red = |x| (10 * (x / height + 1)) as u8;
        let mut bytes = Cursor::new(Vec::new());
        let picture = RgbaImage::from_fn(width, height, |x, _| Rgba([red(x), 255, 0, 255]));
        picture.write_to(&mut bytes, image::ImageOutputFormat::Png).unwrap();
        bytes.into_inner()
    }

    fn tile_from(sheet: Option<&Sheet>, palette: Palette, number: u8, side: u16) -> RgbaImage {
        tile(sheet, palette, Colour::new(number).unwrap(), side)
    }

    #[test]
    fn each_colour_takes_its_own_tile_at_any_size() {
        let sheet = Sheet::read(&png(9 * 16, 16)[..]).unwrap();
        for (number, side) in (1..=9).zip([1, 3, 7, 15, 16, 17, 31, 40, 64]) {
            let tile = tile_from(Some(&sheet), Palette::Standard, number, side);
            assert!(tile.pixels().all(|pixel| pixel.0 == [10 * number, 255, 0, 255]));
        }
    }

    #[test]
    fn a_short_sheet_keeps_the_games_garbage_and_a_single_tile_is_tinted() {
        let [seven, one] = [7, 1].map(|count| Sheet::read(&png(count * 8, 8)[..]).unwrap());
        let garbage = |sheet| tile_from(sheet, Palette::Standard, 8, 8);
        assert_eq!(garbage(Some(&seven)), garbage(None));
        let green = Palette::Standard.rgb(Colour::GARBAGE)[1];
        assert_eq!(garbage(Some(&one))[(4, 4)].0[1..], [green, 0, 255]);
    }

    #[test]
    fn a_bad_sheet_is_refused_with_the_reason() {
        let refusal = |bytes: &[u8]| Sheet::read(bytes).unwrap_err();
        assert!(refusal(b"GIF89a").contains("whole PNG"));
        assert!(refusal(&png(50, 16)).starts_with("it is 50x16, but"));
        assert!(refusal(&png(257, 257)).contains("at most 256 pixels"));
        assert!(Sheet::read(std::io::repeat(0)).unwrap_err().contains("at most 4 MiB"));
        let whole = png(8, 8);
        (0..whole.len() - 24).for_each(|kept| assert!(refusal(&whole[..kept]).contains("PNG")));
    }

    #[test]
    fn without_colours_every_tile_has_a_mark_of_its_own() {
        let marks = (1..=9).filter_map(Colour::new).map(|colour| {
            sampled(16, 1, |place| gem(place, Vec3::ONE, Some(colour), 16.0)).into_raw()
        });
        assert_eq!(marks.collect::<std::collections::HashSet<_>>().len(), 9);
    }
}
