//! Putting a piece straight where it is to lock.

use super::Game;
use crate::rules::Tables;
use crate::spin::FULL_SPIN_KICK;
use crate::{ColourLayer, DropOutcome, Piece, RuleSource, Spin};

/// One way to play a turn: where the piece locks, as what kind of spin, and whether hold is used
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The piece where it locks. With `hold`, it is the one that holding brings.
    pub piece: Piece,
    /// The kind of spin that it makes there.
    pub spin: Spin,
    /// Whether the piece in play goes into the hold first.
    pub hold: bool,
}

impl Choice {
    /// Puts the three together.
    pub const fn new(piece: Piece, spin: Spin, hold: bool) -> Self {
        Self { piece, spin, hold }
    }
}

/// Why a [`Choice`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The game is over, or is between two pieces.
    #[error("there is no piece in play")]
    NoPiece,
    /// Hold is used up or not in the rules, or would bring no piece that can start.
    #[error("hold cannot be used now")]
    CannotHold,
    /// The choice is for another piece than the one with this letter.
    #[error("the piece to place is {0}")]
    WrongPiece(char),
    /// It is outside the board, or on a locked cell.
    #[error("the piece does not fit there")]
    Blocked,
    /// There is nothing under it.
    #[error("the piece would not rest there, but fall")]
    InTheAir,
    /// The rules have no spins, or no turn brings the piece there as one of that kind.
    #[error("no turn makes that kind of spin there")]
    NoSuchSpin,
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Locks the piece as `choice` says, and brings on the next.
    ///
    /// All is as if it had been moved there, but that it earns no points for dropping. Whether it
    /// could have been moved there is not checked: `tetris-bot` lists the choices that can.
    ///
    /// ```
    /// use tetris_core::{Choice, Game, PlaceError, Preset, Queued, Spin};
    ///
    /// let mut game = Game::new(Queued::new(Preset::Modern, "OI")?, 0);
    /// let i = game.piece_after_hold().unwrap();
    /// assert_eq!(game.place(Choice::new(i.at(0, 1), Spin::None, true)), Err(PlaceError::InTheAir));
    /// game.place(Choice::new(i.at(0, 0), Spin::None, true))?;
    /// assert_eq!(game.board().to_string(), "####......");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is another piece, cannot rest there, or cannot be that kind of spin. Nothing changes.
    pub fn place(&mut self, choice: Choice) -> Result<DropOutcome, PlaceError> {
        self.put(choice)?;
        Ok(self.lock_and_spawn(false))
    }

    /// Takes the piece to where `choice` locks it.
    #[inline]
    pub(crate) fn put(&mut self, choice: Choice) -> Result<(), PlaceError> {
        let piece = self.chosen_piece(choice)?;
        if choice.hold {
            self.hold();
        }
        self.piece = Some(piece);
        self.last_kick = match choice.spin {
            Spin::None => None,
            Spin::Mini => Some(0),
            Spin::Full => Some(FULL_SPIN_KICK),
        };
        if let Some(extra) = self.extra.get_mut() {
            extra.soft_frames = 0;
        }
        Ok(())
    }

    /// The piece of `choice`, in the colour that it was dealt in, if it can be played.
    #[inline]
    pub(super) fn chosen_piece(&self, choice: Choice) -> Result<Piece, PlaceError> {
        let mut dealt = self.piece.ok_or(PlaceError::NoPiece)?;
        if choice.hold {
            dealt = self.start_after_hold().ok_or(PlaceError::CannotHold)?;
        }
        let piece = Piece { colour: dealt.colour, ..choice.piece };
        if piece.kind != dealt.kind
            || piece.rows != Tables(&self.rules).piece(dealt.kind, piece.rotation).rows
        {
            Err(PlaceError::WrongPiece(self.rules().name_of(dealt.kind).unwrap_or('?')))
        } else if !self.board.fits(&piece) {
            Err(PlaceError::Blocked)
        } else if !self.board.supports(&piece) {
            Err(PlaceError::InTheAir)
        } else if choice.spin != Spin::None && !self.can_spin(&piece, choice.spin) {
            Err(PlaceError::NoSuchSpin)
        } else {
            Ok(piece)
        }
    }

    fn can_spin(&self, piece: &Piece, spin: Spin) -> bool {
        rule!(self.rules, spec.scoring.t_spins)
            && piece.arrivals(&self.rules, &self.board).any(|(turn, kick)| {
                Spin::after_turn(piece, self.counted_kick(turn, kick), &self.board) == spin
            })
    }
}
