//! What has been worked out so far, for any queue and on any thread.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::finds::Finds;
use super::grid::Cells;
use super::memo::{Count, Memo};
use super::tilings::Handfuls;

const FIRST_MOVES: usize = 1 << 12;

/// Where a piece goes, and what may fill the room that it leaves.
#[derive(Debug, Default)]
pub(super) struct Move {
    cells: AtomicU64,
    handfuls: AtomicU64,
}

impl Move {
    pub(super) fn cells(&self) -> Cells {
        self.cells.load(Relaxed)
    }

    pub(super) fn handfuls(&self) -> Handfuls {
        self.handfuls.load(Relaxed)
    }
}

/// It grows only between searches, so a search stops when it is crowded.
#[derive(Debug)]
pub(super) struct Memory {
    pub(super) finds: Finds,
    /// A room, and the handfuls that may fill it.
    pub(super) tilings: Memo<1>,
    /// A room and the pieces that are left, which together have no perfect clear.
    pub(super) hopeless: Memo<2>,
    /// A room with a kind in its highest bits, and where its moves start and end in `moves`.
    lists: Memo<1>,
    moves: Vec<Move>,
    moves_taken: Count,
    /// What each table may grow to, at 16 bytes an entry.
    most_entries: usize,
}

impl Memory {
    pub(super) fn new(most_entries: usize) -> Self {
        Self {
            finds: Finds::new(),
            tilings: Memo::new(),
            hopeless: Memo::new(),
            lists: Memo::new(),
            moves: (0..FIRST_MOVES).map(|_| Move::default()).collect(),
            moves_taken: Count::default(),
            most_entries,
        }
    }

    /// The moves that were kept for a kind of piece in `room`.
    #[inline]
    pub(super) fn moves(&self, room: Cells, kind: u8) -> Option<&[Move]> {
        let range = self.lists.get([key(room, kind)])?;
        Some(&self.moves[(range >> 32) as usize..range as u32 as usize])
    }

    /// Keeps those moves, if there is room for them.
    pub(super) fn keep_moves(
        &self,
        room: Cells,
        kind: u8,
        found: impl ExactSizeIterator<Item = (Cells, Handfuls)>,
    ) -> Option<&[Move]> {
        let start = self.moves_taken.0.fetch_add(found.len(), Relaxed);
        let end = start + found.len();
        let list = self.moves.get(start..end)?;
        for (step, (cells, handfuls)) in list.iter().zip(found) {
            step.cells.store(cells, Relaxed);
            step.handfuls.store(handfuls, Relaxed);
        }
        self.lists.insert([key(room, kind), (start as u64) << 32 | end as u64]);
        Some(list)
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.finds.orders.is_crowded()
            || self.tilings.is_crowded()
            || self.hopeless.is_crowded()
            || self.lists.is_crowded()
            || self.moves_taken.0.load(Relaxed) > self.moves.len()
    }

    pub(super) fn make_room(&mut self) {
        self.finds.orders.make_room(self.most_entries);
        self.tilings.make_room(self.most_entries);
        self.hopeless.make_room(self.most_entries);
        self.lists.make_room(self.most_entries);
        let taken = self.moves_taken.0.get_mut();
        if *taken > self.moves.len() && self.moves.len() >= self.most_entries {
            *taken = 0;
            self.lists.clear();
        } else if *taken > self.moves.len() {
            self.moves.resize_with(2 * self.moves.len(), Move::default);
        }
    }
}

const fn key(room: Cells, kind: u8) -> u64 {
    room | (kind as u64) << 61
}
