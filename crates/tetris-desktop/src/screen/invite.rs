//! A room's link, and its QR code.

use macroquad::color::{BLACK, WHITE};
use macroquad::math::{Rect, vec2};
use tetris_app::view::Invite;

use super::Drawing;
use super::theme::ACCENT;
use crate::paint::Style;

/// In ems: the code's side, and the least height that is left for the items under it.
const SIDE: f32 = 13.0;
const ITEMS: f32 = 26.0;

impl Drawing<'_> {
    /// Draws the link at the top of `area`, and the code beside or above a card that is `width` wide if
    /// there is room. Returns what is left for the card.
    pub(super) fn invite(&mut self, invite: &Invite, area: Rect, width: f32) -> Rect {
        let em = self.em;
        let style = Style::new(0.95 * em, ACCENT).mono().centred().within(area.w - em);
        self.canvas.text(&invite.link, vec2(area.center().x, area.y + 0.3 * em), style);
        let area = Rect { y: area.y + 1.6 * em, h: area.h - 1.6 * em, ..area };
        let beside = (area.w - width - 3.0 * em).min(SIDE * em).min(area.h - em);
        let above = (area.h - ITEMS * em).min(SIDE * em);
        if beside > 6.0 * em {
            let x = area.center().x - (width + em + beside) / 2.0;
            self.qr_code(invite, Rect::new(x + width + em, area.y, beside, beside));
            Rect { x: x - em / 2.0, w: width + em, ..area }
        } else if above > 6.0 * em {
            self.qr_code(invite, Rect::new(area.center().x - above / 2.0, area.y, above, above));
            Rect { y: area.y + above + em / 2.0, h: area.h - above - em / 2.0, ..area }
        } else {
            area
        }
    }

    /// Each square is a whole number of pixels, so that its edges are sharp.
    fn qr_code(&mut self, invite: &Invite, area: Rect) {
        let code = invite.code();
        let square = (area.w / code.len() as f32).floor();
        let side = square * code.len() as f32;
        let corner = vec2(area.center().x - side / 2.0, area.y).round();
        self.canvas.fill(Rect::new(corner.x, corner.y, side, side), WHITE);
        for (y, row) in code.iter().enumerate() {
            for (x, _) in row.iter().enumerate().filter(|(_, is_dark)| **is_dark) {
                let at = corner + vec2(x as f32, y as f32) * square;
                self.canvas.fill(Rect::new(at.x, at.y, square, square), BLACK);
            }
        }
    }
}
