//! Rules that can be played by.

use core::fmt;
use core::ops::RangeInclusive;

use super::check::{RulesError, check};
use super::compile::compile;
use super::layout::{CAPACITY, Index};
use super::spec::RuleSpec;
use crate::Kind;

/// Rules that have been checked, and can be played by.
///
/// They take about 3 KB on a PC. A game that is cloned often should hold them as a
/// [`Preset`](super::Preset), a reference or an `Arc`: see [`RuleSource`](super::RuleSource).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) spec: RuleSpec,
    pub(crate) index: Index,
    pub(super) bytes: [u8; CAPACITY],
}

impl Rules {
    /// Checks `spec`. This is a `const fn`, so rules for a small device can be made at build time.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or a piece could not start on an empty field.
    pub const fn new(spec: RuleSpec) -> Result<Self, RulesError> {
        if let Err(error) = check(&spec) {
            return Err(error);
        }
        let (index, bytes) = compile(&spec);
        Ok(Self { spec, index, bytes })
    }

    /// What the rules say.
    pub const fn spec(&self) -> &RuleSpec {
        &self.spec
    }

    /// The levels at which a game can start.
    pub const fn start_levels(&self) -> RangeInclusive<u16> {
        self.spec.levels.first as u16..=self.spec.levels.last_start()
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

    /// The look-up tables that a game reads as it plays, for
    /// [`RuleSource::table_byte`](super::RuleSource::table_byte). Their layout is private and may change with any version.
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
