//! Moves the falling pieces on the last frame, without drawing another.
//!
//! After a sleep the processor's caches are cold, and the time to answer a key goes with how much
//! code and data are touched. A whole frame always follows, so nothing depends on this being complete.

use ratatui_core::layout::{Rect, Size};
use tetris_app::view::Side;
use tetris_core::Piece;
use tetris_formats::replay::MatchGame;

use super::field::Grid;
use crate::Canvas;
use crate::theme::{Look, Theme};

/// A falling piece and its ghost, where a frame has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    seat: usize,
    grid: Grid,
    /// How many pieces had locked. After another, more has changed than this.
    locked: u32,
    piece: Option<Piece>,
    ghost: Option<Piece>,
}

impl Falling {
    /// `None` if words or a hint may lie over the field.
    pub(super) fn of(side: &Side, area: Rect, cell: Size) -> Option<Self> {
        (side.call_outs.is_none() && side.advice.is_none() && !side.is_out).then(|| Self {
            seat: side.seat,
            grid: Grid { area, cell },
            locked: side.game.pieces(),
            piece: side.game.piece(),
            ghost: side.ghost,
        })
    }

    /// Draws them where they are in `games`.
    pub fn follow(&mut self, games: &[MatchGame], theme: &Theme, canvas: &mut Canvas) {
        let game = games.get(self.seat).filter(|game| game.pieces() == self.locked);
        let Some(game) = game else { return };
        for (x, y) in [self.piece, self.ghost].iter().flatten().flat_map(|piece| piece.cells()) {
            let tile = if y < game.rules().spec().height { theme.empty } else { theme.hidden };
            self.grid.put((x, y), tile, canvas);
        }
        (self.piece, self.ghost) = (game.piece(), self.ghost.and_then(|_| game.ghost()));
        self.grid.put_piece(self.ghost, Look::Ghost, theme, canvas);
        self.grid.put_piece(self.piece, Look::Bright, theme, canvas);
    }
}
