//! Writes the cells that changed, in few bytes.
//!
//! A sideways move changes short runs of two styles in turn, and a true colour costs some 18 bytes
//! to select. So unlike ratatui's back ends, this writes the cells style by style rather than in
//! screen order, and remembers the pen from one frame to the next.

use ratatui_core::layout::Position;

use crate::canvas::{Canvas, Cell, Glyph, width};
use crate::escapes::{self, CLEAR_SCREEN};
use crate::style::{Ink, Style};
use crate::theme::Theme;

/// The largest screen that is drawn. The game sits in the top left of a larger one.
const LARGEST: (u16, u16) = (1000, 500);

pub struct ScreenWriter {
    canvas: Canvas,
    /// What the terminal shows, row after row. Empty until it has been cleared.
    shown: Vec<Cell>,
    pen: Style,
    cursor: Option<Position>,
    bytes: String,
}

impl ScreenWriter {
    /// For a screen of this size, whatever is on it.
    pub fn new((columns, rows): (u16, u16)) -> Self {
        let canvas = Canvas::new(columns.min(LARGEST.0), rows.min(LARGEST.1));
        Self { canvas, shown: Vec::new(), pen: Style::PLAIN, cursor: None, bytes: String::new() }
    }

    /// A blank canvas for the next frame.
    pub fn begin(&mut self) -> &mut Canvas {
        self.canvas.clear();
        &mut self.canvas
    }

    /// The canvas with the last frame still on it.
    pub const fn amend(&mut self) -> &mut Canvas {
        &mut self.canvas
    }

    /// What turns the screen into that canvas.
    pub fn finish(&mut self, theme: &Theme) -> &str {
        self.bytes.clear();
        if self.shown.is_empty() {
            self.bytes += CLEAR_SCREEN;
            self.shown = vec![Cell::BLANK; self.canvas.area().area() as usize];
        }
        self.canvas.mend();
        let mut changes = self.take_changes();
        // The pen in hand goes first. Text goes before the fields, which leaves the pen on a field
        // for the next move.
        let (mut in_hand, mut style) = (Vec::with_capacity(changes.len()), Some(self.pen));
        while let Some(next) = style {
            escapes::select(&mut self.bytes, std::mem::replace(&mut self.pen, next), next, theme);
            in_hand.extend(changes.extract_if(.., |(_, cell)| cell.style() == next));
            self.write_rows(&in_hand, theme);
            in_hand.clear();
            style = changes.iter().map(|(_, cell)| cell.style()).min_by_key(|s| s.bg != Ink::OWN);
        }
        &self.bytes
    }

    /// Writes cells row by row, from the top or from the bottom, whichever is nearer the cursor.
    fn write_rows(&mut self, cells: &[(Position, Cell)], theme: &Theme) {
        let distance = |end: Option<&(Position, Cell)>| Some(end?.0.y.abs_diff(self.cursor?.y));
        let upwards = distance(cells.last()) < distance(cells.first());
        let mut rows = cells.chunk_by(|(a, _), (b, _)| a.y == b.y);
        while let Some(row) = if upwards { rows.next_back() } else { rows.next() } {
            row.iter().for_each(|&(at, cell)| self.write(at, cell, theme));
        }
    }

    /// The cells that differ from those shown, each with its place, and counts them as shown.
    fn take_changes(&mut self) -> Vec<(Position, Cell)> {
        let mut changes = Vec::with_capacity(32);
        let shown = self.shown.chunks_mut(self.canvas.area().width.max(1).into());
        for (y, (old, new)) in (0..).zip(shown.zip(self.canvas.rows())) {
            if Cell::differ(old, new) {
                let cells = (0..).zip(old.iter().zip(new));
                let changed = cells.filter(|(_, (old, new))| old != new && **new != Cell::COVERED);
                changes.extend(changed.map(|(x, (_, &cell))| (Position::new(x, y), cell)));
                old.copy_from_slice(new);
            }
        }
        changes
    }

    fn write(&mut self, at: Position, cell: Cell, theme: &Theme) {
        escapes::move_cursor(&mut self.bytes, self.cursor, at);
        let glyph = self.canvas.glyph(cell);
        match glyph {
            Glyph::Simple(symbol) if theme.is_unicode() => self.bytes.push(symbol),
            Glyph::Simple(symbol) => self.bytes.push(ascii_for(symbol)),
            Glyph::Other(symbols) if theme.is_unicode() => {
                // In case this terminal makes it narrower.
                escapes::erase(&mut self.bytes, width(symbols));
                self.bytes += symbols;
            }
            Glyph::Other(symbols) => self.bytes += &"?".repeat(width(symbols).into()),
        }
        // Terminals disagree on where the cursor is after other symbols, and at the edge.
        let is_known = matches!(glyph, Glyph::Simple(_)) && at.x + 1 < self.canvas.area().width;
        self.cursor = is_known.then_some(Position::new(at.x + 1, at.y));
    }
}

fn ascii_for(symbol: char) -> char {
    match symbol {
        _ if symbol.is_ascii() => symbol,
        '─' | '━' | '═' => '-',
        '│' | '┃' | '║' | '╎' => '|',
        '\u{2500}'..='\u{257F}' => '+',
        '▀' => '"',
        '▄' => 'o',
        '░' => ':',
        '\u{2580}'..='\u{259F}' | '\u{2800}'..='\u{28FF}' => '#',
        '‹' => '<',
        '›' | '▸' => '>',
        '×' => 'x',
        '▲' => '^',
        '▼' => 'v',
        '★' | '●' => '*',
        '○' | '…' => '.',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};
    use ratatui_core::layout::Rect;
    use tetris_app::settings::Palette;

    use super::*;
    use crate::theme::{Capabilities, Depth, Shade};

    const SIZE: (u16, u16) = (24, 12);

    /// A text, its column and row, and the number of its style.
    fn texts() -> impl Strategy<Value = Vec<(&'static str, u16, u16, usize)>> {
        let text = select(&["a", "██", " ·", "    ", "Счёт", "名前", "e\u{301}x", "a\x1bb"]);
        prop::collection::vec((text, 0..SIZE.0, 0..SIZE.1, 0..6usize), 0..40)
    }

    fn colour(shade: Shade) -> vt100::Color {
        match shade {
            Shade::Own => vt100::Color::Default,
            Shade::Indexed(index) => vt100::Color::Idx(index),
            Shade::Rgb([red, green, blue]) => vt100::Color::Rgb(red, green, blue),
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_terminal_shows_each_canvas_whatever_came_before(
            depth in select(&[Depth::None, Depth::Sixteen, Depth::Indexed, Depth::True]),
            frames in prop::collection::vec(texts(), 1..5),
        ) {
            let theme = Theme::new(Capabilities { depth, unicode: true }, Palette::Standard);
            let styles =
                [Style::PLAIN, Style::BOLD, theme.well, theme.empty.1, theme.good, theme.bad.reversed()];
            let mut terminal = vt100::Parser::new(SIZE.1.try_into()?, SIZE.0.try_into()?, 0);
            let mut writer = ScreenWriter::new(SIZE);
            for frame in frames {
                let canvas = writer.begin();
                for (text, x, y, style) in frame {
                    canvas.left(Rect::new(x, y, SIZE.0, 1), 0, text, styles[style]);
                }
                terminal.process(writer.finish(&theme).as_bytes());

                let screen = terminal.screen();
                let lines: Vec<_> = screen.rows(0, SIZE.0).map(|row| row.trim_end().to_owned()).collect();
                prop_assert_eq!(lines, writer.canvas.lines());
                for (y, row) in (0..).zip(writer.canvas.rows()) {
                    for (x, cell) in (0..).zip(row).filter(|(_, cell)| **cell != Cell::COVERED) {
                        let (shown, Style { fg, bg, bold, reversed }) = (screen.cell(y, x).unwrap(), cell.style());
                        prop_assert_eq!(
                            (shown.fgcolor(), shown.bgcolor(), shown.bold(), shown.inverse()),
                            (colour(theme.shade(fg)), colour(theme.shade(bg)), bold, reversed)
                        );
                    }
                }
            }
        }
    }
}
