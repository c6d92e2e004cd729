//! Pieces that are dealt by hand.

use super::{RuleSource, Rules};
use crate::Kind;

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
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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

#[cfg(feature = "serde")]
impl<'de, R, Q> serde::Deserialize<'de> for Queued<R, Q>
where
    R: RuleSource + serde::Deserialize<'de>,
    Q: AsRef<str> + serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Queued")]
        struct Unchecked<R, Q> {
            rules: R,
            names: Q,
        }
        let Unchecked { rules, names } = Unchecked::deserialize(deserializer)?;
        Self::new(rules, names).map_err(serde::de::Error::custom)
    }
}
