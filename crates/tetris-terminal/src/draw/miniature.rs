//! Draws cells that are smaller than a character.

use ratatui_core::layout::Rect;
use tetris_core::Colour;

use crate::Canvas;
use crate::style::Style;
use crate::theme::{Look, Theme};

/// The bit of a Braille pattern for each dot, by row from the bottom and then by column.
const DOTS: [[u32; 2]; 4] = [[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]];
const NO_DOTS: u32 = 0x2800;

/// Each character of `area`, with its column and its row from the bottom.
fn characters(area: Rect) -> impl Iterator<Item = (Rect, u8, u8)> {
    area.positions().map(move |at| {
        (Rect::new(at.x, at.y, 1, 1), (at.x - area.x) as u8, (area.bottom() - 1 - at.y) as u8)
    })
}

fn style(colour: Colour, theme: &Theme) -> Style {
    Style { fg: theme.tile(colour, Look::Bright).1.fg, ..theme.well }
}

/// Two cells to a character. `colour_at` takes a column, and a row from the floor.
pub fn halves(
    colour_at: impl Fn(u8, u8) -> Option<Colour>,
    area: Rect,
    theme: &Theme,
    canvas: &mut Canvas,
) {
    for (place, x, row) in characters(area) {
        let (symbol, style) =
            match [2 * row + 1, 2 * row].map(|y| Some(style(colour_at(x, y)?, theme))) {
                [None, None] => (' ', theme.well),
                [Some(upper), None] => ('▀', upper),
                [None, Some(lower)] => ('▄', lower),
                [Some(upper), Some(lower)] if upper == lower => ('█', upper),
                [Some(upper), Some(lower)] => ('▀', Style { bg: lower.fg, ..upper }),
            };
        canvas.fill(place, symbol, style);
    }
}

/// Eight cells to a character, which has the colour of the highest.
pub fn dots(
    colour_at: impl Fn(u8, u8) -> Option<Colour>,
    area: Rect,
    theme: &Theme,
    canvas: &mut Canvas,
) {
    for (place, column, row) in characters(area) {
        let (mut pattern, mut ink) = (NO_DOTS, theme.well);
        for (y, bits) in (4 * row..).zip(DOTS) {
            for (x, bit) in (2 * column..).zip(bits) {
                if let Some(colour) = colour_at(x, y) {
                    (pattern, ink) = (pattern | bit, style(colour, theme));
                }
            }
        }
        canvas.fill(
            place,
            char::from_u32(pattern).filter(|_| pattern != NO_DOTS).unwrap_or(' '),
            ink,
        );
    }
}
