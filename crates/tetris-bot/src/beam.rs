//! The search: one piece at a time, keeping only the best boards of each step.
//!
//! With a hold there is always one piece to spare: the one in the hold, or the one in play while the
//! hold is empty. Each step places either that or the next of the queue, and spares the other.

use std::cmp::Reverse;
use std::collections::HashSet;

use tetris_core::{Board, Piece, Rotation, Rules, Shape, Spin};

use crate::generator::{Batch, Generator};
use crate::judge::Judge;
use crate::lanes::Instructions;
use crate::weights::Weight::*;
use crate::weights::Weights;

/// All that the bot knows of a game, other than how the piece in play can move.
#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    pub(crate) board: Board,
    /// The spare piece, and then the queue; or only the queue under rules without a hold.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) has_spare: bool,
    pub(crate) back_to_back: bool,
    pub(crate) streak: u8,
    pub(crate) garbage_waiting: u16,
}

/// A way to place a piece: the first step of a line of play, or a later one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) piece: Piece,
    pub(crate) spin: Spin,
    pub(crate) uses_spare: bool,
}

/// What a line of play has come to, apart from its board.
#[derive(Clone, Copy, Debug)]
struct Line {
    first_move: u16,
    /// Its place in [`Outlook::pieces`].
    spare: u8,
    back_to_back: bool,
    streak: u8,
    earned: i32,
}

#[derive(Clone, Copy, Debug)]
struct Child {
    score: i32,
    parent: u32,
    piece: Piece,
    line: Line,
}

#[derive(Clone, Debug)]
pub(crate) struct Beam {
    generator: Generator,
    children: Children,
    parents: Vec<(Board, Line)>,
    /// The parents still to expand in this step, and whether by their spare piece; by piece.
    jobs: Vec<(u32, bool)>,
    best: Option<usize>,
}

/// Makes, scores and sifts the boards of one step.
#[derive(Clone, Debug)]
struct Children {
    rules: Rules,
    weights: Weights,
    instructions: Instructions,
    outlook: Outlook,
    /// For each piece of the outlook: whether it can spin, and the worth of sparing it.
    worth: Vec<(bool, i32)>,
    /// The place in the outlook of this step's piece from the queue.
    next: usize,
    depth: i32,
    width: usize,
    batch: Batch,
    unscored: Vec<Child>,
    kept: Vec<Child>,
    /// The score under which no child can be among the best.
    bar: i32,
    /// How many have been made, in all searches.
    made: u64,
}

impl Beam {
    pub(crate) fn new(rules: &Rules, weights: Weights, outlook: Outlook) -> Self {
        let children = Children {
            rules: rules.clone(),
            weights,
            instructions: Instructions::best(),
            outlook,
            worth: Vec::new(),
            next: 0,
            depth: 0,
            width: 1,
            batch: Batch::new(),
            unscored: Vec::new(),
            kept: Vec::new(),
            bar: i32::MIN,
            made: 0,
        };
        Self {
            generator: Generator::new(rules),
            children,
            parents: Vec::new(),
            jobs: Vec::new(),
            best: None,
        }
    }

    /// Starts a search that makes about `nodes` boards, and takes its first step.
    pub(crate) fn start(&mut self, outlook: &Outlook, first_moves: &[Move], nodes: u64) {
        let children = &mut self.children;
        let spec = children.rules.spec();
        // It may start any way up.
        let is = |piece: &Piece, bits| {
            let turned = |&way| Piece::new(&children.rules, piece.kind(), way);
            let mut ways = Rotation::ALL.iter().filter_map(turned);
            ways.any(|way| way.shape() == Shape::from_bits(bits))
        };
        let worth = outlook.pieces.iter().map(|piece| {
            match (is(piece, 0x4E00) && spec.scoring.t_spins, is(piece, 0xF000)) {
                (true, _) => (true, children.weights[SpareT]),
                (_, true) => (false, children.weights[SpareI]),
                _ => (false, 0),
            }
        });
        children.worth = worth.collect();
        let steps =
            outlook.pieces.len().saturating_sub(1 + usize::from(outlook.has_spare)).max(1) as u64;
        let branches = u64::from(spec.width) * if outlook.has_spare { 5 } else { 3 };
        children.width = (nodes / (steps * branches)).clamp(1, 100_000) as usize;
        (children.next, children.depth, children.outlook) =
            (usize::from(outlook.has_spare), 0, outlook.clone());
        // The search before may have been stopped half way.
        children.batch.clear();
        children.unscored.clear();
        children.kept.clear();
        children.bar = i32::MIN;

        let line = Line {
            first_move: 0,
            spare: 0,
            back_to_back: outlook.back_to_back,
            streak: outlook.streak,
            earned: 0,
        };
        self.parents = vec![(outlook.board, line)];
        children.batch.expect_children(&outlook.board);
        for (first_move, &first) in (0..).zip(first_moves) {
            children.add(0, &outlook.board, Line { first_move, ..line }, first);
        }
        self.best = None;
        self.end_step();
    }

    /// The first move of the best line in the last whole step.
    pub(crate) const fn best(&self) -> Option<usize> {
        self.best
    }

    /// The boards made so far.
    pub(crate) const fn nodes(&self) -> u64 {
        self.children.made
    }

    pub(crate) fn is_done(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Expands one batch of parents.
    pub(crate) fn advance(&mut self) {
        let Self { generator, children, parents, jobs, .. } = self;
        let Some(last) = jobs.last().map(|&job| children.piece_for(parents, job)) else { return };
        let same = jobs
            .iter()
            .rev()
            .take(Batch::CAPACITY)
            .take_while(|&&job| children.piece_for(parents, job) == last)
            .count();
        let (rest, mut batch) = (jobs.len() - same, Batch::new());
        jobs[rest..].iter().for_each(|&(parent, _)| _ = batch.push(&parents[parent as usize].0));

        let mut placements = generator.placements(&batch, &children.outlook.pieces[last]);
        for (index, (parent, uses_spare)) in jobs.drain(rest..).enumerate() {
            let (board, line) = &parents[parent as usize];
            children.batch.expect_children(board);
            placements.for_each(index, |placement| {
                children.add(
                    parent,
                    board,
                    *line,
                    Move { piece: placement.piece(), spin: placement.spin(), uses_spare },
                );
            });
        }
        if jobs.is_empty() {
            self.end_step();
        }
    }

    /// Makes the best distinct children the parents of the next step.
    fn end_step(&mut self) {
        let children = &mut self.children;
        children.score();
        children.kept.sort_by_key(|child| Reverse(child.score));
        self.best = children.kept.first().map(|child| child.line.first_move.into()).or(self.best);
        (children.next, children.depth, children.bar) =
            (children.next + 1, children.depth + 1, i32::MIN);
        self.jobs.clear();
        if children.next >= children.outlook.pieces.len() {
            return;
        }

        let mut seen = HashSet::new();
        let kind_of = |line: &Line| children.outlook.pieces[usize::from(line.spare)].kind();
        let boards = children.kept.iter().map(|child| {
            let mut board = self.parents[child.parent as usize].0;
            board.place(&child.piece);
            (board, child.line)
        });
        let distinct = boards.filter(|(board, line)| {
            let state = kind_of(line).index() as u64
                | u64::from(line.back_to_back) << 5
                | u64::from(line.streak) << 6;
            let mix = |hash: u64, y| {
                (hash ^ u64::from(board.row(y)) << 16)
                    .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                    .rotate_left(29)
            };
            seen.insert((0..board.stack_height()).fold(state, mix))
        });
        self.parents = distinct.take(children.width).collect();
        let next_kind = children.outlook.pieces[children.next].kind();
        for (parent, (_, line)) in (0..).zip(&self.parents) {
            self.jobs.push((parent, false));
            if children.outlook.has_spare && kind_of(line) != next_kind {
                self.jobs.push((parent, true));
            }
        }
        self.jobs.sort_by_key(|&job| children.piece_for(&self.parents, job));
        children.kept.clear();
    }
}

impl Children {
    fn piece_for(&self, parents: &[(Board, Line)], (parent, uses_spare): (u32, bool)) -> usize {
        if uses_spare { parents[parent as usize].1.spare.into() } else { self.next }
    }

    #[inline]
    fn add(&mut self, parent: u32, board: &Board, mut line: Line, step: Move) {
        if step.piece.y() >= self.rules.spec().height {
            return;
        }
        let (lines, is_empty) = self.batch.push_child(board, &step.piece);
        let placed = if step.uses_spare {
            std::mem::replace(&mut line.spare, self.next as u8).into()
        } else {
            self.next
        };
        if self.worth[placed].0 && (lines == 0 || step.spin != Spin::Full) {
            line.earned += self.weights[WastedT];
        }
        if lines == 0 {
            line.streak = 0;
        } else {
            self.reward(&mut line, lines, step.spin, is_empty);
        }
        let spare = self
            .worth
            .get(usize::from(line.spare))
            .filter(|_| self.outlook.has_spare)
            .map_or(0, |worth| worth.1);
        let score = line.earned + spare + if line.back_to_back { self.weights[InChain] } else { 0 };
        self.unscored.push(Child { score, parent, piece: step.piece, line });
        if self.batch.is_full() {
            self.score();
            self.batch.expect_children(board);
        }
    }

    fn reward(&self, line: &mut Line, lines: u8, spin: Spin, is_empty: bool) {
        let weights = &self.weights;
        let chains = (lines >= 4 || spin != Spin::None) && self.rules.spec().scoring.back_to_back;
        let rows =
            self.rules.attack(spin, lines, chains && line.back_to_back, line.streak, is_empty);
        let kind = match (spin, lines) {
            (Spin::None, 1) => Single,
            (Spin::None, 2) => Double,
            (Spin::None, 3) => Triple,
            (Spin::None, _) => Tetris,
            (Spin::Mini, _) => Mini,
            (Spin::Full, 1) => SpinSingle,
            (Spin::Full, 2) => SpinDouble,
            (Spin::Full, _) => SpinTriple,
        };
        line.earned += i32::from(rows) * (weights[Attack] + weights[Delay] * self.depth)
            + weights[kind]
            + weights[Combo] * i32::from(line.streak)
            + if line.back_to_back && !chains { weights[BrokenChain] } else { 0 };
        (line.back_to_back, line.streak) = (chains, line.streak.saturating_add(1));
    }

    /// Scores the boards in the batch, and keeps those that may be among the best.
    fn score(&mut self) {
        let (spec, waiting) = (self.rules.spec(), usize::from(self.outlook.garbage_waiting));
        let rows =
            |quarters: usize| (usize::from(spec.height) * quarters / 4).saturating_sub(waiting);
        let judge = Judge {
            batch: &self.batch,
            weights: &self.weights,
            width: spec.width,
            high: rows(2),
            dangerous: rows(3),
        };
        let scores = self.instructions.run(judge);
        let scored = self
            .unscored
            .drain(..)
            .zip(scores)
            .map(|(child, board)| Child { score: child.score + board, ..child });
        self.kept.extend(scored.filter(|child| child.score > self.bar));
        self.made += self.batch.len() as u64;
        self.batch.clear();
        // Twice the width is kept, since many will turn out to be the same board.
        let enough = 2 * self.width;
        if self.kept.len() >= 2 * enough + Batch::CAPACITY {
            self.bar =
                self.kept.select_nth_unstable_by_key(enough, |child| Reverse(child.score)).1.score;
            self.kept.truncate(enough);
        }
    }
}
