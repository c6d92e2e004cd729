//! A screenful of cells to draw on, which clips whatever does not fit and remembers that it did.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect, Size};
use ratatui_core::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::theme::Tile;

/// The columns that `text` takes.
pub(crate) fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// A screenful of cells.
pub struct Canvas {
    pub(crate) buffer: Buffer,
    clipped: Vec<String>,
}

impl Canvas {
    /// A blank screen of so many columns and rows.
    pub fn new(columns: u16, rows: u16) -> Self {
        Self { buffer: Buffer::empty(Rect::new(0, 0, columns, rows)), clipped: Vec::new() }
    }

    /// The screen as text, a line a row, without trailing spaces.
    pub fn lines(&self) -> Vec<String> {
        let rows = self.buffer.content.chunks(usize::from(self.area().width.max(1)));
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().into())
            .collect()
    }

    /// The texts that were cut short.
    pub fn clipped(&self) -> &[String] {
        &self.clipped
    }

    pub(crate) const fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(crate) fn clear(&mut self) {
        self.buffer.reset();
        self.clipped.clear();
    }

    pub(crate) fn note_clipped(&mut self, text: &str) {
        self.clipped.push(text.into());
    }

    /// Writes `text` at the left of a row of `area`, and answers with the rest of that row.
    pub(crate) fn left(&mut self, area: Rect, row: u16, text: &str, style: Style) -> Rect {
        let line = Rect::new(area.x, area.y.saturating_add(row), area.width, 1)
            .intersection(area)
            .intersection(self.area());
        if line.is_empty() || width(text) > line.width {
            self.clipped.extend((!text.is_empty()).then(|| text.into()));
        }
        if line.is_empty() {
            return Rect::ZERO;
        }
        let (end, _) = self.buffer.set_stringn(line.x, line.y, text, line.width.into(), style);
        Rect { x: end, width: line.right() - end, ..line }
    }

    pub(crate) fn right(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        self.indented(area, area.width.saturating_sub(width(text)), row, text, style);
    }

    pub(crate) fn centred(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        self.indented(area, area.width.saturating_sub(width(text)) / 2, row, text, style);
    }

    fn indented(&mut self, area: Rect, indent: u16, row: u16, text: &str, style: Style) {
        self.left(
            Rect { x: area.x + indent, width: area.width - indent, ..area },
            row,
            text,
            style,
        );
    }

    pub(crate) fn put(&mut self, at: Position, symbol: &str, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.reset();
            cell.set_symbol(symbol).set_style(style);
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        area.intersection(self.area()).positions().for_each(|at| self.put(at, " ", style));
    }

    /// Fills a cell of a field. A tile that is blank on the left is a dot, once, in its middle.
    pub(crate) fn tile(&mut self, at: Position, size: Size, Tile([left, right], style): Tile) {
        for Position { x, y } in Rect::from((Position::ORIGIN, size)).positions() {
            let symbol = match left {
                " " if (x, y) == (size.width / 2, size.height / 2) => right,
                "[" if size.width == 1 => "#",
                "[" | "(" if x + 1 == size.width => right,
                "[" | "(" if x > 0 => " ",
                _ => left,
            };
            self.put(Position::new(at.x + x, at.y + y), symbol, style);
        }
    }

    /// Draws a line round the inside of `area`.
    pub(crate) fn frame(&mut self, area: Rect, style: Style) {
        for at in area.positions() {
            let symbol = match (
                at.x == area.x,
                at.x + 1 == area.right(),
                at.y == area.y,
                at.y + 1 == area.bottom(),
            ) {
                (true, _, true, _) => "╭",
                (_, true, true, _) => "╮",
                (true, _, _, true) => "╰",
                (_, true, _, true) => "╯",
                (true, ..) | (_, true, ..) => "│",
                (.., true, _) | (.., true) => "─",
                _ => continue,
            };
            self.put(at, symbol, style);
        }
    }
}

/// A rectangle of `size` in the middle of `area`, cut down to fit.
pub(crate) fn centre(area: Rect, size: Size) -> Rect {
    let (width, height) = (size.width.min(area.width), size.height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
