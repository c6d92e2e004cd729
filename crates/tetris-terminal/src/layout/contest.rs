//! The layout for two to eight players: one or two large fields, and the rivals' small ones.

use ratatui_core::layout::{Position, Rect, Size};
use tetris_app::Word;
use tetris_app::view::Side;

use super::plan::{CALL_OUTS, Plan};
use super::{Layout, Part, SMALLEST, Scale};

const FOOTER: u16 = 2;
/// The rows above the footer in the smallest window.
const ROWS: u16 = SMALLEST.height - FOOTER;
/// The columns of the longest label, of one with its number beside it, and of the word over the queue.
const LABEL: u16 = 9;
const LABEL_AND_NUMBER: u16 = 15;
const NEXT: u16 = 5;
/// The rows of a rival's three figures, with a blank one over each.
const MAIN_FIGURES: u16 = 9;

/// What is round a large field.
#[derive(Clone, Copy)]
pub(super) enum Panels {
    /// The hold and the queue have frames, and the call-outs a place of their own.
    Framed,
    /// They have none, and the call-outs lie on the field.
    Slim,
}

/// How the small fields are shown.
#[derive(Clone, Copy)]
pub(super) struct Rivals {
    pub(super) scale: Scale,
    /// Without walls and floors, only its meter parts each from the next.
    pub(super) has_walls: bool,
}

impl Plan<'_> {
    pub(super) fn contest(
        mut self,
        sides: &[Side],
        panels: Panels,
        rivals: Rivals,
        columns: u16,
    ) -> Layout<'static> {
        let (large, small): (Vec<_>, Vec<_>) = sides.iter().partition(|side| side.is_large);
        let mut right = 0;
        for side in large {
            let x = if right == 0 { 0 } else { right + 2 };
            right = match panels {
                Panels::Framed => self.framed_side(side, x),
                Panels::Slim => self.slim_side(side, x),
            };
        }
        if !small.is_empty() {
            self.rivals(&small, rivals, right, columns.saturating_sub(right));
        }
        self.finish(FOOTER)
    }

    /// Name, hold, call-outs and figures; field; queue. Returns the column after them.
    fn framed_side(&mut self, side: &Side, x: u16) -> u16 {
        let (seat, top, left) = (side.seat, self.top, self.panel().max(LABEL_AND_NUMBER));
        let field = self.field(seat, x + left + 1);
        self.add(seat, Part::Title, Rect::new(x, top, left, 1));
        self.add(seat, Part::Wins, Rect::new(x, top + 1, left, 1));
        let below_hold = self.framed_hold(seat, x, top + 2, left);
        let call_outs = Rect::new(x, below_hold + 1, left, CALL_OUTS.height);
        self.add(seat, Part::CallOuts, call_outs);
        let rows = side.figures.len() as u16;
        let y = field.bottom().saturating_sub(rows).max(call_outs.bottom());
        self.add(seat, Part::Figures, Rect::new(x, y, left, rows));
        self.framed_queue(seat, field.right() + 2, self.walls.height.max(ROWS));
        field.right() + 2 + self.panel()
    }

    /// Name, hold and figures; field; queue. Returns the column after them.
    fn slim_side(&mut self, side: &Side, x: u16) -> u16 {
        let (seat, top, slot) = (side.seat, self.top, self.slot);
        let (left, right) = (slot.width.max(LABEL), slot.width.max(NEXT));
        let (field, bottom) = (self.field(seat, x + left), self.walls.height.max(ROWS));
        self.add(seat, Part::Title, Rect::new(x, top, left, 2));
        self.add(seat, Part::Wins, Rect::new(x, top + 2, left, 1));
        let mut y = top + 3;
        if self.rules.hold {
            self.add(seat, Part::Label(Word::Hold), Rect::new(x, y, left, 1));
            self.add(seat, Part::Hold, Rect::new(x, y + 1, slot.width.max(8), slot.height));
            y += slot.height + 2;
        }
        let rows = bottom.saturating_sub(y).max(2 * side.figures.len() as u16);
        self.add(seat, Part::Figures, Rect::new(x, y, left, rows));
        if self.rules.previews > 0 {
            let (x, rows) = (field.right() + 1, self.queue_rows(bottom - top - 2));
            self.add(seat, Part::Label(Word::Next), Rect::new(x, top, right, 1));
            self.add(seat, Part::Queue, Rect::new(x, top + 1, right, rows));
        }
        let columns = field.width.max(CALL_OUTS.width);
        let x = (field.x + field.width / 2).saturating_sub(columns / 2);
        self.add(seat, Part::CallOuts, Rect::new(x, top + 2, columns, CALL_OUTS.height));
        self.add(seat, Part::Piece, field);
        field.right() + 1 + right
    }

    /// Puts the small fields from column `x` on, in as few rows as fit in so many `columns`.
    fn rivals(
        &mut self,
        sides: &[&Side],
        Rivals { scale, has_walls }: Rivals,
        x: u16,
        columns: u16,
    ) {
        let field = scale.of(Size::new(self.rules.width.into(), self.rules.height.into()));
        let (walls, count) = (u16::from(has_walls), sides.len() as u16);
        let gap = 2 * walls;
        let card = Size::new((field.width + 1 + walls).max(LABEL), 1 + field.height + walls);
        let rows = count.div_ceil((columns / (gap + card.width)).max(1));
        let (across, bottom) = (count.div_ceil(rows), self.walls.height.max(ROWS));
        let top = self.top.saturating_sub(1).min(bottom.saturating_sub(rows * card.height));
        for (index, &&Side { seat, .. }) in (0..).zip(sides) {
            let (x, y) =
                (x + gap + index % across * (gap + card.width), top + index / across * card.height);
            let inside = Rect::from((Position::new(x + 1, y + 1), field));
            self.add(seat, Part::Rival, Rect::new(x + 1, y, card.width - 1, 1));
            if has_walls {
                let walls = Rect::new(x, inside.y, field.width + 2, field.height + 1);
                self.add(seat, Part::Walls(field.height), walls);
            }
            self.add(seat, Part::SmallField(scale), inside);
            self.add(seat, Part::Meter(scale), Rect { x, width: 1, ..inside });
            if rows == 1 && card.width > LABEL && y + card.height + MAIN_FIGURES <= bottom {
                let figures =
                    Rect::new(x + 1, y + card.height + 1, card.width - 1, MAIN_FIGURES - 1);
                self.add(seat, Part::MainFigures, figures);
            }
        }
    }
}
