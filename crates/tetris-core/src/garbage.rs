//! Attacks that wait to rise, and where messy rows have their holes.

use heapless::Vec;

use crate::random::{Random, Stream};

/// One attack: rows that are full but for one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Garbage {
    /// How many rows.
    pub rows: u8,
    /// The empty column. One beyond the right wall means the last column.
    pub hole: u8,
}

impl Garbage {
    /// So many `rows`, with column `hole` empty in each.
    pub const fn new(rows: u8, hole: u8) -> Self {
        Self { rows, hole }
    }
}

/// Attacks in the order they came. A ninth joins the eighth and shares its hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Waiting(pub(crate) Vec<Garbage, 8, u8>);

impl Waiting {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(crate) fn attacks(&self) -> &[Garbage] {
        &self.0
    }

    pub(crate) fn rows(&self) -> u16 {
        self.0.iter().map(|attack| u16::from(attack.rows)).sum()
    }

    pub(crate) fn push(&mut self, attack: Garbage) {
        if attack.rows > 0
            && self.0.push(attack).is_err()
            && let Some(last) = self.0.last_mut()
        {
            last.rows = last.rows.saturating_add(attack.rows);
        }
    }

    /// Takes the oldest waiting row, and returns its hole.
    pub(crate) fn take_row(&mut self) -> Option<u8> {
        let oldest = self.0.first_mut()?;
        let hole = oldest.hole;
        oldest.rows -= 1;
        if oldest.rows == 0 {
            self.0.remove(0);
        }
        Some(hole)
    }
}

/// The holes of messy rows: none is straight under the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// Packed, it leaves a game within 192 bytes on a PC.
#[repr(Rust, packed)]
pub(crate) struct Holes {
    pub(crate) random: Random,
    pub(crate) last: u8,
}

impl Holes {
    pub(crate) fn new(seed: u64, width: u8) -> Self {
        let mut random = Random::new(seed, Stream::Garbage);
        let last = random.below(width);
        Self { random, last }
    }

    pub(crate) const fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed, Stream::Garbage);
    }

    pub(crate) fn next(&mut self, width: u8) -> u8 {
        let mut random = self.random;
        let last = (self.last + 1 + random.below(width - 1)) % width;
        *self = Self { random, last };
        last
    }
}
