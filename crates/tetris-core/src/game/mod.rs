//! The untimed game: its state, and what can be read from it.

mod dealing;
mod hash;
mod inputs;
mod lock;
mod moves;
mod place;
mod rising;
mod save;
mod setup;
mod text;

use heapless::Vec;

pub use dealing::DealError;
pub use inputs::InputError;
pub(crate) use moves::Step;
pub use place::{Choice, PlaceError};
pub use setup::{Setup, SetupError};

use crate::dealer::{Deal, Dealer};
use crate::extended::Extended;
use crate::garbage::{Holes, Waiting};
use crate::rules::MAX_PREVIEWS;
use crate::{
    Board, Chain, Colour, ColourLayer, Colours, Ending, Mode, NoColours, Piece, Preset, RuleSource,
    Rules, Supply,
};

/// A game with no clock: the piece moves only when it is told to.
///
/// `R` is how it holds its rules (see [`RuleSource`]), and `C` whether it remembers the colours of
/// locked cells (see [`with_colours`](Self::with_colours)).
///
/// ```
/// use tetris_core::{DropOutcome, Game, Preset};
///
/// let mut game = Game::new(Preset::Modern, 1);
/// while game.step_down() == DropOutcome::Fell {}
/// assert_eq!(game.piece(), game.ghost());
/// assert!(matches!(game.step_down(), DropOutcome::Locked(_)));
/// assert_eq!(game.pieces(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// In this order the small, busy fields come first, within an AVR's 63-byte addressing reach.
#[repr(C)]
pub struct Game<R = Preset, C = NoColours> {
    rules: R,
    mode: Mode,
    ending: Option<Ending>,
    piece: Option<Piece>,
    /// How `piece` was dealt, which is how it comes back out of the hold.
    deal: Deal,
    /// The kick that the piece took, if the last thing it did was to turn.
    last_kick: Option<u8>,
    /// The last step down was blocked, so the next blocked one locks.
    landed: bool,
    held: Option<Deal>,
    hold_used: bool,
    chain: Chain,
    /// How many of the lowest rows are garbage.
    garbage_rows: u8,
    level: u16,
    /// The lines or pieces left until the level rises.
    until_level: u16,
    extra: Extended<Extra>,
    score: u32,
    lines: u32,
    pieces: u32,
    dealer: Dealer,
    queue: Vec<Deal, MAX_PREVIEWS, u8>,
    board: Board,
    waiting: Waiting,
    colours: C,
}

/// What only some rules, modes and set-ups need.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Extra {
    /// The lines of a sprint or the rows of a dig, and else 0.
    goal: u16,
    rows_raised: u16,
    /// Those of the rows that the mode raises.
    holes: Holes,
    supply: Supply,
    is_starved: bool,
    /// For [`Multiplier::Arcade`](crate::rules::Multiplier::Arcade): its combo less one, and the
    /// frames of soft drop since the last lock.
    combo_growth: u8,
    soft_frames: u8,
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.rules.read(|rules| rules)
    }

    /// What the game is played for.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// The locked cells.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The piece in play. There is none once the game is over, during an entry delay, or while the
    /// game waits to be [dealt](Self::deal) one.
    pub const fn piece(&self) -> Option<Piece> {
        self.piece
    }

    /// Where the piece would land if it were dropped, whether or not the rules show a ghost.
    pub fn ghost(&self) -> Option<Piece> {
        self.piece.map(|piece| piece.at(piece.x, self.board.resting_row(&piece)))
    }

    /// Whether the rules show the ghost at this level.
    pub fn shows_ghost(&self) -> bool {
        rule!(self.rules, spec.ghost)
            && rule!(self.rules, spec.ghost_below).is_none_or(|level| self.level < level)
    }

    /// Whether there is a piece, and it cannot fall.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.piece.as_ref().is_some_and(|piece| self.board.supports(piece))
    }

    /// The coming pieces, next first, each where it will start.
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Piece> {
        self.queue.iter().map(|deal| deal.piece(&self.rules))
    }

    /// The piece in the hold, where it will start.
    pub fn held(&self) -> Option<Piece> {
        self.held.map(|deal| deal.piece(&self.rules))
    }

    /// Whether [`hold`](Self::hold) would work now.
    #[inline(always)]
    pub fn can_hold(&self) -> bool {
        rule!(self.rules, spec.hold)
            && !self.hold_used
            && self.piece.is_some()
            && (self.held.is_some() || self.has_next())
    }

    /// The points so far.
    pub const fn score(&self) -> u32 {
        self.score
    }

    /// The lines cleared so far.
    pub const fn lines(&self) -> u32 {
        self.lines
    }

    /// The level.
    pub const fn level(&self) -> u16 {
        self.level
    }

    /// The pieces locked so far.
    pub const fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The number of clears in a row so far: the next one's [`Lock::combo`](crate::Lock::combo).
    pub const fn streak(&self) -> u8 {
        self.chain.streak()
    }

    /// Whether a spin or a clear of four would now earn the back-to-back bonus.
    pub const fn is_back_to_back(&self) -> bool {
        self.chain.is_back_to_back()
    }

    /// Both of those, for a search to carry on.
    pub const fn chain(&self) -> Chain {
        self.chain
    }

    /// The lines of a sprint, or the rows of a dig.
    pub fn goal(&self) -> Option<u16> {
        let usual = self.mode.usual_goal()?;
        Some(self.extra.get().map_or(usual, |extra| extra.goal))
    }

    /// The lines still to clear, if that is the mode's goal.
    pub fn lines_left(&self) -> Option<u32> {
        match self.mode {
            Mode::Dig => Some(u32::from(self.garbage_rows) + u32::from(self.rows_buried())),
            _ => self.line_goal().map(|goal| goal.saturating_sub(self.lines)),
        }
    }

    #[inline]
    fn line_goal(&self) -> Option<u32> {
        let sprint = self.extra.get().filter(|_| self.mode == Mode::Sprint);
        sprint.map_or(self.mode.line_goal(), |extra| Some(extra.goal.into()))
    }

    /// Why the game is over, if it is.
    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether the game is over.
    pub const fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub(crate) const fn source(&self) -> &R {
        &self.rules
    }

    pub(crate) fn piece_row(&self) -> Option<u8> {
        self.piece.as_ref().map(Piece::y)
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.piece = None;
        self.set_starved(false);
    }
}

impl<R: RuleSource> Game<R, Colours> {
    /// The colour of the locked cell at `x`, `y`, if there is one.
    pub fn colour_at(&self, x: u8, y: u8) -> Option<Colour> {
        self.board.is_filled(x, y).then(|| self.colours.get(x, y))
    }

    /// Colours the locked cell at `x`, `y`, if there is one. Those of a set-up board start as
    /// [garbage](Colour::GARBAGE).
    pub fn paint(&mut self, x: u8, y: u8, colour: Colour) {
        if self.board.is_filled(x, y) {
            self.colours.set(x, y, colour);
        }
    }
}
