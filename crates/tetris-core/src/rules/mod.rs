//! Rules as data.
//!
//! Start from a [`Preset`], change what you like in its [`RuleSpec`], and have it checked:
//!
//! ```
//! use tetris_core::{Game, Preset, Rules};
//!
//! let mut spec = *Preset::Modern.rules().spec();
//! spec.width = 12;
//! spec.hold = false;
//! let game = Game::new(Rules::new(spec)?, 7);
//! assert_eq!(game.board().width(), 12);
//! # Ok::<(), tetris_core::rules::RulesError>(())
//! ```

mod check;
mod gravity;
mod kicks;
mod list;
mod pieces;
mod presets;
mod queued;
mod rewards;
mod source;
mod spec;
pub(crate) mod tables;
pub(crate) mod unpacked;

use core::fmt;

pub use check::RulesError;
pub use gravity::Gravity;
pub use kicks::{KickList, Kicks};
pub use list::{List, ListError};
pub use pieces::{KickTable, Orientations, PieceSet, PieceSpec};
pub use presets::Preset;
pub use queued::{QueueError, Queued};
pub use rewards::{Attack, ClearTable, Multiplier, Scoring};
pub use source::RuleSource;
pub use spec::{
    Delays, Handling, LevelUp, Levels, Locking, Randomizer, RuleSpec, SoftDropSpeed, SoftDropStyle,
    Start, StartColumn, StartRow, Turning,
};

use crate::{Kind, Spin};

/// Rules that have been checked, and can be played by.
///
/// They take about 5 KB on a PC. A game that is cloned often should hold them as a [`Preset`], a reference
/// or an `Arc`: see [`RuleSource`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) spec: RuleSpec,
    pub(crate) index: tables::Index,
    bytes: [u8; tables::CAPACITY],
    unpacked: unpacked::Unpacked,
}

impl Rules {
    /// Checks `spec`. This is a `const fn`, so rules for a small device can be made at build time.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or a piece could not start on an empty field.
    pub const fn new(spec: RuleSpec) -> Result<Self, RulesError> {
        if let Err(error) = check::check(&spec) {
            return Err(error);
        }
        let (index, bytes) = tables::compile(&spec);
        Ok(Self { spec, index, bytes, unpacked: unpacked::unpack(&spec) })
    }

    /// What the rules say.
    pub const fn spec(&self) -> &RuleSpec {
        &self.spec
    }

    /// Every kind of piece.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + Clone + use<> {
        (0..self.index.kinds).map(Kind)
    }

    /// The piece with this letter, in either case.
    pub fn kind_named(&self, name: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.name_of(kind) == Some(name.to_ascii_uppercase()))
    }

    /// The letter of a piece; `None` if `kind` is from other rules.
    pub fn name_of(&self, kind: Kind) -> Option<char> {
        self.spec.pieces.get(kind.index()).map(|piece| piece.name)
    }

    /// The rows of garbage that a clear earns, for a search that looks ahead without playing. The
    /// arguments are what the [`Lock`](crate::Lock) would say.
    // For tetris-bot. It is not promised, since a new kind of bonus would be a new argument.
    #[doc(hidden)]
    #[inline]
    pub fn attack(
        &self,
        spin: Spin,
        lines: u8,
        back_to_back: bool,
        combo: u8,
        perfect_clear: bool,
    ) -> u8 {
        let most = if spin == Spin::None { 5 } else { 3 };
        if lines == 0 || !self.index.has_garbage {
            return 0;
        }
        tables::Tables(self).attack(spin, lines.min(most), back_to_back, combo, perfect_clear)
    }

    /// The look-up tables that a game reads as it plays, for [`RuleSource::table_byte`]. Their
    /// layout is private and may change with any version.
    pub const fn tables(&self) -> &[u8] {
        self.bytes.split_at(self.index.len as usize).0
    }
}

impl AsRef<Self> for Rules {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.spec).finish()
    }
}
