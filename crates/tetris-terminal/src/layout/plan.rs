//! A built-in layout in the making, and the parts that all of them have.

use ratatui_core::layout::{Margin, Rect, Size};
use tetris_app::Word;
use tetris_core::rules::RuleSpec;

use super::{Layout, Part, Scale, times};

const USUAL_PARTS: usize = 32;
pub(super) const CALL_OUTS: Size = Size::new(13, 6);

pub(super) struct Plan<'a> {
    pub(super) rules: &'a RuleSpec,
    /// The rows that show hidden ones. The panels start under them.
    pub(super) top: u16,
    /// The size of a large field with its walls, and of the largest piece in the hold or the queue.
    pub(super) walls: Size,
    pub(super) slot: Size,
    layout: Layout<'static>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        rules: &'a RuleSpec,
        hidden: u16,
        slot: Size,
        cell: Size,
        preview_cell: Size,
    ) -> Self {
        let field = times(Size::new(rules.width.into(), u16::from(rules.height) + hidden), cell);
        let parts = Vec::with_capacity(USUAL_PARTS);
        Self {
            rules,
            top: hidden * cell.height,
            walls: Size::new(field.width + 2, field.height + 1),
            slot: times(slot, preview_cell),
            layout: Layout {
                size: Size::ZERO,
                footer: 0,
                cell,
                preview_cell,
                slot,
                backdrop: &[],
                parts,
            },
        }
    }

    /// The layout, with so many rows under it for key help.
    pub(super) fn finish(self, footer: u16) -> Layout<'static> {
        let all = self.layout.parts.iter().fold(Rect::ZERO, |all, (_, _, area)| all.union(*area));
        Layout { size: all.as_size(), footer, ..self.layout }
    }

    pub(super) fn add(&mut self, seat: usize, part: Part, area: Rect) {
        self.layout.parts.push((seat, part, area));
    }

    /// Adds a large field and its walls, with the meter over the left one and the progress over the
    /// right one. Returns the field.
    pub(super) fn field(&mut self, seat: usize, x: u16) -> Rect {
        let walls = self.walls;
        let field = Rect::new(x + 1, 0, walls.width - 2, walls.height - 1);
        let visible = Rect::new(field.right(), self.top, 1, field.height - self.top);
        self.add(seat, Part::Walls(visible.height), Rect::new(x, 0, walls.width, walls.height));
        self.add(seat, Part::Field, field);
        self.add(seat, Part::Meter(Scale::Cells(self.layout.cell)), Rect { x, width: 1, ..field });
        self.add(seat, Part::Progress, visible);
        field
    }

    /// The columns of a frame round the hold or the queue.
    pub(super) fn panel(&self) -> u16 {
        (self.slot.width + 4).max(12)
    }

    /// The rows for as many previews as fit in `room`.
    pub(super) fn queue_rows(&self, room: u16) -> u16 {
        let each = self.slot.height + 1;
        ((room + 1) / each).clamp(1, self.rules.previews.into()) * each - 1
    }

    /// Adds the hold in a frame, if the rules have one. Returns the row under it.
    pub(super) fn framed_hold(&mut self, seat: usize, x: u16, y: u16, width: u16) -> u16 {
        let frame = Rect::new(x, y, width, self.slot.height + 2);
        if self.rules.hold { self.framed(seat, Word::Hold, Part::Hold, frame) } else { y }
    }

    /// The same for the queue, which ends above row `bottom` if it can.
    pub(super) fn framed_queue(&mut self, seat: usize, x: u16, bottom: u16) -> u16 {
        if self.rules.previews == 0 {
            return self.top;
        }
        let rows = self.queue_rows(bottom - self.top - 2);
        self.framed(seat, Word::Next, Part::Queue, Rect::new(x, self.top, self.panel(), rows + 2))
    }

    fn framed(&mut self, seat: usize, word: Word, part: Part, frame: Rect) -> u16 {
        self.add(seat, Part::Frame(word), frame);
        self.add(seat, part, frame.inner(Margin::new(1, 1)));
        frame.bottom()
    }
}
