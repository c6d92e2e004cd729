//! The buttons on a touch screen: moves for the left thumb, and turns for the right.

use macroquad::math::{Rect, vec2};
use tetris_app::Command;
use tetris_app::view::MatchView;
use tetris_core::{Button, Mode};

use super::theme::{ACCENT, INK, SOFT, grown};
use super::{Drawing, Target};
use crate::paint::{Icon, fade};

/// The largest that a button gets, in points.
const LARGEST: f32 = 88.0;

impl Drawing<'_> {
    /// Draws the buttons under the match, or on each side in a wide window. Returns the room
    /// that is left for the match.
    pub(super) fn touch_pad(&mut self, play: &MatchView) -> Rect {
        let (whole, spec) = (self.whole, play.sides[0].game.rules().spec());
        let upright = whole.h > whole.w;
        let room =
            if upright { whole.size() / vec2(5.0, 9.0) } else { whole.size() / vec2(10.5, 4.5) };
        let size = room.min_element().min(LARGEST * self.density);
        let margin = 0.1 * size;
        // Columns count from the left edge, or if negative from the right; rows from the bottom.
        let at = |column: f32, row: f32| {
            let x = column * size + if column < 0.0 { whole.w - margin } else { margin };
            Rect::new(x, whole.h - 2.0 * margin - (row + 1.0) * size, size, size)
        };
        let is_zen = matches!(&play.sides[..], [side] if side.game.mode() == Mode::Zen);
        let small = |row: f32| match upright {
            true => grown(Rect { x: (whole.w - size) / 2.0, ..at(0.0, row) }, -0.14 * size),
            false => grown(
                Rect { y: margin, ..at(if row > 0.0 { -1.0 } else { 0.0 }, 0.0) },
                -0.14 * size,
            ),
        };
        let hint = match upright {
            true => grown(at(-1.0, 1.9), -0.14 * size),
            false => small(0.0).offset(vec2(size, 0.0)),
        };
        // Alone it may act at once, so it is well clear of where a thumb plays.
        let restart = if upright && play.sides.len() == 1 {
            grown(at(-1.0, 2.5), -0.14 * size)
        } else {
            small(0.0)
        };
        let button = Target::Button;
        let soft_drop =
            if spec.hard_drop { at(0.0, 0.0) } else { at(0.0, 0.0).combine_with(at(1.0, 0.0)) };
        let buttons = [
            (true, at(0.0, 1.0), Icon::Left, button(Button::Left)),
            (true, at(1.0, 1.0), Icon::Right, button(Button::Right)),
            (true, soft_drop, Icon::Down, button(Button::SoftDrop)),
            (spec.hard_drop, at(1.0, 0.0), Icon::Drop, button(Button::HardDrop)),
            (true, at(-2.0, 1.0), Icon::Anticlockwise, button(Button::RotateCcw)),
            (true, at(-1.0, 1.0), Icon::Clockwise, button(Button::RotateCw)),
            (spec.half_turn, at(-2.0, 0.0), Icon::HalfTurn, button(Button::Rotate180)),
            (spec.hold, at(-1.0, 0.0), Icon::Swap, button(Button::Hold)),
            (true, small(1.0), Icon::Pause, Target::Command(Command::Pause)),
            (!is_zen && play.can_restart, restart, Icon::Restart, Target::Restart),
            (is_zen, small(0.0), Icon::Undo, Target::Command(Command::Undo)),
            (is_zen, hint, Icon::Hint, Target::Command(Command::Hint)),
        ];
        for (_, rect, icon, target) in buttons.into_iter().filter(|button| button.0) {
            let down =
                matches!(target, Target::Button(button) if self.screen.pressed.contains(&button));
            let (face, radius) = (grown(rect, -0.05 * size), 0.26 * rect.h);
            let colour = if down || icon == Icon::Drop { ACCENT } else { SOFT };
            self.canvas.rounded(face, radius, fade(colour, if down { 0.45 } else { 0.1 }));
            self.canvas.outline(face, radius, size / 60.0, fade(colour, 0.3));
            self.canvas.icon(icon, rect.center(), 0.44 * rect.h, INK);
            self.spot(rect, target);
        }
        let taken = 2.0 * (size + margin);
        match upright {
            true => Rect { h: whole.h - taken, ..whole },
            false => Rect { x: taken, w: whole.w - 2.0 * taken, ..whole },
        }
    }
}
