//! What each move earns, and which of the boards that the moves make are worth keeping.

use std::cmp::Reverse;

use tetris_core::spin::Corners;
use tetris_core::{Board, Chain, Piece, Rules, Shape, Spin};

use super::Move;
use crate::evaluation::Weight::{self, *};
use crate::evaluation::{Judge, States};
use crate::generator::Batch;
use crate::outlook::Outlook;

/// What a step's gains count for when they are not put off at all.
const WHOLE: i32 = 1 << 10;

/// What a line of play has come to, apart from its board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) first_move: u16,
    /// Its place in [`Outlook::pieces`].
    pub(super) spare: u8,
    pub(super) chain: Chain,
    /// The rows of garbage that still wait, and that have risen. The bot cannot see their holes,
    /// so its boards leave them out.
    pub(super) waiting: u8,
    pub(super) risen: u8,
    pub(super) earned: i32,
}

impl Line {
    pub(super) fn starting(outlook: &Outlook) -> Self {
        let waiting = outlook.garbage_waiting.min(Board::MAX_HEIGHT.into()) as u8;
        Self { first_move: 0, spare: 0, chain: outlook.chain, waiting, risen: 0, earned: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub(super) score: i32,
    pub(super) parent: u32,
    pub(super) piece: Piece,
    pub(super) line: Line,
}

/// Makes, scores and sifts the boards of one step.
#[derive(Clone, Debug)]
pub(super) struct Children {
    pub(super) rules: Rules,
    pub(super) judge: Judge,
    pub(super) outlook: Outlook,
    /// For each piece of the outlook: whether it can spin, and the worth of sparing it.
    worth: Vec<(bool, i32)>,
    /// The place in the outlook of this step's piece from the queue.
    pub(super) next: usize,
    /// How much of [`WHOLE`] this step's gains count for, and the next's.
    discounts: [i32; 2],
    /// The most rows of garbage that can rise in this step.
    can_rise: u8,
    pub(super) width: usize,
    pub(super) batch: Batch,
    states: States,
    unscored: Vec<Child>,
    pub(super) kept: Vec<Child>,
    /// The score under which no child can be among the best.
    pub(super) bar: i32,
    /// How many have been made, in all searches.
    pub(super) made: u64,
}

impl Children {
    pub(super) fn new(rules: &Rules, judge: Judge, outlook: Outlook) -> Self {
        Self {
            rules: rules.clone(),
            judge,
            outlook,
            worth: Vec::new(),
            next: 0,
            discounts: [WHOLE; 2],
            can_rise: 0,
            width: 1,
            batch: Batch::new(),
            states: States::default(),
            unscored: Vec::new(),
            kept: Vec::new(),
            bar: i32::MIN,
            made: 0,
        }
    }

    /// Gets ready for a search that makes about `nodes` boards.
    pub(super) fn start(&mut self, outlook: &Outlook, nodes: u64) {
        let spec = self.rules.spec();
        let worth = outlook.pieces.iter().map(|piece| {
            let can_spin = spec.scoring.t_spins && Corners::of(piece, |_, _| ()).is_some();
            // It may start any way up.
            let is_long = [0xF000, 0x8888].map(Shape::from_bits).contains(&piece.shape());
            match (can_spin, is_long) {
                (true, _) => (true, self.judge.weights[SpareT]),
                (_, true) => (false, self.judge.weights[SpareI]),
                _ => (false, 0),
            }
        });
        self.worth = worth.collect();
        let steps =
            outlook.pieces.len().saturating_sub(1 + usize::from(outlook.has_spare)).max(1) as u64;
        let branches = u64::from(spec.width) * if outlook.has_spare { 5 } else { 3 };
        self.width = (nodes / (steps * branches)).clamp(1, 100_000) as usize;
        (self.next, self.outlook) = (usize::from(outlook.has_spare), outlook.clone());
        self.look_on(WHOLE);
        self.can_rise =
            self.most_at_once().min(outlook.garbage_ready.try_into().unwrap_or(u8::MAX));
        // The search before may have been stopped half way.
        self.batch.clear();
        self.unscored.clear();
        self.kept.clear();
        self.bar = i32::MIN;
    }

    pub(super) fn next_step(&mut self) {
        (self.next, self.bar, self.can_rise) = (self.next + 1, i32::MIN, self.most_at_once());
        self.look_on(self.discounts[1]);
    }

    fn look_on(&mut self, discount: i32) {
        self.judge.look_past(&self.outlook, self.next);
        // When the pieces run out, what a board promises only breaks ties.
        let is_end = self.outlook.is_last && self.next + 1 >= self.end();
        self.discounts =
            [discount, if is_end { WHOLE / 64 } else { self.judge.discounted(discount) }];
    }

    /// The value of `next` after the last step. Where the queue ends, the spare piece is played too.
    pub(super) fn end(&self) -> usize {
        self.outlook.pieces.len() + usize::from(self.outlook.is_last && self.outlook.has_spare)
    }

    fn most_at_once(&self) -> u8 {
        self.rules.spec().garbage.and_then(|attack| attack.most_at_once).unwrap_or(u8::MAX)
    }

    /// Whether this step's piece, if it is in sight, has room to start on `board`.
    pub(super) fn lets_next_start(&self, board: &Board, line: &Line) -> bool {
        let start = self.rules.spec().start;
        let is_raised = start.lift_after_clear && line.chain.streak() > 0;
        let is_only_spare = self.next == self.outlook.pieces.len() && self.next < self.end();
        let place = if is_only_spare { line.spare.into() } else { self.next };
        self.outlook.pieces.get(place).is_none_or(|piece| {
            (0..=if is_raised { board.height() } else { start.lift })
                .filter_map(|lift| piece.y().saturating_add(lift).checked_sub(line.risen))
                .any(|y| board.fits(&piece.at(piece.x(), y)))
        })
    }

    pub(super) fn piece_for(
        &self,
        parents: &[(Board, Line)],
        (parent, uses_spare): (u32, bool),
    ) -> usize {
        if uses_spare { parents[parent as usize].1.spare.into() } else { self.next }
    }

    #[inline]
    pub(super) fn add(&mut self, parent: u32, board: &Board, mut line: Line, step: Move) {
        let spec = self.rules.spec();
        let top =
            if spec.lock_out { spec.height } else { spec.total_height() - step.piece.height() + 1 };
        if step.piece.y() + line.risen >= top {
            return;
        }
        let weights = &self.judge.weights;
        let (lines, is_empty) = self.batch.push_child(board, &step.piece);
        let placed = if step.uses_spare {
            std::mem::replace(&mut line.spare, self.next as u8).into()
        } else {
            self.next
        };
        let is_wasted = self.worth[placed].0 && (lines == 0 || step.spin != Spin::Full);
        let mut gain = if is_wasted { weights[WastedT] } else { 0 };
        let before = line.chain;
        let clear = line.chain.lock(&self.rules, lines, step.spin, is_empty && line.risen == 0);
        if lines > 0 {
            let rows = clear.attack(&self.rules);
            let is_broken = before.is_back_to_back() && !line.chain.is_back_to_back();
            gain += i32::from(rows) * weights[Attack]
                + weights[weight_of(lines, step.spin)]
                + weights[Combo] * i32::from(before.streak())
                + if is_broken { weights[BrokenChain] } else { 0 };
            line.waiting = line.waiting.saturating_sub(rows);
        } else {
            let rising = line.waiting.min(self.can_rise);
            (line.waiting, line.risen) = (line.waiting - rising, line.risen + rising);
        }
        line.earned += (gain - self.judge.pace) * self.discounts[0] / WHOLE;

        let spare = usize::from(line.spare);
        let lift = line.risen + line.waiting;
        let kind = self.outlook.pieces.get(spare).unwrap_or(&step.piece).kind();
        self.states.set(self.unscored.len(), kind, line.chain, lift);
        let score = line.earned
            + self.worth.get(spare).filter(|_| self.outlook.has_spare).map_or(0, |worth| worth.1)
            + if line.chain.is_back_to_back() { weights[InChain] } else { 0 };
        self.unscored.push(Child { score, parent, piece: step.piece, line });
        if self.batch.is_full() {
            self.score();
            self.batch.expect_children(board);
        }
    }

    /// Scores the boards in the batch, and keeps those that may be among the best.
    pub(super) fn score(&mut self) {
        let scores = self.judge.score(&self.batch, &self.states);
        let scored = self.unscored.drain(..).zip(scores).map(|(child, board)| Child {
            score: child.score + board.saturating_mul(self.discounts[1]) / WHOLE,
            ..child
        });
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

const fn weight_of(lines: u8, spin: Spin) -> Weight {
    match (spin, lines) {
        (Spin::None, 1) => Single,
        (Spin::None, 2) => Double,
        (Spin::None, 3) => Triple,
        (Spin::None, _) => Tetris,
        (Spin::Mini, _) => Mini,
        (Spin::Full, 1) => SpinSingle,
        (Spin::Full, 2) => SpinDouble,
        (Spin::Full, _) => SpinTriple,
    }
}
