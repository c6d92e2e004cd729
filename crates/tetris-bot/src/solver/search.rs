//! The search for one queue: depth first, on a stack of its own, so that it can stop anywhere.
//!
//! With a hold there is always one piece to spare. Each turn plays either that or the next of the
//! queue, and spares the other. Without a hold, the piece to spare is [`NOTHING`].

use super::grid::Cells;
use super::memory::Memory;
use super::moves::Moves;
use super::tilings::{Handfuls, WEIGHTS};

/// In place of a kind: no piece.
pub(super) const NOTHING: u8 = 7;
/// With only so many left to place, it is quicker to search again than to remember.
const FEW_PIECES: usize = 3;

/// One piece of a solution, or of the line that is being tried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    /// Before it is played.
    pub(super) room: Cells,
    pub(super) spare: u8,
    pub(super) next: u8,
    pub(super) plays_spare: bool,
    /// How many of this piece's moves have been tried, and the cells of the last.
    tried: u8,
    pub(super) cells: Cells,
}

impl Turn {
    pub(super) const fn kind(&self) -> u8 {
        if self.plays_spare { self.spare } else { self.next }
    }

    const fn spared(&self) -> u8 {
        if self.plays_spare { self.next } else { self.spare }
    }
}

/// The pieces of the queue from some place on.
#[derive(Clone, Copy, Debug)]
struct Rest {
    /// Three bits each, the first in the lowest.
    kinds: u64,
    /// The handful of them all, and those that leave one out.
    all: Handfuls,
    all_but_one: Handfuls,
    ends_with_nothing: bool,
}

impl Rest {
    const EMPTY: Self = Self { kinds: 0, all: 1, all_but_one: 0, ends_with_nothing: false };

    fn after(self, kind: u8) -> Self {
        Self {
            kinds: self.kinds << 3 | u64::from(kind),
            all: self.all.rotate_left(WEIGHTS[usize::from(kind)]),
            all_but_one: self.playable_with(kind),
            ends_with_nothing: self.ends_with_nothing || kind == NOTHING,
        }
    }

    /// The handfuls that these pieces and a spare one can play. One piece is always left over.
    #[inline]
    fn playable_with(&self, spare: u8) -> Handfuls {
        let with_spare = self.all_but_one.rotate_left(WEIGHTS[usize::from(spare)]);
        match spare {
            NOTHING => self.all,
            _ if self.ends_with_nothing => with_spare,
            _ => with_spare | self.all,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub(super) moves: Moves,
    /// For each turn, the pieces that come after its two.
    rests: Vec<Rest>,
    /// If the first turn has no choice of piece, whether it plays the spare one.
    forced: Option<bool>,
    pub(super) turns: Vec<Turn>,
    pub(super) steps: u64,
}

impl Search {
    pub(super) fn new(moves: Moves, forced: Option<bool>) -> Self {
        Self { moves, rests: Vec::new(), forced, turns: Vec::new(), steps: 0 }
    }

    /// Takes up a queue that has one piece more than `room` takes, the spare one first.
    pub(super) fn start(&mut self, room: Cells, queue: &[u8]) {
        self.rests.clear();
        self.rests.push(Rest::EMPTY);
        for (index, &kind) in queue[2..].iter().rev().enumerate() {
            self.rests.push(self.rests[index].after(kind));
        }
        self.rests.reverse();
        let (spare, next, plays_spare) = (queue[0], queue[1], self.forced.unwrap_or(true));
        self.turns.clear();
        self.turns.push(Turn { room, spare, next, plays_spare, tried: 0, cells: 0 });
    }

    /// All the work that has been done.
    pub(super) const fn work(&self) -> u64 {
        self.steps + self.moves.work
    }

    /// Searches until it knows whether the queue is solved, or until [`work`](Self::work) comes to
    /// `limit` or the `memory` is crowded. A solution is left in `turns`, and is the same however
    /// much had been remembered.
    pub(super) fn run(&mut self, memory: &Memory, limit: u64) -> Option<bool> {
        while let Some(depth) = self.turns.len().checked_sub(1) {
            if self.work() >= limit {
                return None;
            }
            self.steps += 1;
            let (turn, rest) = (&mut self.turns[depth], self.rests[depth]);
            let (grid, spare) = (self.moves.grid, turn.spared());
            let moves = match turn.kind() {
                NOTHING => &[],
                kind => self.moves.of(turn.room, kind, memory)?,
            };
            let is_nearly_done = self.rests.len() - depth <= FEW_PIECES + 1;
            let playable = rest.playable_with(spare);
            let open = (moves.iter().zip(1..).skip(turn.tried.into()))
                .filter(|(step, _)| step.handfuls() & playable != 0)
                .map(|(step, tried)| (step.cells(), tried, grid.after(turn.room, step.cells())))
                .find(|&(_, _, room)| {
                    is_nearly_done || memory.hopeless.get([room, key(spare, rest.kinds)]).is_none()
                });
            if let Some((cells, tried, room)) = open {
                (turn.cells, turn.tried) = (cells, tried);
                if room == 0 {
                    return Some(true);
                }
                let next = rest.kinds as u8 & 7;
                self.turns.push(Turn { room, spare, next, plays_spare: true, tried: 0, cells: 0 });
            } else if depth == 0 && self.forced.is_some() {
                break;
            } else if turn.plays_spare && turn.spare != turn.next {
                (turn.plays_spare, turn.tried) = (false, 0);
            } else {
                let pieces = key(turn.spare, rest.kinds << 3 | u64::from(turn.next));
                if self.rests.len() - depth > FEW_PIECES {
                    memory.hopeless.insert([turn.room, pieces]);
                }
                self.turns.pop();
            }
        }
        Some(false)
    }
}

/// The pieces that are left, as one number. The first two come to the same in either order, and
/// their room says how many there are.
#[inline]
fn key(spare: u8, rest: u64) -> u64 {
    let (spare, next) = (u64::from(spare), rest & 7);
    (rest & !7 | spare.min(next)) << 3 | spare.max(next)
}
