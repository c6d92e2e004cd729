//! Turns a picture into pixels, one strip at a time.

use embedded_graphics_core::Drawable;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::pixelcolor::BinaryColor;

use super::{Picture, Scene, Screen, WELCOME_STEPS};
use crate::rom::{LOGO_AT, Text, font};
use crate::strip::{Look, PAGES, STRIPS, Strip};
use crate::{Patch, Rom};

impl<R: Rom> Picture<R> {
    #[inline(never)]
    pub(crate) fn render(&self, index: u8, strip: &mut Strip<R>) {
        let scene = &self.scene;
        strip.move_to(index);
        match scene.screen {
            Screen::Blank => {}
            Screen::Welcome | Screen::Title => {
                logo(scene.step, strip);
                if scene.screen == Screen::Title {
                    title(scene, strip);
                }
            }
            Screen::Playing | Screen::Paused | Screen::Over => {
                stats(scene, strip);
                if scene.screen == Screen::Paused {
                    strip.text(56, 2, Text::PAUSED);
                    strip.text(56, 6, sound(scene));
                } else {
                    field(scene, strip);
                    pieces(scene, strip);
                }
                if scene.screen == Screen::Over {
                    strip.text(64, 3, Text::GAME_OVER);
                }
            }
        }
    }
}

/// Draws every pixel, lit or not, with the top-left one at the origin.
impl<R: Rom> Drawable for Picture<R> {
    type Color = BinaryColor;
    type Output = ();

    fn draw<D: DrawTarget<Color = BinaryColor>>(&self, target: &mut D) -> Result<(), D::Error> {
        let mut strip = Strip::new();
        (0..STRIPS).try_for_each(|index| {
            self.render(index, &mut strip);
            Patch { page: strip.page, column: strip.left, bytes: &strip.columns }.draw(target)
        })
    }
}

/// The rows of the logo fall into the middle one after another, and then it rises to the top.
fn logo<R: Rom>(step: u8, strip: &mut Strip<R>) {
    strip.pitch = 4;
    let rise = (WELCOME_STEPS as u8 - step).min(11) * 2;
    // Both are counted from a row above the display.
    let (mut rest, mut fallen) = (20 + rise, step * 4);
    let mut at = LOGO_AT;
    for _ in 0..font::LOGO_ROWS {
        let y = fallen.min(rest).wrapping_sub(4);
        for third in 0..3 {
            strip.cells(18 + 32 * third, y, u16::from(R::byte(at)), Look::Solid);
            at += 1;
        }
        (rest, fallen) = (rest - 4, fallen.saturating_sub(20));
    }
}

fn title<R: Rom>(scene: &Scene, strip: &mut Strip<R>) {
    strip.text(0, 3, scene.choice.label());
    let digits = strip.number(128, 3, scene.numbers[0]);
    strip.text(digits - 22, 3, Text::BEST);
    strip.text(0, 5, Text::LEFT_HELP);
    strip.text(57, 5, sound(scene));
    strip.text(57, 6, Text::RIGHT_HELP);
}

fn sound(scene: &Scene) -> Text {
    if scene.muted { Text::SOUND_OFF } else { Text::SOUND_ON }
}

fn stats<R: Rom>(scene: &Scene, strip: &mut Strip<R>) {
    strip.text(15, 2, Text::STATS);
    let mut page = 3;
    for &number in &scene.numbers {
        strip.number(40, page, number);
        page += 2;
    }
}

fn field<R: Rom>(scene: &Scene, strip: &mut Strip<R>) {
    let layout = &scene.layout;
    strip.pitch = layout.pitch;
    let left_wall = layout.left - 2;
    let above = layout.top.saturating_sub(strip.page * 8);
    if above < 8 {
        strip.light(left_wall, 0xFF << above);
        strip.light(layout.right_wall, 0xFF << above);
    }
    if strip.page == PAGES - 1 {
        for x in left_wall..layout.right_wall {
            strip.light(x, 0x80);
        }
    }
    for (y, &row) in (0..).zip(&scene.stack) {
        // Only a flash or the end of a game fills a row. Where cells touch, rings tell them apart.
        let look = if row == u16::MAX || layout.pitch > 3 { Look::Solid } else { Look::Ring };
        strip.cells(layout.left, layout.top_of(y), row & layout.full_row, look);
    }
}

fn pieces<R: Rom>(scene: &Scene, strip: &mut Strip<R>) {
    let layout = &scene.layout;
    let [x, y, ghost_y] = scene.place;
    strip.shape(x, ghost_y, &scene.piece, Look::Dot);
    strip.shape(x, y, &scene.piece, Look::Solid);
    if layout.hold {
        strip.text(20, 0, Text::HOLD);
        strip.shape(2, 1, &scene.held, Look::Solid);
    }
    if layout.previews {
        strip.text(layout.right_wall + 2, 0, Text::NEXT);
        strip.shape(layout.right_wall + 3, 10, &scene.next, Look::Solid);
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::string::ToString;

    use tetris_core::Game;

    use crate::{PRESETS, Picture};

    #[test]
    fn the_largest_numbers_stay_whole_and_clear_of_the_field() {
        for &rules in PRESETS {
            let mut picture = Picture::of_game(&Game::new(rules, 0)).unwrap();
            let small = picture.to_string();
            picture.scene.numbers = [u32::MAX; 3];
            let large = picture.to_string();
            assert!(small.lines().zip(large.lines()).all(|(a, b)| a[39..] == b[39..]));
            for top_of_digits in [25, 41, 57] {
                let line = large.lines().nth(top_of_digits).unwrap();
                assert_eq!(&line[..41], "#.#.###.###.#.#.###.###.###.###.###.###..");
            }
        }
    }
}
