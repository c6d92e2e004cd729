//! Draws cells: a field with its effects, and the pieces in the hold and the queue.

use std::time::Duration;

use ratatui_core::layout::{Position, Rect, Size};
use tetris_app::view::Side;
use tetris_core::{Colour, Piece};

use crate::Canvas;
use crate::canvas::centre;
use crate::theme::{Look, Theme, Tile};

/// How long each picture of an effect stays.
pub const FRAME: Duration = Duration::from_millis(50);
/// The frames for which a piece that has locked is lit, and in which cleared rows sweep away.
const FLASH_FRAMES: u32 = 2;
pub const SWEEP_FRAMES: u32 = 5;

pub fn field(
    side: &Side,
    area: Rect,
    cell: Size,
    effects: bool,
    theme: &Theme,
    canvas: &mut Canvas,
) {
    let (game, rows) = (side.game, (area.height / cell.height) as u8);
    let (width, visible) = (game.board().width(), game.rules().spec().height);
    let mut put = |(x, y): (u8, u8), tile| {
        if y < rows {
            let at = Position::new(
                area.x + u16::from(x) * cell.width,
                area.bottom() - u16::from(y + 1) * cell.height,
            );
            canvas.tile(at, cell, tile);
        }
    };
    for (x, y) in (0..rows).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let tile = match game.colour_at(x, y) {
            Some(colour) => theme.tile(colour, Look::chequered((x + y).into())),
            None if y < visible => theme.empty,
            None => Tile([" "; 2], theme.empty.1),
        };
        put((x, y), tile);
    }
    // The game has gone on under the effects, so only the latest lock is still where it was.
    if let Some(effect) = side.effects.last().filter(|_| effects) {
        let (lock, frame) = (effect.lock, (effect.age.as_millis() / FRAME.as_millis()) as u32);
        if frame < FLASH_FRAMES && lock.lines() == 0 {
            let cells = lock.piece().cells().map(|(x, y)| (x, y.saturating_add(lock.risen())));
            let flash = theme.tile(lock.piece().colour(), Look::Flash);
            cells.filter(|&(x, y)| game.board().is_filled(x, y)).for_each(|at| put(at, flash));
        }
        let gone =
            (u32::from(width.div_ceil(2)) * frame.min(SWEEP_FRAMES)).div_ceil(SWEEP_FRAMES) as u8;
        for y in lock.cleared_rows() {
            (gone..width.saturating_sub(gone)).for_each(|x| put((x, y), theme.clearing));
        }
    }
    for (piece, look) in
        [(side.ghost, Look::Ghost), (side.advice, Look::Advice), (game.piece(), Look::Bright)]
    {
        piece.iter().for_each(|piece| {
            piece.cells().for_each(|at| put(at, theme.tile(piece.colour(), look)))
        });
    }
}

/// Draws a piece in the middle of `area`; in grey if it cannot be used.
pub fn piece(
    piece: &Piece,
    usable: bool,
    area: Rect,
    cell: Size,
    theme: &Theme,
    canvas: &mut Canvas,
) {
    let size =
        Size::new(u16::from(piece.width()) * cell.width, u16::from(piece.height()) * cell.height);
    let tile = theme.tile(if usable { piece.colour() } else { Colour::GARBAGE }, Look::Bright);
    let corner = centre(area, size);
    for (column, row) in piece.shape().cells() {
        canvas.tile(
            Position::new(
                corner.x + u16::from(column) * cell.width,
                corner.y + u16::from(row) * cell.height,
            ),
            cell,
            tile,
        );
    }
}

/// Draws the walls and the floor round the inside of `area`. Beside hidden rows they are broken.
pub fn walls(area: Rect, visible_rows: u16, theme: &Theme, canvas: &mut Canvas) {
    let floor = area.bottom() - 1;
    for y in area.y..floor {
        for x in [area.x, area.right() - 1] {
            canvas.put(
                Position::new(x, y),
                if y + visible_rows < floor { "╎" } else { "│" },
                theme.frame,
            );
        }
    }
    canvas.left(
        area,
        area.height - 1,
        &format!("╰{}╯", "─".repeat(usize::from(area.width - 2))),
        theme.frame,
    );
}
