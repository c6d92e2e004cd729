//! Boards as pictures: rows top first, on lines of their own or joined by `/`.
//!
//! ```
//! let board = tetris_formats::board::parse("█........./███.██████")?;
//! assert_eq!(tetris_formats::board::print(&board), "#........./###.######");
//! # Ok::<(), tetris_formats::Error>(())
//! ```

use tetris_core::Board;

use crate::{Error, fumen, text};

/// Reads a picture or a [`fumen`]. In a picture `.`, `_` and `0` are empty, and any other symbol is a cell.
///
/// # Errors
///
/// If the rows differ in length, or the size is not that of a board.
pub fn parse(picture: &str) -> Result<Board, Error> {
    if fumen::is_fumen(picture) {
        return fumen::parse(picture);
    }
    text::symbols(picture).collect::<String>().parse().map_err(Error::new)
}

/// The picture on one line. An empty board is one empty row.
pub fn print(board: &Board) -> String {
    match board.stack_height() {
        0 => ".".repeat(usize::from(board.width())),
        _ => board.to_string().replace('\n', "/"),
    }
}
