//! Locking a piece: clears, points and levels.

use super::Game;
use super::rising::Risen;
use crate::backend::count_up;
use crate::extended::EXTENDED;
use crate::rules::{LevelUp, Multiplier};
use crate::{ColourLayer, Ending, Lock, Mode, RuleSource, Spin};

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// Drops the piece in play, if there is one, and locks it. The next is not brought on. The
    /// newest `on_its_way` rows of waiting garbage cannot rise.
    #[inline(always)]
    pub(crate) fn lock(&mut self, hard_drop: bool, on_its_way: u16) -> Option<Lock> {
        let resting_row = self.board.resting_row(self.piece.as_ref()?);
        let mut piece = self.piece.take()?;
        let fallen = piece.y - resting_row;
        piece.y = resting_row;
        if hard_drop {
            let points = u16::from(fallen) * u16::from(rule!(self.rules, spec.scoring.hard_drop));
            self.add_points(points.into());
        }
        let spin = match self.last_kick {
            Some(kick) if fallen == 0 && rule!(self.rules, spec.scoring.t_spins) => {
                Spin::after_turn(&piece, kick, &self.board)
            }
            _ => Spin::None,
        };

        let cleared = self.board.lock(&piece);
        self.colours.lock(&piece, cleared);
        self.hold_used = false;
        let lines = self.count(cleared, piece.y);
        let clear = self.chain.lock(&self.rules, lines, spin, self.board.stack_height() == 0);

        let level_before = self.level;
        self.work_towards_level(lines);
        let mut points = u32::from(clear.points(&self.rules));
        if let Some(multiplier) = self.arcade_multiplier(level_before, lines) {
            points = points.saturating_mul(multiplier);
            self.add_points(points);
        } else if points != 0 {
            points *= self.multiplier(level_before);
            self.add_points(points);
        }

        let attack = clear.attack(&self.rules);
        let sent = self.cancel_garbage(attack);
        let Risen { rows: risen, overflowed } =
            if lines == 0 { self.raise_after_lock(on_its_way) } else { Risen::default() };

        if self.has_reached_goal() {
            self.end(Ending::GoalReached);
        } else if overflowed
            || piece.y >= rule!(self.rules, spec.height) && rule!(self.rules, spec.lock_out)
        {
            self.top_out();
        }
        let (hard_drop, level_up) =
            (hard_drop.then_some(fallen), self.has_levelled_up(level_before));
        Some(Lock { piece, hard_drop, cleared, clear, level_up, points, attack, sent, risen })
    }

    fn has_reached_goal(&self) -> bool {
        match self.mode {
            Mode::Dig => self.garbage_rows == 0 && self.rows_buried() == 0,
            Mode::Master if EXTENDED => self.level >= Mode::MASTER_LEVEL,
            _ => self.line_goal().is_some_and(|goal| self.lines >= goal),
        }
    }

    pub(super) fn add_points(&mut self, points: u32) {
        count_up(&mut self.score, points);
    }

    /// Counts a piece, and the rows that it has `cleared` from row `y` up. Returns their number.
    #[inline]
    fn count(&mut self, mut cleared: u8, mut y: u8) -> u8 {
        let (mut lines, garbage_rows) = (0, self.garbage_rows);
        while cleared != 0 {
            lines += cleared & 1;
            self.garbage_rows -= cleared & u8::from(y < garbage_rows);
            (cleared, y) = (cleared >> 1, y + 1);
        }
        count_up(&mut self.pieces, 1);
        count_up(&mut self.lines, lines.into());
        lines
    }

    fn multiplier(&self, level_before: u16) -> u32 {
        u32::from(match rule!(self.rules, spec.scoring.multiplier) {
            Multiplier::None | Multiplier::Arcade => 1,
            Multiplier::Level => level_before,
            Multiplier::NewLevelPlusOne => self.level.saturating_add(1),
        })
    }

    /// That of [`Multiplier::Arcade`], if the rules have it. It carries the combo on.
    #[inline]
    fn arcade_multiplier(&mut self, level_before: u16, lines: u8) -> Option<u32> {
        let is_arcade = rule!(self.rules, spec.scoring.multiplier) == Multiplier::Arcade;
        let extra = self.extra.get_mut().filter(|_| is_arcade)?;
        extra.combo_growth = match lines {
            0 => 0,
            _ => extra.combo_growth.saturating_add(2 * lines - 2),
        };
        let for_level = (u32::from(level_before) + u32::from(lines)).div_ceil(4);
        let frames = u32::from(core::mem::take(&mut extra.soft_frames));
        Some((for_level + frames) * (1 + u32::from(extra.combo_growth)))
    }

    #[inline]
    fn has_levelled_up(&self, before: u16) -> bool {
        match rule!(self.rules, spec.levels.up) {
            LevelUp::Sections { .. } => self.level / Mode::SECTION != before / Mode::SECTION,
            _ => self.level != before,
        }
    }

    #[inline]
    fn work_towards_level(&mut self, lines: u8) {
        let (done, each) = match rule!(self.rules, spec.levels.up) {
            _ if self.mode == Mode::Zen => return,
            LevelUp::Never => return,
            LevelUp::Lines(each) => (lines, each),
            LevelUp::Pieces(each) => (1, each),
            LevelUp::Sections { last } => {
                self.level = self.level.saturating_add(lines.into()).min(last);
                return;
            }
        };
        for _ in 0..done {
            self.until_level -= 1;
            if self.until_level == 0 {
                self.until_level = u16::from(each);
                self.level = self.level.saturating_add(1);
            }
        }
    }
}
