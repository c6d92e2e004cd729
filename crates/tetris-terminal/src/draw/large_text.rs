//! Digits five pixels high, for a clock, a grade and the countdown.

use ratatui_core::layout::{Position, Rect, Size};

use crate::Canvas;
use crate::layout::Scale;
use crate::style::Style;

const SYMBOLS: &str = "0123456789:SGM";
/// Those symbols, with a space between each two.
const FONT: [&str; 5] = [
    "### ##. ### ### #.# ### ### ### ### ### . .## .### #...#",
    "#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# # #.. #... ##.##",
    "#.# .#. ### .## ### ### ### ..# ### ### . .#. #.## #.#.#",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# # ..# #..# #...#",
    "### ### ### ### ..# ### ### ..# ### ### . ##. .### #...#",
];

/// A text as rows of pixels.
pub struct LargeText([Vec<bool>; FONT.len()]);

impl LargeText {
    /// `None` if the font lacks one of its symbols.
    pub fn new(text: &str) -> Option<Self> {
        let mut rows: [Vec<bool>; _] = Default::default();
        for symbol in text.chars() {
            let index = SYMBOLS.find(symbol)?;
            for (pixels, row) in rows.iter_mut().zip(FONT) {
                pixels.extend((!pixels.is_empty()).then_some(false));
                pixels.extend(row.split(' ').nth(index)?.bytes().map(|pixel| pixel == b'#'));
            }
        }
        Some(Self(rows))
    }

    pub fn size(&self, scale: Scale) -> Size {
        scale.of(Size::new(self.0[0].len() as u16, FONT.len() as u16))
    }

    /// Draws it from `corner`, over whatever is there.
    pub fn draw(&self, corner: Position, scale: Scale, style: Style, canvas: &mut Canvas) {
        let is_lit =
            |x: u16, y: u16| self.0.get(usize::from(y)).is_some_and(|row| row[usize::from(x)]);
        for at in Rect::from((corner, self.size(scale))).positions() {
            let (x, y) = (at.x - corner.x, at.y - corner.y);
            // In halves, the five pixels stand on the bottom of their three rows.
            let symbol = match scale {
                Scale::Cells(cell) => [is_lit(x / cell.width, y / cell.height); 2],
                _ => [y > 0 && is_lit(x, 2 * y - 1), is_lit(x, 2 * y)],
            };
            match symbol {
                [true, true] => canvas.fill(Rect::new(at.x, at.y, 1, 1), '█', style),
                [true, false] => canvas.fill(Rect::new(at.x, at.y, 1, 1), '▀', style),
                [false, true] => canvas.fill(Rect::new(at.x, at.y, 1, 1), '▄', style),
                [false, false] => {}
            }
        }
    }
}
