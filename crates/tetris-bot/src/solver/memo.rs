//! A hash table that threads fill together, and read with no lock.
//!
//! With a lock, or a table for each, a second thread gains little: most of the work is in filling
//! these, and an entry takes about as long to work out as a lock to pass between processors.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

/// What the first word of a slot is while it has no entry. No entry starts with either.
const FREE: u64 = 0;
const BEING_WRITTEN: u64 = u64::MAX;

const FIRST_SLOTS: usize = 1 << 12;
const LONGEST_PROBE: usize = 64;
/// Entries are counted only in one of so many slots, since all threads share the count.
const SAMPLE: usize = 32;

/// Entries of two words, of which the first `KEY` are the key. Whole keys are compared, so
/// forgetting an entry costs time but never changes an answer.
#[derive(Debug)]
pub(super) struct Memo<const KEY: usize> {
    slots: Vec<[AtomicU64; 2]>,
    sampled: Count,
}

/// A count in a cache line of its own, so that adding to it slows no other thread's reading.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Count(pub(super) AtomicUsize);

impl<const KEY: usize> Memo<KEY> {
    pub(super) fn new() -> Self {
        Self::with_slots(FIRST_SLOTS)
    }

    fn with_slots(count: usize) -> Self {
        Self { slots: (0..count).map(|_| Default::default()).collect(), sampled: Count::default() }
    }

    /// The places where `key` may be, in the order in which they are tried.
    #[inline]
    fn places(&self, key: &[u64]) -> impl Iterator<Item = usize> + use<KEY> {
        let mix = |hash: u64, word: &u64| {
            let hash = hash ^ word;
            (hash ^ hash >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let last = self.slots.len() - 1;
        let first = (key.iter().fold(0, mix) >> (last as u64).leading_zeros()) as usize;
        (first..first + LONGEST_PROBE).map(move |place| place & last)
    }

    /// The second word of the entry that starts with `key`.
    #[inline]
    pub(super) fn get(&self, key: [u64; KEY]) -> Option<u64> {
        for place in self.places(&key) {
            let [first, second] = &self.slots[place];
            let entry = [first.load(Acquire), second.load(Relaxed)];
            if entry[..KEY] == key {
                return Some(entry[1]);
            } else if entry[0] == FREE {
                break;
            }
        }
        None
    }

    /// A slot is written only once, so whoever sees its first word sees its second.
    #[inline]
    pub(super) fn insert(&self, entry: [u64; 2]) {
        for place in self.places(&entry[..KEY]) {
            let [first, second] = &self.slots[place];
            if first.load(Relaxed) == FREE
                && first.compare_exchange(FREE, BEING_WRITTEN, Relaxed, Relaxed).is_ok()
            {
                second.store(entry[1], Relaxed);
                first.store(entry[0], Release);
                if place.is_multiple_of(SAMPLE) {
                    self.sampled.0.fetch_add(1, Relaxed);
                }
                return;
            }
        }
    }

    /// Whether it is about half full.
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        2 * SAMPLE * self.sampled.0.load(Relaxed) > self.slots.len()
    }

    /// If it is crowded, it grows to at most so many slots, or else forgets all.
    pub(super) fn make_room(&mut self, most_slots: usize) {
        if self.is_crowded() && self.slots.len() >= most_slots {
            self.clear();
        } else if self.is_crowded() {
            let larger = Self::with_slots(most_slots.min(4 * self.slots.len()));
            let slots = std::mem::replace(self, larger).slots.into_iter();
            let entries = slots.map(|slot| slot.map(AtomicU64::into_inner));
            entries.filter(|entry| entry[0] != FREE).for_each(|entry| self.insert(entry));
        }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill_with(Default::default);
        self.sampled = Count::default();
    }
}
