//! Piece files: shapes drawn as pictures, with blank lines between them.
//!
//! ```
//! use tetris_formats::pieces;
//!
//! let set = pieces::parse(" 1\n111\n\n11\n11\n")?;
//! assert_eq!(pieces::print(&set), ".#.\n###\n\n##\n##\n");
//! # Ok::<(), tetris_formats::Error>(())
//! ```

use tetris_core::Shape;
use tetris_core::rules::PieceSet;

use crate::{Error, text};

const MAX_SHAPES: usize = 32;

/// Reads a piece file. Any kind of space, `.`, `_` and `0` are empty, and any other symbol is a
/// cell. Short rows are padded and empty margins cropped.
///
/// # Errors
///
/// If a shape is larger than 5x5 or has no cell, if there are none or more than 32, or if where a
/// cell is depends on the width of a tab.
pub fn parse(text: &str) -> Result<PieceSet, Error> {
    let lines: Vec<(usize, String)> =
        (1..).zip(text.lines().map(|line| text::symbols(line).collect())).collect();
    let mut shapes = Vec::new();
    for rows in lines.split(|(_, row)| row.trim().is_empty()).filter(|rows| !rows.is_empty()) {
        if shapes.len() == MAX_SHAPES {
            let cause =
                format!("this is shape {}; the limit is {MAX_SHAPES} shapes", MAX_SHAPES + 1);
            return Err(Error::new(cause).on_line(rows[0].0));
        }
        shapes.push(shape(rows)?);
    }
    PieceSet::from_shapes(&shapes).map_err(|_| {
        Error::new("there are no shapes; draw at least one, in `#` and `.` for instance").on_line(1)
    })
}

/// Each shape cropped, in `#` and `.`, with blank lines between.
pub fn print(pieces: &PieceSet) -> String {
    let pictures: Vec<_> =
        pieces.iter().map(|piece| format!("{}\n", piece.shape.cropped())).collect();
    pictures.join("\n")
}

/// One shape from its numbered rows, of which there is at least one.
fn shape(rows: &[(usize, String)]) -> Result<Shape, Error> {
    // Indentation that every row shares moves them all alike, even if it has tabs.
    let (first_line, first_row) = &rows[0];
    let shared = |&(at, symbol): &(usize, char)| {
        symbol.is_whitespace() && rows.iter().all(|(_, row)| row[at..].starts_with(symbol))
    };
    let indent = first_row.char_indices().find(|at| !shared(at)).map_or(0, |(at, _)| at);

    let mut cells = Vec::new();
    for (line, row) in rows {
        let mut tab = false;
        for (column, symbol) in row[indent..].chars().enumerate() {
            tab |= symbol == '\t';
            if Shape::is_cell(symbol) {
                if tab {
                    let cause = "the width of this tab would be a guess; use spaces or dots";
                    return Err(Error::new(cause).on_line(*line));
                }
                cells.push((column, *line));
            }
        }
    }

    let (Some(left), Some(&(_, top))) = (cells.iter().map(|cell| cell.0).min(), cells.first())
    else {
        return Err(Error::new("this shape has no cells; draw them with `#`").on_line(*first_line));
    };
    let narrow = |distance| u8::try_from(distance).unwrap_or(u8::MAX);
    cells.iter().try_fold(Shape::EMPTY, |shape, &(column, line)| {
        shape.with_cell(narrow(column - left), narrow(line - top)).map_err(|_| {
            let width = cells.iter().map(|cell| cell.0 - left + 1).max().unwrap_or(0);
            let height = cells.iter().map(|cell| cell.1 - top + 1).max().unwrap_or(0);
            let cause = format!(
                "this shape is {width} wide and {height} high, but the limit is 5x5; \
                 a blank line separates shapes"
            );
            Error::new(cause).on_line(top)
        })
    })
}
