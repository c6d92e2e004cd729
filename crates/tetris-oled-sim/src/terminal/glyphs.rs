//! A display as lines of text.

use embedded_graphics::prelude::Point;
use tetris_oled::{HEIGHT, WIDTH};

use crate::Display;

/// The display in half blocks if they fit the room, else in Braille dots, else not at all.
pub(super) fn lines(display: &Display, columns: u16, rows: u16) -> Vec<String> {
    let fits = |(across, down): (u8, u8)| {
        columns >= u16::from(WIDTH / across) && rows >= u16::from(HEIGHT / down)
    };
    if fits((1, 2)) {
        tiled(display, (1, 2), &[(0, 0), (0, 1)], |bits| [' ', '▀', '▄', '█'][bits as usize])
    } else if fits((2, 4)) {
        let dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        tiled(display, (2, 4), &dots, |bits| char::from_u32(0x2800 + bits).unwrap_or(' '))
    } else {
        Vec::new()
    }
}

/// A character for each tile, from a bit for each of its `pixels`.
fn tiled(
    display: &Display,
    (across, down): (usize, usize),
    pixels: &[(i32, i32)],
    glyph: impl Fn(u32) -> char,
) -> Vec<String> {
    let tile = |x, y| {
        let is_lit = |&(dx, dy)| display.get_pixel(Point::new(x + dx, y + dy)).is_on();
        glyph(pixels.iter().rev().fold(0, |bits, pixel| bits << 1 | u32::from(is_lit(pixel))))
    };
    let line = |y| (0..WIDTH.into()).step_by(across).map(|x| tile(x, y)).collect();
    (0..HEIGHT.into()).step_by(down).map(line).collect()
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::BinaryColor;
    use embedded_graphics::{Drawable, Pixel};

    use super::*;

    #[test]
    fn the_room_decides_between_blocks_and_dots() {
        let mut display = crate::blank_display();
        for (x, y) in [(0, 0), (1, 1), (1, 3)] {
            let Ok(()) = Pixel(Point::new(x, y), BinaryColor::On).draw(&mut display);
        }
        let blocks = lines(&display, 128, 32);
        assert_eq!((blocks.len(), blocks[0].trim_end(), blocks[1].trim_end()), (32, "▀▄", " ▄"));
        let dots = lines(&display, 127, 32);
        assert_eq!((dots.len(), dots[0].chars().next()), (16, Some('⢑')));
        assert!(lines(&display, 80, 15).is_empty());
    }
}
