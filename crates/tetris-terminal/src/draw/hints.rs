//! Key help.

use ratatui_core::layout::{Alignment, Rect};
use tetris_app::view::Hint;

use crate::Canvas;
use crate::canvas::width;
use crate::style::Style;
use crate::theme::Theme;

const GAP: &str = "  ";

/// The columns that hints take in a row.
pub fn length<'a>(hints: impl IntoIterator<Item = &'a Hint>) -> u16 {
    let each = hints.into_iter().map(|hint| width(&hint.keys) + 1 + width(hint.label) + width(GAP));
    each.sum::<u16>().saturating_sub(width(GAP))
}

/// As many hints as fit in so many `columns`, and the rest.
pub fn split(hints: &[Hint], columns: u16) -> (&[Hint], &[Hint]) {
    hints
        .split_at((0..=hints.len()).rfind(|&count| length(&hints[..count]) <= columns).unwrap_or(0))
}

/// One hint to a line: what it does on the left, and its keys on the right.
pub fn column(hints: &[Hint], area: Rect, theme: &Theme, canvas: &mut Canvas) {
    for (row, hint) in (0..).zip(hints) {
        let label = Rect { width: area.width.saturating_sub(width(&hint.keys) + 1), ..area };
        canvas.left(label, row, hint.label, theme.faint);
        canvas.right(area, row, &hint.keys, Style::BOLD);
    }
}

/// Hints along the rows of `area`. Each row starts with its own, and `more` go wherever there is
/// room.
pub fn rows<'a>(
    own: &[(&'a [Hint], Alignment)],
    more: impl IntoIterator<Item = &'a Hint>,
    area: Rect,
    theme: &Theme,
    canvas: &mut Canvas,
) {
    let row = |index: usize| {
        own.get(index).map_or((Vec::new(), Alignment::Center), |&(hints, side)| {
            (hints.iter().collect(), side)
        })
    };
    let mut rows: Vec<(Vec<&Hint>, _)> = (0..area.height.into()).map(row).collect();
    for hint in more {
        let fits = |hints: &[&Hint]| {
            hints.is_empty() || length(hints.iter().copied().chain([hint])) <= area.width
        };
        match rows.iter_mut().find(|(hints, _)| fits(hints)) {
            Some((hints, _)) => hints.push(hint),
            None => canvas.note_clipped(hint.label),
        }
    }
    for (y, (hints, side)) in (area.y..).zip(rows) {
        let spare = area.width.saturating_sub(length(hints.iter().copied()));
        let indent = match side {
            Alignment::Left => 0,
            Alignment::Center => spare / 2,
            Alignment::Right => spare,
        };
        let mut rest = Rect::new(area.x + indent, y, area.width - indent, 1);
        for (index, hint) in hints.iter().enumerate() {
            rest = canvas.left(rest, 0, if index == 0 { "" } else { GAP }, Style::PLAIN);
            rest = canvas.left(rest, 0, &hint.keys, Style::BOLD);
            rest = canvas.left(rest, 0, " ", theme.faint);
            rest = canvas.left(rest, 0, hint.label, theme.faint);
        }
    }
}
