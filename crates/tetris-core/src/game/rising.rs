//! Rows that rise from below: attacks, the rest of a dig, and those of survival.

use super::Game;
use crate::{ColourLayer, Garbage, Mode, RuleSource};

/// What rose on one lock.
#[derive(Default)]
pub(super) struct Risen {
    pub(super) rows: u8,
    /// A cell was pushed off the board.
    pub(super) overflowed: bool,
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Adds an attack to the garbage that waits. It rises when a piece locks without a clear,
    /// unless clears have cancelled it by then. Rules without garbage ignore it.
    pub fn receive_garbage(&mut self, garbage: Garbage) {
        if rule!(self.rules, index.has_garbage) && !self.is_over() {
            let hole = garbage.hole.min(self.board.width() - 1);
            self.waiting.push(Garbage::new(garbage.rows, hole));
        }
    }

    /// The attacks that are waiting to rise, the oldest first.
    pub fn garbage(&self) -> impl ExactSizeIterator<Item = Garbage> {
        self.waiting.attacks().iter().copied()
    }

    /// The rows of garbage that are waiting to rise.
    pub fn garbage_waiting(&self) -> u16 {
        self.waiting.rows()
    }

    /// Spends an attack on the garbage that waits, and returns what is left of it.
    pub(super) fn cancel_garbage(&mut self, mut attack: u8) -> u8 {
        while attack > 0 && self.waiting.take_row().is_some() {
            attack -= 1;
        }
        attack
    }

    /// Raises what rises on a lock that clears nothing. The newest `on_its_way` rows of garbage
    /// cannot rise yet.
    #[inline]
    pub(super) fn raise_after_lock(&mut self, on_its_way: u16) -> Risen {
        let mut risen = Risen::default();
        if rule!(self.rules, index.has_garbage) && !self.waiting.attacks().is_empty() {
            let ready = self.waiting.rows().saturating_sub(on_its_way);
            for _ in 0..ready.min(rule!(self.rules, index.most_rows_at_once)) {
                let hole = self.waiting.take_row().unwrap_or(0);
                self.raise(hole, &mut risen);
            }
        }
        while self.rows_buried() > 0 && self.garbage_rows < Mode::DIG_ROWS {
            self.raise_messy(&mut risen);
        }
        risen
    }

    /// Raises a row between locks, and the piece with it if it is in the way. Returns whether it was.
    pub(crate) fn raise_under_piece(&mut self) -> bool {
        let mut risen = Risen::default();
        self.raise_messy(&mut risen);
        let lifted = self.piece.filter(|piece| !self.board.fits(piece));
        match lifted {
            Some(piece) => self.piece = Some(piece.at(piece.x, piece.y + 1)),
            None => self.last_kick = None,
        }
        if risen.overflowed || self.piece.is_some_and(|piece| !self.board.fits(&piece)) {
            self.top_out();
        }
        lifted.is_some()
    }

    /// How many rows the mode itself has raised, those that a dig starts with included.
    pub(crate) fn rows_raised(&self) -> u16 {
        self.extra.get().map_or(0, |extra| extra.rows_raised)
    }

    /// The rows of a dig that are still under the floor.
    #[inline]
    pub(super) fn rows_buried(&self) -> u16 {
        let dig = self.extra.get().filter(|_| self.mode == Mode::Dig);
        dig.map_or(0, |extra| extra.goal.saturating_sub(extra.rows_raised))
    }

    #[cold]
    fn raise_messy(&mut self, risen: &mut Risen) {
        let Some(extra) = self.extra.get_mut() else { return };
        extra.rows_raised = extra.rows_raised.saturating_add(1);
        let hole = extra.holes.next(self.board.width());
        self.raise(hole, risen);
    }

    fn raise(&mut self, hole: u8, risen: &mut Risen) {
        risen.overflowed |= !self.board.raise(hole);
        risen.rows = risen.rows.saturating_add(1);
        self.colours.raise(self.board.height());
        self.garbage_rows = (self.garbage_rows + 1).min(self.board.height());
    }
}
