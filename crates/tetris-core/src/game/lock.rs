//! Locking a piece: clears, spins, points, levels and garbage.

use super::Game;
use crate::rules::tables::Tables;
use crate::rules::{LevelUp, Multiplier};
use crate::{ColourLayer, Ending, Lock, Mode, Piece, Rotation, RuleSource, Spin};

/// The kick, counted from 0, that makes a full spin of what would be a mini.
const FIFTH_KICK: u8 = 4;

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Drops the piece in play, if there is one, and locks it. The next is not brought on.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn lock(&mut self, hard_drop: bool) -> Option<Lock> {
        let resting_row = self.board.resting_row(self.piece.as_ref()?);
        let mut piece = self.piece.take()?;
        let rows = piece.y - resting_row;
        piece.y -= rows;
        if hard_drop {
            self.add_points(u32::from(
                u16::from(rows) * u16::from(rule!(self.rules, spec.scoring.hard_drop)),
            ));
        }
        let hard_drop = hard_drop.then_some(rows);
        let spin = if rows == 0 { self.spin(&piece) } else { Spin::None };
        // With constants for the commonest lock, most of what follows is compiled away.
        Some(match (spin, self.board.lock(&piece)) {
            (Spin::None, 0) if R::FAST => self.follow_lock(piece, hard_drop, Spin::None, 0),
            (spin, cleared) => self.follow_lock(piece, hard_drop, spin, cleared),
        })
    }

    /// Does all that follows once the board has taken `piece`, and lost the rows in `cleared`.
    #[inline(always)]
    fn follow_lock(
        &mut self,
        piece: Piece,
        hard_drop: Option<u8>,
        spin: Spin,
        cleared: u8,
    ) -> Lock {
        let mut lock = Lock {
            piece,
            hard_drop,
            spin,
            cleared,
            lines: 0,
            back_to_back: false,
            combo: 0,
            perfect_clear: false,
            level_up: false,
            points: 0,
            attack: 0,
            sent: 0,
            risen: 0,
        };
        self.colours.lock(&piece, lock.cleared);
        self.hold_used = false;
        self.count(&mut lock);
        self.reward(&mut lock);

        let fits = !rule!(self.rules, index.has_garbage) || self.exchange_garbage(&mut lock);
        if self.has_reached_goal() {
            self.end(Ending::GoalReached);
        } else if !fits || piece.y >= rule!(self.rules, spec.height) {
            self.top_out();
        }
        lock
    }

    fn has_reached_goal(&self) -> bool {
        match self.mode {
            Mode::Dig => self.garbage_rows == 0,
            mode => mode.line_goal().is_some_and(|goal| self.lines >= goal),
        }
    }

    pub(super) fn add_points(&mut self, points: u32) {
        count_up(&mut self.score, points);
    }

    /// The three-corner rule.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn spin(&self, piece: &Piece) -> Spin {
        let (true, Some(kick)) = (rule!(self.rules, spec.scoring.t_spins), self.last_kick) else {
            return Spin::None;
        };
        let Some(pointing) = Tables(&self.rules).t_pointing(piece) else {
            return Spin::None;
        };
        // The 3x3 square round the T's centre overhangs its flat side.
        let left = piece.x.wrapping_sub(u8::from(pointing == Rotation::Right));
        let bottom = piece.y.wrapping_sub(u8::from(pointing == Rotation::Up));
        let (mut corners, mut ahead) = (0, 0);
        // Clockwise from the top left, so that corners n and n + 1 lie ahead of rotation n.
        for corner in 0..4u8 {
            let x = left.wrapping_add(if matches!(corner, 1 | 2) { 2 } else { 0 });
            let y = bottom.wrapping_add(if corner < 2 { 2 } else { 0 });
            if self.board.is_blocked(x, y) {
                corners += 1u8;
                ahead += u8::from(corner.wrapping_sub(pointing as u8) % 4 < 2);
            }
        }
        match corners {
            0..3 => Spin::None,
            _ if ahead == 2 || kick == FIFTH_KICK => Spin::Full,
            _ => Spin::Mini,
        }
    }

    /// Counts the piece and its lines, and carries on the combo and the back-to-back chain.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn count(&mut self, lock: &mut Lock) {
        let garbage_rows = self.garbage_rows;
        let (mut cleared, mut y) = (lock.cleared, lock.piece.y);
        while cleared != 0 {
            lock.lines += cleared & 1;
            self.garbage_rows -= cleared & u8::from(y < garbage_rows);
            (cleared, y) = (cleared >> 1, y + 1);
        }
        count_up(&mut self.pieces, 1);
        count_up(&mut self.lines, u32::from(lock.lines));
        if lock.lines == 0 {
            self.streak = 0;
            return;
        }
        lock.combo = self.streak;
        self.streak = self.streak.saturating_add(1);
        let difficult = lock.lines >= 4 || lock.spin != Spin::None;
        lock.back_to_back = difficult && self.back_to_back;
        self.back_to_back = difficult && rule!(self.rules, spec.scoring.back_to_back);
        lock.perfect_clear = self.board.stack_height() == 0;
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn reward(&mut self, lock: &mut Lock) {
        let level_before = self.level;
        self.work_towards_level(lock.lines);
        lock.level_up = self.level != level_before;

        let tables = Tables(&self.rules);
        // The rules' check keeps this sum within 16 bits.
        let mut points = tables.points(lock.spin, lock.lines);
        if lock.back_to_back {
            points += points / 2;
        }
        if lock.perfect_clear {
            points += if lock.back_to_back && lock.lines >= 4 {
                rule!(self.rules, spec.scoring.perfect_clear_back_to_back)
            } else {
                tables.perfect_clear_points(lock.lines)
            };
        }
        points += u16::from(lock.combo) * u16::from(rule!(self.rules, spec.scoring.combo));
        let multiplier = match rule!(self.rules, spec.scoring.multiplier) {
            Multiplier::None => 1,
            Multiplier::Level => level_before,
            Multiplier::NewLevelPlusOne => self.level.saturating_add(1),
        };
        lock.points = u32::from(points) * u32::from(multiplier);
        self.add_points(lock.points);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn work_towards_level(&mut self, lines: u8) {
        let (done, each) = match rule!(self.rules, spec.levels.up) {
            _ if self.mode == Mode::Zen => return,
            LevelUp::Never => return,
            LevelUp::Lines(each) => (lines, each),
            LevelUp::Pieces(each) => (1, each),
        };
        for _ in 0..done {
            self.until_level -= 1;
            if self.until_level == 0 {
                self.until_level = u16::from(each);
                self.level = self.level.saturating_add(1);
            }
        }
    }

    /// A clear cancels waiting garbage and sends the rest of its attack; any other lock lets the
    /// garbage rise. False if that pushed a cell out of the board.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn exchange_garbage(&mut self, lock: &mut Lock) -> bool {
        if lock.lines > 0 {
            lock.attack = Tables(&self.rules).attack(
                lock.spin,
                lock.lines,
                lock.back_to_back,
                lock.combo,
                lock.perfect_clear,
            );
            lock.sent = lock.attack;
            while lock.sent > 0 && self.waiting.take_row().is_some() {
                lock.sent -= 1;
            }
            return true;
        }
        let mut fits = true;
        while let Some(hole) = self.waiting.take_row() {
            fits &= self.board.raise(hole);
            self.colours.raise();
            self.garbage_rows = (self.garbage_rows + 1).min(self.board.height());
            lock.risen = lock.risen.saturating_add(1);
        }
        fits
    }
}

#[cfg_attr(target_arch = "avr", inline(never))]
#[cfg_attr(not(target_arch = "avr"), inline)]
fn count_up(counter: &mut u32, by: u32) {
    *counter = counter.saturating_add(by);
}
