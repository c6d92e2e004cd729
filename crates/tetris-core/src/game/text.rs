//! A game as a picture in text.

use core::fmt::{self, Write};

use super::Game;
use crate::{ColourLayer, Piece, RuleSource};

/// Prints the visible rows, and any above them that the piece reaches, top first: `#` is a locked
/// cell, `@` the piece, `+` its ghost if the rules show one, and `.` empty.
///
/// ```
/// use tetris_core::{Game, Mode, Preset, Queued, Setup};
///
/// let setup = Setup::new(Mode::Endless, 0).with_board("##......##".parse()?);
/// let game = Game::with_setup(Queued::new(Preset::Modern, "T")?, &setup)?;
/// let picture = game.to_string();
/// assert_eq!(picture.lines().count(), 21);
/// assert!(picture.starts_with("....@.....\n...@@@....\n"));
/// assert!(picture.ends_with("....+.....\n##.+++..##"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<R: RuleSource, C: ColourLayer> fmt::Display for Game<R, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ghost = self.ghost().filter(|_| self.shows_ghost());
        let top = self.piece.map_or(0, |piece| piece.y + piece.height);
        for y in (0..top.max(rule!(self.rules, spec.height))).rev() {
            let row = |piece: Option<Piece>| piece.map_or(0, |piece| piece.row(y));
            let layers = [(row(self.piece), '@'), (row(ghost), '+'), (self.board.row(y), '#')];
            for x in 0..self.board.width() {
                let uppermost = layers.iter().find(|(cells, _)| cells >> x & 1 != 0);
                f.write_char(uppermost.map_or('.', |&(_, symbol)| symbol))?;
            }
            if y > 0 {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
