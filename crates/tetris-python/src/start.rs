//! The position in which a game starts, from Python's values.

use std::ffi::CString;
use std::path::PathBuf;

use numpy::ndarray::ArrayView2;
use numpy::{AllowTypeChange, PyArrayLike2};
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tetris_core::{Board, BoardError, Garbage, Rules};
use tetris_formats::board;
use tetris_formats::replay::Header;
use tetris_formats::text::{self, Limit};

use crate::arguments::{invalid, read_file, within};
use crate::rules::require_garbage;

/// Gives `header` the board in a picture, a fumen, a file of either, or an array. Returns the
/// lines to clear, if it is a field file that says.
pub fn lay_board(header: &mut Header, source: &Bound<'_, PyAny>) -> PyResult<Option<u8>> {
    let reading = if let Ok(text) = source.cast::<PyString>() {
        board::read(text.to_str()?).map_err(invalid)?
    } else if let Ok(path) = source.extract::<PathBuf>() {
        read_file(&path, |file| board::read(&text::read(file, Limit::SMALL)?))?
    } else {
        let cells: PyArrayLike2<'_, f64, AllowTypeChange> = source.extract().map_err(|_| {
            PyTypeError::new_err("a board is a picture, a fumen, a Path or a 2-D array of numbers")
        })?;
        header.setup.board = Some(board_of(cells.as_array()).map_err(invalid)?);
        return Ok(None);
    };
    if !reading.left_out.is_empty() {
        let (py, list) = (source.py(), text::printable(&reading.left_out.join("; ")));
        let message = CString::new(format!("left out of the board: {list}"))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    (header.setup.board, header.colours) = (Some(reading.board), reading.colours);
    Ok(reading.lines)
}

fn board_of(cells: ArrayView2<'_, f64>) -> Result<Board, BoardError> {
    let (height, width) = cells.dim();
    let mut board = Board::new(
        width.try_into().map_err(|_| BoardError::Width(width))?,
        height.try_into().map_err(|_| BoardError::Height(height))?,
    )?;
    for (y, row) in (0..).zip(cells.outer_iter().rev()) {
        board
            .set_row(y, row.iter().rev().fold(0, |bits, &cell| bits << 1 | u16::from(cell != 0.0)));
    }
    Ok(board)
}

/// An attack of so many `rows`, open at column `hole`.
pub fn garbage(rules: &Rules, rows: i64, hole: i64) -> PyResult<Garbage> {
    require_garbage(rules)?;
    let last = rules.spec().width - 1;
    Ok(Garbage::new(within("rows", rows, 1..=u8::MAX)?, within("hole", hole, 0..=last)?))
}
