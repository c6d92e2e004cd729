//! Counts the ways to place a queue of pieces: the move generator's test and benchmark.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use tetris_core::{Board, Piece};

use crate::generator::{Batch, Generator};

/// How many plies are made before the boards are shared out between threads.
const SHARED_PLIES: usize = 2;

/// A board, and whether the piece before cleared a line.
type Position = (Board, bool);

/// The number of sequences of placements for `queue` from `board`, clearing lines as it goes.
///
/// Every board before the last piece is really made, the last piece's placements are counted by
/// their bits, and nothing is remembered from one board to another.
///
/// ```
/// use tetris_bot::generator::Generator;
/// use tetris_core::{Board, Piece, Preset, Rotation};
///
/// let rules = Preset::Modern.rules();
/// let start = |name| Piece::new(rules, rules.kind_named(name)?, Rotation::Up);
/// let queue: Vec<Piece> = "IOL".chars().filter_map(start).collect();
/// let threads = std::num::NonZeroUsize::MIN;
/// assert_eq!(tetris_bot::perft(&Generator::new(rules), &Board::new(10, 40)?, &queue, threads), 5266);
/// # Ok::<(), tetris_core::BoardError>(())
/// ```
pub fn perft(generator: &Generator, board: &Board, queue: &[Piece], threads: NonZeroUsize) -> u64 {
    let (first, rest) = queue.split_at(queue.len().saturating_sub(1).min(SHARED_PLIES));
    let mut boards = vec![(*board, false)];
    for piece in first {
        let (mut ply, mut children) = (Ply::new(generator, piece), Vec::new());
        for parents in boards.chunks(Batch::CAPACITY) {
            parents.iter().for_each(|parent| ply.push(parent));
            ply.expand(|parent, piece| children.push(child(parent, piece)));
        }
        boards = children;
    }
    let shares = Shares { boards: &boards, taken: AtomicUsize::new(0), threads };
    let work = || {
        let mut plies: Vec<_> = rest.iter().map(|piece| Ply::new(generator, piece)).collect();
        let mut count = 0;
        while let Some(share) = shares.take() {
            count += share.iter().map(|board| visit(&mut plies, board)).sum::<u64>();
            // Boards left waiting for a full batch would be work that no idle thread could take.
            count += flush(&mut plies);
        }
        count + (0..plies.len()).map(|ply| flush(&mut plies[ply..])).sum::<u64>()
    };
    thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads.get().min(boards.len())).filter_map(start).collect();
        let own = work();
        others.into_iter().fold(own, |sum, other| {
            sum + other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// Boards to be shared out between threads.
struct Shares<'a> {
    boards: &'a [Position],
    taken: AtomicUsize,
    threads: NonZeroUsize,
}

impl Shares<'_> {
    /// A batch at a time at first, and less towards the end, so that the threads finish together.
    fn take(&self) -> Option<&[Position]> {
        let end = |start: usize| {
            let left = self.boards.len() - start;
            (left > 0).then(|| start + (left / self.threads / 4).clamp(1, Batch::CAPACITY))
        };
        let start = self.taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, end).ok()?;
        Some(&self.boards[start..end(start)?])
    }
}

/// The boards that wait for one piece of the queue, until there are enough to fill a batch.
struct Ply {
    generator: Generator,
    piece: Piece,
    batch: Batch,
    boards: Vec<Board>,
}

impl Ply {
    fn new(generator: &Generator, piece: &Piece) -> Self {
        Self {
            generator: generator.clone(),
            piece: *piece,
            batch: Batch::new(),
            boards: Vec::with_capacity(Batch::CAPACITY),
        }
    }

    fn push(&mut self, (board, has_cleared): &Position) {
        self.batch.push_after(board, *has_cleared);
        self.boards.push(*board);
    }

    fn clear(&mut self) {
        self.batch.clear();
        self.boards.clear();
    }

    fn count(&mut self) -> u64 {
        let count = self.generator.placements(&self.batch, &self.piece).count();
        self.clear();
        count.into()
    }

    /// Calls `visit` with each waiting board and each of its placements.
    #[inline]
    fn expand(&mut self, mut visit: impl FnMut(&Board, &Piece)) {
        let placements = self.generator.placements(&self.batch, &self.piece);
        for (index, parent) in self.boards.iter().enumerate() {
            placements.for_each_piece(index, |piece| visit(parent, &piece));
        }
        self.clear();
    }
}

#[inline]
fn child(parent: &Board, piece: &Piece) -> Position {
    let mut child = *parent;
    let lines = child.place(piece);
    (child, lines > Some(0))
}

fn visit(plies: &mut [Ply], board: &Position) -> u64 {
    let Some(ply) = plies.first_mut() else { return 1 };
    ply.push(board);
    if ply.batch.is_full() { flush(plies) } else { 0 }
}

fn flush(plies: &mut [Ply]) -> u64 {
    let mut count = 0;
    match plies {
        [] => {}
        [last] => count = last.count(),
        // These boards have no children to make, so they are needed in the batch alone.
        [ply, last] => {
            let placements = ply.generator.placements(&ply.batch, &ply.piece);
            for (index, parent) in ply.boards.iter().enumerate() {
                last.batch.expect_children(parent);
                placements.for_each_piece(index, |piece| {
                    last.batch.push_child(parent, &piece);
                    if last.batch.is_full() {
                        count += last.count();
                        last.batch.expect_children(parent);
                    }
                });
            }
            ply.clear();
        }
        [ply, deeper @ ..] => {
            ply.expand(|parent, piece| count += visit(deeper, &child(parent, piece)))
        }
    }
    count
}
