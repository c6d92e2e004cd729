//! The state hash. Stored replays depend on every bit of it: see docs/formats.md.

use super::Game;
use crate::fnv::Fnv;
use crate::{ColourLayer, RuleSource};

/// Stands for a piece that is not there.
const NONE: u8 = 0xFF;

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// A fingerprint of the game that is the same on every machine and in every version.
    ///
    /// It is 32-bit FNV-1a over these bytes, with numbers in little-endian order:
    ///
    /// | bytes | value |
    /// |---|---|
    /// | 1 | the height of the stack |
    /// | 2 each | its rows from the bottom, as [`Board::row`](crate::Board::row) gives them |
    /// | 4 | the piece's kind, rotation (0 to 3, clockwise from up), x and y; or four 255s |
    /// | 1 | the kind in the hold, or 255 |
    /// | 1 each | the kinds in the previews |
    /// | 4 + 4 | the score and the lines |
    pub fn state_hash(&self) -> u32 {
        let mut hasher = Fnv::START;
        hasher.byte(self.board.stack_height());
        for y in 0..self.board.stack_height() {
            let [low, high] = self.board.row(y).to_le_bytes();
            hasher.byte(low);
            hasher.byte(high);
        }
        hasher.word(match &self.piece {
            Some(piece) => [piece.kind.0, piece.rotation as u8, piece.x, piece.y],
            None => [NONE; 4],
        });
        hasher.byte(self.held.map_or(NONE, |deal| deal.kind().0));
        for deal in &self.queue {
            hasher.byte(deal.kind().0);
        }
        hasher.word(self.score.to_le_bytes());
        hasher.word(self.lines.to_le_bytes());
        hasher.0
    }
}
