//! Bringing on pieces: from the randomizer, the caller, or the hold.

use super::Game;
use crate::dealer::Deal;
use crate::rules::LevelUp;
use crate::{
    Board, Chain, ColourLayer, Ending, Kind, Mode, Piece, RuleSource, Supply, Turn, backend,
};

/// Why a piece cannot be [dealt](Game::deal).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The game was not set up with [`Supply::Caller`].
    #[error("this game's pieces are not dealt by the caller")]
    NotTheCallers,
    /// The previews are full, or the game is over.
    #[error("the game has no room for another piece now")]
    NotWanted,
    /// The kind is from other rules.
    #[error("these rules have no such piece")]
    UnknownPiece,
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Where pieces come from, once any that were [`Queued`](crate::Queued) have been dealt.
    #[inline]
    pub fn supply(&self) -> Supply {
        self.extra.get().map_or(Supply::Randomizer, |extra| extra.supply)
    }

    /// The coming pieces that are settled, next first: the previews, and then any that are still
    /// [`Queued`](crate::Queued).
    pub fn coming(&self) -> impl Iterator<Item = Kind> {
        self.queue.iter().map(|deal| deal.kind()).chain(self.dealer.still_queued(&self.rules))
    }

    /// Whether the caller deals the pieces, and there is room for one.
    pub fn wants_piece(&self) -> bool {
        let has_room = self.queue.len() < rule!(self.rules, spec.previews).into();
        self.supply() == Supply::Caller && !self.is_over() && (has_room || self.is_starved())
    }

    /// Adds a piece to the previews. A game that has run out waits with no piece in play, and takes
    /// this one at once.
    ///
    /// ```
    /// use tetris_core::{Game, Mode, Preset, Setup, Supply};
    ///
    /// let setup = Setup::new(Mode::Endless, 0).with_supply(Supply::Caller);
    /// let mut game = Game::with_setup(Preset::Modern, &setup)?;
    /// let mut own = Preset::Modern.rules().kinds().cycle();
    /// for _ in 0..3 {
    ///     while game.wants_piece() {
    ///         game.deal(own.next().unwrap())?;
    ///     }
    ///     game.hard_drop();
    /// }
    /// assert_eq!(game.piece().map(|piece| piece.kind()), game.rules().kind_named('S'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless it [wants one](Self::wants_piece), and `kind` is from its rules.
    pub fn deal(&mut self, kind: Kind) -> Result<(), DealError> {
        self.check_deal(kind)?;
        let deal = self.dealer.dress(&self.rules, kind.0);
        if self.is_starved() {
            self.set_starved(false);
            self.spawn(Some(deal), None);
        } else {
            // There is room, or it would not be wanted.
            let _ = self.queue.push(deal);
        }
        Ok(())
    }

    /// Draws all that has not been seen from another seed, so that a search cannot know the future.
    /// The previews stay, as does which pieces are left in the bag.
    pub fn reseed(&mut self, seed: u64) {
        self.dealer.reseed(seed);
        if let Some(extra) = self.extra.get_mut() {
            extra.holes.reseed(seed);
        }
    }

    /// The piece that [`hold`](Self::hold) would bring, where it would start. `None` if hold cannot
    /// be used, or if that piece could not start or has not been shown.
    pub fn piece_after_hold(&self) -> Option<Piece> {
        let is_shown = self.held.is_some() || !self.queue.is_empty();
        self.start_after_hold().filter(|_| is_shown)
    }

    #[inline]
    pub(super) fn start_after_hold(&self) -> Option<Piece> {
        if !self.can_hold() {
            return None;
        }
        let shown = self.held.or(self.queue.first().copied());
        let start =
            shown.unwrap_or_else(|| self.dealer.clone().deal(&self.rules)).piece(&self.rules);
        start_row(&self.rules, &self.board, self.chain, &start).map(|y| start.at(start.x, y))
    }

    pub(super) fn check_deal(&self, kind: Kind) -> Result<(), DealError> {
        if self.supply() != Supply::Caller {
            Err(DealError::NotTheCallers)
        } else if kind.0 >= rule!(self.rules, index.kinds) {
            Err(DealError::UnknownPiece)
        } else if !self.wants_piece() {
            Err(DealError::NotWanted)
        } else {
            Ok(())
        }
    }

    /// Whether another piece can be had at once.
    #[inline]
    pub(super) fn has_next(&self) -> bool {
        self.supply() == Supply::Randomizer || self.coming().next().is_some()
    }

    /// Whether it waits for the caller to deal its piece.
    #[inline]
    pub(crate) fn is_starved(&self) -> bool {
        self.extra.get().is_some_and(|extra| extra.is_starved)
    }

    pub(super) fn set_starved(&mut self, is_starved: bool) {
        if let Some(extra) = self.extra.get_mut() {
            extra.is_starved = is_starved;
        }
    }

    /// Deals the previews, and brings on the first piece.
    #[inline]
    pub(crate) fn begin(&mut self) {
        for _ in 0..rule!(self.rules, spec.previews) {
            if self.supply() != Supply::Randomizer && self.dealer.is_past_queue(&self.rules) {
                break;
            }
            // The rules' check keeps the previews within the queue's capacity.
            let _ = self.queue.push(self.dealer.deal(&self.rules));
        }
        self.spawn(None, None);
    }

    /// Brings on the piece that follows a lock, as [`spawn`](Self::spawn) does.
    #[inline]
    pub(crate) fn spawn_after_lock(&mut self, turn: Option<Turn>) {
        if let LevelUp::Sections { last } = rule!(self.rules, spec.levels.up)
            && self.mode != Mode::Zen
            && !self.is_over()
            && !self.is_starved()
        {
            let next = self.level.saturating_add(1);
            if !next.is_multiple_of(Mode::SECTION) && next < last {
                self.level = next;
            }
        }
        self.spawn(None, turn);
    }

    /// Starts `given`, or else the next piece, unless the game is over. It starts after `turn` if
    /// that fits with no kick.
    #[inline]
    pub(super) fn spawn(&mut self, given: Option<Deal>, turn: Option<Turn>) {
        if self.is_over() {
            return;
        }
        let Some(deal) = given.or_else(|| self.take_next()) else { return };
        self.deal = deal;
        self.last_kick = None;
        self.landed = false;
        self.piece = Some(deal.piece(&self.rules));
        if turn.is_some_and(|turn| self.start_turned(turn)) {
            return;
        }
        let Some(start) = &mut self.piece else { return };
        match start_row(&self.rules, &self.board, self.chain, start) {
            Some(y) => start.y = y,
            // In zen this empties the field, on which the rules' check has made sure that it fits.
            None => self.top_out(),
        }
    }

    #[inline(always)]
    fn take_next(&mut self) -> Option<Deal> {
        if self.supply() != Supply::Randomizer && self.dealer.is_past_queue(&self.rules) {
            return self.take_what_is_left();
        }
        let mut deal = self.dealer.deal(&self.rules);
        for queued in self.queue.iter_mut().rev() {
            core::mem::swap(queued, &mut deal);
        }
        Some(deal)
    }

    /// With nothing left, the game waits or ends.
    #[cold]
    fn take_what_is_left(&mut self) -> Option<Deal> {
        if !self.queue.is_empty() {
            return Some(self.queue.remove(0));
        }
        if self.supply() == Supply::Caller {
            self.set_starved(true);
            return None;
        }
        if self.held.is_none() {
            self.end(Ending::OutOfPieces);
        }
        self.held.take()
    }

    #[cold]
    fn start_turned(&mut self, turn: Turn) -> bool {
        let turned =
            self.piece.and_then(|start| start.turned_in_place(&self.rules, &self.board, turn));
        self.piece = turned.or(self.piece);
        turned.is_some()
    }
}

/// The lowest row on which the rules let `start` begin.
#[inline(always)]
fn start_row(rules: &impl RuleSource, board: &Board, chain: Chain, start: &Piece) -> Option<u8> {
    let follows_clear = rule!(rules, spec.start.lift_after_clear) && chain.streak() > 0;
    let most = if follows_clear { board.height() } else { rule!(rules, spec.start.lift) };
    backend::first(most, |lift| {
        let y = start.y.saturating_add(lift);
        board.fits_at(start, start.x, y).then_some(y)
    })
}
