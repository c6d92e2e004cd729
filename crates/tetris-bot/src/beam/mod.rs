//! The search: one piece at a time, keeping only the best boards of each step.
//!
//! With a hold there is always one piece to spare: the one in the hold, or the one in play while the
//! hold is empty. Each step places either that or the next of the queue, and spares the other.

mod children;
mod grounded;

use std::cmp::Reverse;
use std::collections::HashSet;

use children::{Children, Line};
use tetris_core::{Board, Choice, Kind, Piece, Rules, Spin};

use crate::evaluation::Judge;
use crate::evaluation::network::ROW;
use crate::generator::{Batch, Generator};
use crate::outlook::Outlook;

/// A way to place a piece: the first step of a line of play, or a later one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) piece: Piece,
    pub(crate) spin: Spin,
    pub(crate) uses_spare: bool,
}

impl Move {
    /// A choice of the game that `outlook` is of.
    pub(crate) fn first(choice: Choice, outlook: &Outlook, is_hold_full: bool) -> Self {
        let uses_spare = outlook.has_spare && choice.hold == is_hold_full;
        Self { piece: choice.piece, spin: choice.spin, uses_spare }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Beam {
    generator: Generator,
    children: Children,
    parents: Vec<(Board, Line)>,
    /// The parents still to expand in this step, and whether by their spare piece; by piece.
    jobs: Vec<(u32, bool)>,
    best: Option<usize>,
    /// The score of the best line, unless all have lost.
    value: Option<i32>,
}

impl Beam {
    pub(crate) fn new(rules: &Rules, judge: Judge, outlook: Outlook) -> Self {
        Self {
            generator: Generator::new(rules),
            children: Children::new(rules, judge, outlook),
            parents: Vec::new(),
            jobs: Vec::new(),
            best: None,
            value: None,
        }
    }

    /// Starts a search that makes about `nodes` boards, and takes its first step.
    pub(crate) fn start(&mut self, outlook: &Outlook, first_moves: &[Move], nodes: u64) {
        let children = &mut self.children;
        children.start(outlook, nodes);
        let line = Line::starting(outlook);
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

    /// What that line is worth, in rows of garbage. Minus infinity if every line loses.
    pub(crate) fn value(&self) -> f32 {
        self.value.map_or(f32::NEG_INFINITY, |score| score as f32 / ROW as f32)
    }

    /// The first moves of the lines that are being followed, the best first.
    pub(crate) fn leading(&self) -> impl Iterator<Item = usize> {
        self.parents.iter().map(|(_, line)| line.first_move.into())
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
        let (rest, start) = (jobs.len() - same, children.outlook.pieces[last]);
        let is_grounded = children.outlook.lands_at_once && children.judge.is_careful();
        let mut batch = Batch::new();
        for &(parent, _) in &jobs[rest..] {
            let (board, line) = &parents[parent as usize];
            batch.push_after(board, line.chain.streak() > 0);
        }

        let mut placements = (!is_grounded).then(|| generator.placements(&batch, &start));
        for (index, (parent, uses_spare)) in jobs.drain(rest..).enumerate() {
            let (board, line) = &parents[parent as usize];
            children.batch.expect_children(board);
            let landings = if is_grounded {
                grounded::placements(&children.rules, board, start)
            } else {
                Vec::new()
            };
            let mut add =
                |piece, spin| children.add(parent, board, *line, Move { piece, spin, uses_spare });
            match &mut placements {
                Some(placements) => placements.for_each(index, |it| add(it.piece(), it.spin())),
                None => landings.into_iter().for_each(|piece| add(piece, Spin::None)),
            }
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
        children.next_step();
        let is_last = children.next >= children.end();

        let mut seen = HashSet::new();
        let kind_at = |place: usize| children.outlook.pieces.get(place).map(Piece::kind);
        let kind_of = |line: &Line| kind_at(line.spare.into());
        let mut distinct = (children.kept.iter())
            .map(|child| {
                let mut board = self.parents[child.parent as usize].0;
                board.place(&child.piece);
                (board, child)
            })
            .filter(|(board, child)| {
                children.lets_next_start(board, &child.line)
                    && seen.insert(key(board, &child.line, kind_of(&child.line)))
            })
            .peekable();
        let best = distinct.peek().map(|(_, child)| child);
        self.value = best.map(|child| child.score);
        self.best = best.map(|child| child.line.first_move.into()).or(self.best);
        let width = if is_last { 0 } else { children.width };
        self.parents = distinct.take(width).map(|(board, child)| (board, child.line)).collect();

        self.jobs.clear();
        for (parent, (_, line)) in (0..).zip(&self.parents) {
            let next_kind = kind_at(children.next);
            self.jobs.extend(next_kind.map(|_| (parent, false)));
            if children.outlook.has_spare && kind_of(line) != next_kind {
                self.jobs.push((parent, true));
            }
        }
        self.jobs.sort_by_key(|&job| children.piece_for(&self.parents, job));
        children.kept.clear();
    }
}

/// A hash that is the same for lines that have come to the same.
fn key(board: &Board, line: &Line, spare: Option<Kind>) -> u64 {
    let chain = [line.chain.is_back_to_back().into(), line.chain.streak(), line.chain.bonuses()];
    let rows = (0..board.stack_height()).map(|y| board.row(y));
    let state =
        chain.into_iter().chain([spare.map_or(0, Kind::index) as u8, line.risen]).map(u16::from);
    state.chain(rows).fold(1, |hash: u64, part| {
        (hash ^ u64::from(part)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    })
}
