//! Moving the piece in play.

use super::Game;
use crate::rules::{Locking, Multiplier};
use crate::{ColourLayer, Direction, DropOutcome, Ending, Lock, Mode, Piece, RuleSource, Turn};

/// The result of a step down, before the next piece has come.
pub(crate) enum Step {
    Fell,
    Landed,
    MustLock,
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Moves the piece a column. False if it is blocked.
    #[inline]
    pub fn shift(&mut self, direction: Direction) -> bool {
        self.nudge(direction.dx(), 0)
    }

    /// Turns the piece, with the first kick that fits. False if none does.
    pub fn rotate(&mut self, turn: Turn) -> bool {
        self.turn(turn).is_some()
    }

    /// Swaps the piece with the one in the hold, or with the next if the hold is empty. False if
    /// the rules have no hold, it has been used since the last lock, or no piece would come.
    ///
    /// The game ends if the piece that comes out cannot start.
    pub fn hold(&mut self) -> bool {
        self.hold_and_turn(None)
    }

    /// Holds, and has the piece that comes out start after `turn`.
    #[inline]
    pub(crate) fn hold_and_turn(&mut self, turn: Option<Turn>) -> bool {
        if !self.can_hold() {
            return false;
        }
        let held = self.held.replace(self.deal);
        self.spawn(held, turn);
        self.hold_used = true;
        true
    }

    /// Moves the piece down a row, as gravity does.
    ///
    /// Unless the rules lock [at once](Locking::Immediate), the first blocked step lands and the
    /// next one locks. After a lock the next piece is in play.
    pub fn step_down(&mut self) -> DropOutcome {
        self.step_for(0)
    }

    /// A [`step_down`](Self::step_down) that earns the rules' points for soft drop. Where
    /// [soft drop locks](crate::rules::RuleSpec::soft_drop_locks), its first blocked step does.
    pub fn soft_drop(&mut self) -> DropOutcome {
        self.count_soft_frames(1);
        if rule!(self.rules, spec.soft_drop_locks) && self.is_grounded() {
            return self.lock_and_spawn(false);
        }
        self.step_for(rule!(self.rules, spec.scoring.soft_drop))
    }

    /// Drops the piece to its [ghost](Self::ghost) and locks it. This works under any rules: it is
    /// only the button that some of them lack.
    ///
    /// While the game waits to be [dealt](Self::deal) a piece, this and the steps do nothing, and
    /// return [`Landed`](DropOutcome::Landed).
    pub fn hard_drop(&mut self) -> DropOutcome {
        self.lock_and_spawn(true)
    }

    fn step_for(&mut self, points: u8) -> DropOutcome {
        match self.step(points) {
            Step::Fell => DropOutcome::Fell,
            Step::Landed if !self.is_over() => DropOutcome::Landed,
            Step::Landed | Step::MustLock => self.lock_and_spawn(false),
        }
    }

    pub(super) fn lock_and_spawn(&mut self, hard_drop: bool) -> DropOutcome {
        let Some(lock) = self.lock(hard_drop, 0) else {
            return if self.is_starved() {
                DropOutcome::Landed
            } else {
                DropOutcome::GameOver(None)
            };
        };
        self.spawn_after_lock(None);
        self.outcome(lock)
    }

    pub(crate) fn step(&mut self, points: u8) -> Step {
        if self.nudge(0, -1) {
            self.landed = false;
            self.add_points(u32::from(points));
            Step::Fell
        } else if self.landed || matches!(rule!(self.rules, spec.locking), Locking::Immediate) {
            Step::MustLock
        } else {
            self.landed = self.piece.is_some();
            Step::Landed
        }
    }

    /// Turns the piece if it can, and returns whether a kick lifted it.
    #[inline(always)]
    pub(crate) fn turn(&mut self, turn: Turn) -> Option<bool> {
        let piece = self.piece.as_mut()?;
        let turned = piece.turned(&self.rules, &self.board, turn)?;
        *piece = turned.piece;
        self.last_kick = Some(self.counted_kick(turn, turned.kick));
        Some(turned.lifted)
    }

    /// The kick as the T-spin rule counts it.
    #[inline(always)]
    pub(super) fn counted_kick(&self, turn: Turn, kick: u8) -> u8 {
        if turn == Turn::Half && !rule!(self.rules, spec.scoring.half_turn_upgrades) {
            0
        } else {
            kick
        }
    }

    /// Notes frames of soft drop, if the rules reward them.
    #[inline]
    pub(crate) fn count_soft_frames(&mut self, frames: u8) {
        if let Some(extra) = self.extra.get_mut()
            && rule!(self.rules, spec.scoring.multiplier) == Multiplier::Arcade
            && self.piece.is_some()
        {
            extra.soft_frames = extra.soft_frames.saturating_add(frames);
        }
    }

    pub(crate) fn outcome(&self, lock: Lock) -> DropOutcome {
        match lock.lines() {
            _ if self.is_over() => DropOutcome::GameOver(Some(lock)),
            0 => DropOutcome::Locked(lock),
            1..4 => DropOutcome::Cleared(lock),
            4.. => DropOutcome::ClearedFour(lock),
        }
    }

    pub(crate) fn can_shift(&self, direction: Direction) -> bool {
        let fits = |piece: &Piece| {
            self.board.fits_at(piece, piece.x.wrapping_add_signed(direction.dx()), piece.y)
        };
        self.piece.as_ref().is_some_and(fits)
    }

    #[inline]
    fn nudge(&mut self, dx: i8, dy: i8) -> bool {
        let Some(piece) = &mut self.piece else { return false };
        let (x, y) = (piece.x.wrapping_add_signed(dx), piece.y.wrapping_add_signed(dy));
        let fits = self.board.fits_at(piece, x, y);
        if fits {
            (piece.x, piece.y) = (x, y);
            self.last_kick = None;
        }
        fits
    }

    pub(super) fn top_out(&mut self) {
        if self.mode == Mode::Zen {
            self.board.clear();
            self.colours = C::blank();
            self.garbage_rows = 0;
        } else {
            self.end(Ending::ToppedOut);
        }
    }
}
