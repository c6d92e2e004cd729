//! The handheld on a display that it has never heard of: braille characters, of 2x4 dots each.
//! Any embedded-graphics driver takes the place of `Braille`.

use std::convert::Infallible;
use std::fmt::{self, Write};

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::*;
use tetris_core::Millis;
use tetris_oled::{HEIGHT, Handheld, Hardware, Keys, Painter, WIDTH};

struct Braille([[u8; WIDTH as usize / 2]; HEIGHT as usize / 4]);

impl OriginDimensions for Braille {
    fn size(&self) -> Size {
        Size::new(WIDTH.into(), HEIGHT.into())
    }
}

impl DrawTarget for Braille {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let screen = self.bounding_box();
        for Pixel(point, colour) in pixels.into_iter().filter(|pixel| screen.contains(pixel.0)) {
            let (x, y) = (point.x as usize, point.y as usize);
            let (cell, dot) = (&mut self.0[y / 4][x / 2], DOTS[y % 4][x % 2]);
            *cell = if colour.is_on() { *cell | dot } else { *cell & !dot };
        }
        Ok(())
    }
}

impl fmt::Display for Braille {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.0 {
            for &dots in row {
                f.write_char(char::from_u32(0x2800 + u32::from(dots)).ok_or(fmt::Error)?)?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// A board whose clock and buttons the program works itself.
#[derive(Default)]
struct Scripted {
    clock: Millis,
    change: Option<Keys>,
}

impl Hardware for Scripted {
    fn now(&mut self) -> Millis {
        self.clock
    }

    fn next_keys(&mut self) -> Option<Keys> {
        self.change.take()
    }
}

fn main() -> Result<(), Infallible> {
    let mut display = Braille([[0; _]; _]);
    let mut painter = Painter::new();
    let mut handheld = Handheld::new(Scripted::default());

    // The first tap skips the welcome, and the second starts a game.
    let taps = [Keys::TURN, Keys::TURN, Keys::LEFT, Keys::DROP, Keys::TURN, Keys::DROP];
    for keys in taps.into_iter().flat_map(|keys| [keys, Keys::NONE]) {
        let board = handheld.hardware_mut();
        board.clock.0 += 100;
        board.change = Some(keys);
        handheld.update();
        // This draws only what has changed. `handheld.picture().draw(..)` would draw it all.
        painter.paint(&handheld.picture(), |patch| patch.draw(&mut display))?;
    }
    print!("{display}");
    println!("{} pieces", handheld.game().map_or(0, |game| game.pieces()));
    Ok(())
}
