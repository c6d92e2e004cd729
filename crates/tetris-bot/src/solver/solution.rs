//! A perfect clear, as the caller gets it.

use tetris_core::{Choice, Kind};

use super::finds::Find;
use super::grid::{Cells, Grid};
use super::moves::Moves;
use super::problem::Problem;
use super::search::NOTHING;

/// The cells that each kind of piece fills, in the rows as they were at the start.
pub(super) type Picture = [Cells; NOTHING as usize];

pub(super) fn picture_of(find: &Find, grid: Grid) -> Picture {
    let (mut picture, mut uncleared) = (Picture::default(), find.turns[0].room);
    for turn in &find.turns {
        let cells = grid.before_clears(turn.cells, uncleared);
        picture[usize::from(turn.kind())] |= cells;
        uncleared ^= cells;
    }
    picture
}

/// A way to fill the lines, and a queue that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    queue: Vec<Kind>,
    choices: Vec<Choice>,
    cells: Vec<((u8, u8), Kind)>,
    found_for: u64,
}

impl Solution {
    pub(super) fn new(
        problem: &Problem,
        moves: &mut Moves,
        picture: &Picture,
        find: &Find,
        queues: u32,
    ) -> Self {
        let mut is_full = problem.hold.is_full;
        let choices = find.turns.iter().filter_map(|turn| {
            // While the hold is empty, the piece to spare is the one in play.
            let comes_out = turn.next == NOTHING && !problem.hold.is_refilled;
            let is_other = turn.plays_spare == is_full && turn.spare != turn.next;
            let hold = problem.goal.hold && is_other && !comes_out;
            is_full |= hold;
            let placement = moves.placement(turn.room, turn.kind(), turn.cells)?;
            Some(Choice::new(placement.piece(), placement.spin(), hold))
        });
        let (choices, width) = (choices.collect(), problem.rules.spec().width);
        let cells = problem.rules.kinds().zip(picture).flat_map(|(kind, &cells)| {
            let bits = (0..u64::BITS as u8).filter(move |bit| cells >> bit & 1 != 0);
            bits.map(move |bit| ((bit % width, bit / width), kind))
        });
        Self {
            queue: problem.queue(find.queue),
            choices,
            cells: cells.collect(),
            found_for: u64::from(queues) * problem.endings,
        }
    }

    /// A queue that plays it, as far as its pieces can be played.
    pub fn queue(&self) -> &[Kind] {
        &self.queue
    }

    /// How to play it, for [`Game::place`](tetris_core::Game::place): in the game that the solver
    /// was given, or else in one that is dealt that queue and then
    /// [nothing](tetris_core::Supply::Nothing).
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The piece that fills the cell at `x`, `y` of the board as it is at the start, if one does.
    pub fn kind_at(&self, x: u8, y: u8) -> Option<Kind> {
        self.cells.iter().find(|(cell, _)| *cell == (x, y)).map(|&(_, kind)| kind)
    }

    /// The number of queues for which this was the solution found. It may suit others too.
    pub const fn found_for(&self) -> u64 {
        self.found_for
    }
}
