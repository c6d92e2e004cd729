//! The solutions that have been found, by the order of their pieces.
//!
//! The hold lets many queues play their pieces in one order, so most need no search of their own.

use std::sync::{Mutex, PoisonError};

use super::memo::Memo;
use super::search::{NOTHING, Turn};

/// An order of no pieces. Each piece adds three bits.
const NO_PIECES: u64 = 1;

/// A solution, and the number of the queue that it was found for.
#[derive(Clone, Debug)]
pub(super) struct Find {
    pub(super) queue: u32,
    pub(super) turns: Vec<Turn>,
}

#[derive(Debug)]
pub(super) struct Finds {
    all: Mutex<Vec<Find>>,
    /// The order of each, and every start of that, with its place in `all`.
    pub(super) orders: Memo<1>,
}

impl Finds {
    pub(super) fn new() -> Self {
        Self { all: Mutex::default(), orders: Memo::new() }
    }

    /// Keeps a solution, and returns its place.
    pub(super) fn add(&self, find: Find) -> usize {
        let mut all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let mut order = NO_PIECES;
        for turn in &find.turns {
            order = order << 3 | u64::from(turn.kind());
            if self.orders.get([order]).is_none() {
                self.orders.insert([order, all.len() as u64]);
            }
        }
        all.push(find);
        all.len() - 1
    }

    /// The place of a solution that `queue` can play, which is as a search takes it.
    pub(super) fn for_queue(&self, queue: &[u8]) -> Option<usize> {
        self.after(NO_PIECES, queue[0], &queue[1..])
    }

    fn after(&self, order: u64, spare: u8, queue: &[u8]) -> Option<usize> {
        let (&next, rest) = queue.split_first()?;
        let by_playing = |played: u8, spared| {
            let order = (played != NOTHING).then_some(order << 3 | u64::from(played))?;
            let place = self.orders.get([order])? as usize;
            if rest.is_empty() { Some(place) } else { self.after(order, spared, rest) }
        };
        by_playing(spare, next).or_else(|| (spare != next).then(|| by_playing(next, spare))?)
    }

    pub(super) fn to_vec(&self) -> Vec<Find> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
