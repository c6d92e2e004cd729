//! Draws a room's link as a QR code.

use ratatui_core::layout::{Rect, Size};
use tetris_app::view::Invite;

use crate::Canvas;
use crate::theme::Theme;

/// Two rows of the code to a row of text.
pub struct QrCode(Vec<Vec<bool>>);

impl QrCode {
    /// `None` if the terminal cannot show it in so much `room`.
    pub fn of(invite: &Invite, room: Size, theme: &Theme) -> Option<Self> {
        let code = Self(invite.code());
        let fits = code.size().width <= room.width && code.size().height <= room.height;
        (fits && theme.is_unicode()).then_some(code)
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.len() as u16, self.0.len().div_ceil(2) as u16)
    }

    /// The light squares are the ink, so that it reads on a dark screen with no colours too.
    pub fn draw(&self, area: Rect, theme: &Theme, canvas: &mut Canvas) {
        for (y, rows) in (0..).zip(self.0.chunks(2)) {
            let symbol = |x: usize| match (rows[0][x], rows.get(1).is_some_and(|row| row[x])) {
                (false, false) => '█',
                (false, true) => '▀',
                (true, false) => '▄',
                (true, true) => ' ',
            };
            canvas.left(area, y, &String::from_iter((0..self.0.len()).map(symbol)), theme.paper);
        }
    }
}
