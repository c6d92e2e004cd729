//! Seeded chance.

use std::hash::{DefaultHasher, Hash, Hasher};

pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0 = self.0.wrapping_add(1);
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    /// True so many times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}
