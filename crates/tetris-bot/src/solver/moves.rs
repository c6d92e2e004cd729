//! The moves that are worth trying in each room, found once for all the queues that come to it.

use tetris_core::{Board, Game, Piece, Rotation, Rules};

use super::Goal;
use super::grid::{Cells, Grid};
use super::memory::{Memory, Move};
use super::tilings::{Handfuls, Tilings};
use crate::generator::{Batch, Generator, Placement};

/// What it costs to find the placements of a piece, in steps of the search.
const WORK_OF_PLACEMENTS: u64 = 16;

#[derive(Clone, Debug)]
pub(super) struct Moves {
    pub(super) grid: Grid,
    is_hard_drop_only: bool,
    /// Each kind of piece, where it starts.
    starts: Vec<Piece>,
    generator: Generator,
    board: Board,
    batch: Batch,
    tilings: Tilings,
    /// The moves that are being found, each after the roughness of the room that it leaves.
    found: Vec<(u32, Cells, Handfuls)>,
    /// The work done so far, in steps of the search.
    pub(super) work: u64,
}

impl Moves {
    pub(super) fn new(rules: &Rules, goal: Goal) -> Self {
        let grid = Grid::new(rules.spec().width);
        Self {
            grid,
            is_hard_drop_only: goal.hard_drop_only,
            starts: rules
                .kinds()
                .filter_map(|kind| Piece::new(rules, kind, Rotation::Up))
                .collect(),
            generator: Generator::new(rules),
            board: *Game::new(rules, 0).board(),
            batch: Batch::new(),
            tilings: Tilings::new(rules, grid, goal.lines),
            found: Vec::new(),
            work: 0,
        }
    }

    /// The moves of a kind of piece that leave a room that may be filled, the most promising first.
    /// `None` if they are not in the `memory`, and it is crowded.
    #[inline]
    pub(super) fn of<'a>(
        &mut self,
        room: Cells,
        kind: u8,
        memory: &'a Memory,
    ) -> Option<&'a [Move]> {
        memory.moves(room, kind).or_else(|| self.find(room, kind, memory))
    }

    fn find<'a>(&mut self, room: Cells, kind: u8, memory: &'a Memory) -> Option<&'a [Move]> {
        if memory.is_crowded() {
            return None;
        }
        self.set_board(room);
        let Self { grid, generator, batch, tilings, found, work, .. } = self;
        let forbidden = if self.is_hard_drop_only { grid.covered(room) } else { 0 };
        *work += WORK_OF_PLACEMENTS;
        found.clear();
        generator.placements(batch, &self.starts[usize::from(kind)]).for_each_piece(0, |piece| {
            if let Some(cells) = grid.cells_of(&piece, room).filter(|cells| cells & forbidden == 0)
            {
                let left = grid.after(room, cells);
                let handfuls = tilings.of(left, &memory.tilings, work);
                found.extend((handfuls != 0).then(|| (grid.roughness(left), cells, handfuls)));
            }
        });
        found.sort_unstable_by_key(|&(roughness, cells, _)| (roughness, cells));
        memory.keep_moves(room, kind, found.iter().map(|&(_, cells, handfuls)| (cells, handfuls)))
    }

    /// The placement that one of the moves stands for.
    pub(super) fn placement(&mut self, room: Cells, kind: u8, cells: Cells) -> Option<Placement> {
        self.set_board(room);
        let mut found = None;
        let mut placements =
            self.generator.placements(&self.batch, &self.starts[usize::from(kind)]);
        placements.for_each(0, |placement| {
            if self.grid.cells_of(&placement.piece(), room) == Some(cells) {
                found = Some(placement);
            }
        });
        found
    }

    fn set_board(&mut self, room: Cells) {
        self.grid.lay_out(room, &mut self.board);
        self.batch.clear();
        self.batch.push(&self.board);
    }
}
