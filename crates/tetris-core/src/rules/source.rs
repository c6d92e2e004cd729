//! How a game holds its rules.

use core::borrow::Borrow;

use super::Rules;
use crate::Kind;

/// Where a game finds its rules.
///
/// A [`Preset`](super::Preset) is one byte. [`Rules`] can be owned, borrowed, or shared in an `Rc`
/// or `Arc`. Only firmware needs to implement this trait, as a `match` over constants:
///
/// ```
/// use tetris_core::{Game, Preset, RuleSource, Rules};
///
/// #[derive(Clone, Copy)]
/// struct Modern;
///
/// impl RuleSource for Modern {
///     #[inline(always)]
///     fn read<'a, T>(&'a self, setting: impl Fn(&'a Rules) -> T) -> T {
///         setting(const { Preset::Modern.rules() })
///     }
/// }
///
/// assert!(size_of_val(&Game::new(Modern, 1)) <= 192);
/// ```
///
/// The compiler then folds each setting into the code, and drops what these rules never use. On
/// AVR, where a constant that is read through a reference takes RAM, also override
/// [`table_byte`](Self::table_byte).
///
/// A source must answer the same way for as long as a game holds it.
pub trait RuleSource {
    /// Calls `setting` with the rules.
    fn read<'a, T>(&'a self, setting: impl Fn(&'a Rules) -> T) -> T;

    /// Byte `index` of [`Rules::tables`]. Override it to read a copy in program memory.
    #[inline]
    fn table_byte(&self, index: u16) -> u8 {
        self.read(|rules| rules.bytes.get(usize::from(index)).copied().unwrap_or(0))
    }

    /// The piece dealt in place `index`, ahead of the randomizer's own: see [`Queued`].
    #[inline(always)]
    fn queued(&self, index: u16) -> Option<Kind> {
        let _ = index;
        None
    }
}

impl<R: Borrow<Rules>> RuleSource for R {
    #[inline(always)]
    fn read<'a, T>(&'a self, setting: impl Fn(&'a Rules) -> T) -> T {
        setting(self.borrow())
    }
}

/// Rules, and pieces to deal before the randomizer's own.
///
/// ```
/// use tetris_core::{Game, Preset, Queued};
///
/// let game = Game::new(Queued::new(Preset::Modern, "TIO")?, 0);
/// assert_eq!(game.piece().map(|piece| piece.kind()), game.rules().kind_named('T'));
/// # Ok::<(), tetris_core::rules::QueueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Queued<R, Q> {
    rules: R,
    names: Q,
}

/// Why a queue cannot be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueueError {
    /// The rules have no piece of this name.
    #[error("these rules have no piece {0:?}")]
    UnknownPiece(char),
    /// There are too many pieces.
    #[error("a queue holds at most 65535 pieces")]
    TooLong,
}

impl<R: RuleSource, Q: AsRef<str>> Queued<R, Q> {
    /// Queues the pieces whose letters are in `names`.
    ///
    /// # Errors
    ///
    /// If a letter names no piece, or there are more than 65,535.
    pub fn new(rules: R, names: Q) -> Result<Self, QueueError> {
        let known = |&name: &char| rules.read(|rules| rules.kind_named(name)).is_some();
        if let Some(name) = names.as_ref().chars().find(|name| !known(name)) {
            return Err(QueueError::UnknownPiece(name));
        }
        u16::try_from(names.as_ref().len()).map_err(|_| QueueError::TooLong)?;
        Ok(Self { rules, names })
    }
}

impl<R: RuleSource, Q: AsRef<str>> RuleSource for Queued<R, Q> {
    #[inline(always)]
    fn read<'a, T>(&'a self, setting: impl Fn(&'a Rules) -> T) -> T {
        self.rules.read(setting)
    }

    #[inline]
    fn table_byte(&self, index: u16) -> u8 {
        self.rules.table_byte(index)
    }

    fn queued(&self, index: u16) -> Option<Kind> {
        let name = char::from(*self.names.as_ref().as_bytes().get(usize::from(index))?);
        self.read(|rules| rules.kind_named(name))
    }
}
