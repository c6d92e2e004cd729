//! One thread's share of a pattern's queues.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use super::finds::Find;
use super::memory::Memory;
use super::problem::Problem;
use super::search::Search;

/// What it costs to take up a queue, in steps of the search.
const WORK_OF_A_QUEUE: u64 = 4;

/// It is aligned so that no two threads write to one line of the processor's cache.
#[derive(Clone, Debug)]
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) search: Search,
    /// The numbers of the queues that it has taken and not finished.
    taken: Range<u32>,
    is_searching: bool,
    pub(super) solved: u32,
    pub(super) failed: Vec<u32>,
    /// For each solution that any worker has found, the queues that it has solved for this one.
    pub(super) uses: Vec<u32>,
}

impl Worker {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            search: problem.search(),
            taken: 0..0,
            is_searching: false,
            solved: 0,
            failed: Vec::new(),
            uses: Vec::new(),
        }
    }

    /// Does about so much work, or less if the `memory` is crowded, taking queues from `untaken` on.
    /// False if it has run out of them.
    pub(super) fn work(
        &mut self,
        problem: &Problem,
        memory: &Memory,
        untaken: &AtomicU32,
        work: u64,
    ) -> bool {
        let limit = self.search.work().saturating_add(work);
        while self.search.work() < limit {
            if self.taken.is_empty() && !self.take(problem.queues, untaken) {
                return false;
            }
            let number = self.taken.start;
            if !self.is_searching {
                let queue = problem.padded_queue(number);
                self.search.steps += WORK_OF_A_QUEUE;
                if let Some(place) = memory.finds.for_queue(&queue) {
                    self.finish_queue(Some(place));
                    continue;
                }
                self.search.start(problem.room, &queue);
                self.is_searching = true;
            }
            let Some(is_solved) = self.search.run(memory, limit) else { break };
            let find = is_solved.then(|| Find { queue: number, turns: self.search.turns.clone() });
            self.finish_queue(find.map(|find| memory.finds.add(find)));
            if memory.is_crowded() {
                break;
            }
        }
        true
    }

    /// Takes a run of queues, since neighbours come to the same rooms. The runs get shorter, so
    /// that all threads finish together.
    fn take(&mut self, queues: u32, untaken: &AtomicU32) -> bool {
        let end = |start: u32| start + (queues - start).div_ceil(16);
        let more = |start| (start < queues).then(|| end(start));
        let start = untaken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more);
        start.map(|start| self.taken = start..end(start)).is_ok()
    }

    /// With the place of its solution, if it has one.
    fn finish_queue(&mut self, solution: Option<usize>) {
        if let Some(place) = solution {
            self.uses.resize(self.uses.len().max(place + 1), 0);
            self.uses[place] += 1;
            self.solved += 1;
        } else {
            self.failed.push(self.taken.start);
        }
        (self.taken.start, self.is_searching) = (self.taken.start + 1, false);
    }
}
