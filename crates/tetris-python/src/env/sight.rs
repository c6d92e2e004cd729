//! What is observed of a game. Most steps only move the piece, so the rest is kept from step to step.

use tetris_core::{Event, Mode, Piece};

use super::play::Untimed;
use crate::cells::{Picture, Stamps};

/// The entries of the observation's `state`.
pub const STATE: [&str; 9] =
    ["x", "y", "rotation", "until_fall", "can_hold", "combo", "back_to_back", "garbage", "level"];

#[derive(Clone)]
pub struct Sight {
    pub picture: Picture,
    /// The piece in play, the one held, and as many previews as any rules have.
    pieces: [u8; 8],
    /// The last entries of [`STATE`].
    state: [i16; 5],
    /// Whether `picture` shows the game, and whether the rest does.
    is_drawn: bool,
    is_current: bool,
}

impl Sight {
    pub fn new(game: &Untimed, rows: u8) -> Self {
        let picture = Picture::new(game.board(), rows);
        Self { picture, pieces: [0; _], state: [0; _], is_drawn: true, is_current: false }
    }

    /// For when the game is another.
    pub const fn forget(&mut self) {
        (self.is_drawn, self.is_current) = (false, false);
    }

    /// Takes note of an event that is more than a move of the piece.
    pub fn note(&mut self, event: &Event, stamps: &Stamps) {
        self.is_current = false;
        match event.lock() {
            Some(lock) if lock.lines() == 0 && lock.risen() == 0 => {
                stamps.stamp(&lock.piece(), 1, self.picture.cells_mut());
            }
            _ => self.is_drawn &= matches!(event, Event::Held),
        }
    }

    /// Catches up with `game`.
    #[inline(always)]
    pub fn update(&mut self, game: &Untimed) {
        if !self.is_current {
            self.look_at(game);
        }
    }

    #[inline(never)]
    fn look_at(&mut self, game: &Untimed) {
        // No event tells that zen has emptied the field, nor that a piece has come after a delay.
        if !self.is_drawn || game.mode() == Mode::Zen {
            self.picture.draw(game.board());
        }
        (self.is_drawn, self.is_current) = (true, game.piece().is_some());

        let number = |piece: Piece| piece.kind().index() as u8 + 1;
        self.pieces = [0; _];
        self.pieces[0] = game.piece().map_or(0, number);
        self.pieces[1] = game.held().map_or(0, number);
        for (preview, piece) in self.pieces[2..].iter_mut().zip(game.previews()) {
            *preview = number(piece);
        }
        self.state = [
            game.can_hold().into(),
            game.streak().into(),
            game.is_back_to_back().into(),
            game.garbage_waiting() as i16,
            game.level().min(i16::MAX as u16) as i16,
        ];
    }

    /// Writes as many of the pieces as there is room for.
    #[inline(always)]
    pub fn write_pieces(&self, pieces: &mut [u8]) {
        match pieces.len() {
            // Two stores that may overlap take a fraction of the time of a call to `memcpy`.
            shown @ 4..=8 => {
                pieces[..4].copy_from_slice(&self.pieces[..4]);
                pieces[shown - 4..][..4].copy_from_slice(&self.pieces[shown - 4..][..4]);
            }
            shown => pieces.copy_from_slice(&self.pieces[..shown]),
        }
    }

    /// Writes the entries of [`STATE`], with `piece` in play.
    #[inline(always)]
    pub fn write_state(
        &self,
        piece: Option<&Piece>,
        until_fall: u8,
        state: &mut [i16; STATE.len()],
    ) {
        state[4..].copy_from_slice(&self.state);
        state[..4].copy_from_slice(&[0, 0, 0, until_fall.into()]);
        if let Some(piece) = piece {
            (state[0], state[1]) = (piece.x().into(), piece.y().into());
            state[2] = piece.rotation() as i16;
        }
    }
}
