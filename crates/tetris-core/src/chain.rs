//! Combos and back-to-back: how one clear raises the worth of the next.

use crate::rules::Tables;
use crate::{RuleSource, Spin};

/// The combo and the back-to-back bonus that a game carries from lock to lock.
///
/// A game keeps its own. A search that looks ahead without playing can carry a copy on:
///
/// ```
/// use tetris_core::{Game, Preset, Spin};
///
/// let rules = Preset::Modern;
/// let mut chain = Game::new(rules, 1).chain();
/// assert_eq!(chain.lock(&rules, 4, Spin::None, false).attack(&rules), 4);
/// assert_eq!(chain.lock(&rules, 2, Spin::Full, false).attack(&rules), 4 + 1);
/// assert_eq!((chain.streak(), chain.is_back_to_back()), (2, true));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    streak: u8,
    /// The spins and clears of four in a row. Each but the first has earned the bonus.
    difficult: u8,
}

impl Chain {
    /// A chain with this [`streak`](Self::streak), that [is back-to-back](Self::is_back_to_back)
    /// or not.
    pub const fn new(streak: u8, back_to_back: bool) -> Self {
        Self { streak, difficult: back_to_back as u8 }
    }

    /// The same with so many [`bonuses`](Self::bonuses), up to 254. With any it is back-to-back.
    #[must_use]
    pub const fn with_bonuses(self, bonuses: u8) -> Self {
        let is_back_to_back = bonuses > 0 || self.is_back_to_back();
        Self { difficult: bonuses.saturating_add(is_back_to_back as u8), ..self }
    }

    /// How many back-to-back bonuses have been earned in a row.
    pub const fn bonuses(self) -> u8 {
        self.difficult.saturating_sub(1)
    }

    /// The number of clears in a row so far: the next one's [`Lock::combo`](crate::Lock::combo).
    pub const fn streak(self) -> u8 {
        self.streak
    }

    /// Whether a spin or a clear of four would now earn the back-to-back bonus.
    pub const fn is_back_to_back(self) -> bool {
        self.difficult != 0
    }

    pub(crate) const fn to_bytes(self) -> [u8; 2] {
        [self.streak, self.difficult]
    }

    pub(crate) const fn from_bytes([streak, difficult]: [u8; 2]) -> Self {
        Self { streak, difficult }
    }

    /// Carries the chain on past a lock that clears so many `lines`, and may leave the board empty.
    #[inline]
    pub fn lock(&mut self, rules: &impl RuleSource, lines: u8, spin: Spin, empty: bool) -> Clear {
        if lines == 0 {
            self.streak = 0;
            return Clear { lines, spin, combo: 0, bonuses: 0, perfect: false };
        }
        let difficult = lines >= 4 || spin != Spin::None;
        let bonuses = if difficult { self.difficult } else { 0 };
        let clear = Clear { lines, spin, combo: self.streak, bonuses, perfect: empty };
        self.streak = self.streak.saturating_add(1);
        let goes_on = difficult && rule!(rules, spec.scoring.back_to_back);
        self.difficult = if goes_on { bonuses.saturating_add(1) } else { 0 };
        clear
    }
}

/// What a lock cleared, which may be nothing, and the bonuses that go with that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clear {
    pub(crate) lines: u8,
    pub(crate) spin: Spin,
    pub(crate) combo: u8,
    /// The back-to-back bonuses in a row, if this clear is the last of them.
    pub(crate) bonuses: u8,
    pub(crate) perfect: bool,
}

impl Clear {
    /// The rows of garbage that it earns.
    #[inline]
    pub fn attack(self, rules: &impl RuleSource) -> u8 {
        if self.lines == 0 || !rule!(rules, index.has_garbage) {
            return 0;
        }
        self.rows(rules)
    }

    #[inline(never)]
    fn rows(self, rules: &impl RuleSource) -> u8 {
        let for_perfect_clear =
            if self.perfect { rule!(rules, index.perfect_clear_rows) } else { 0 };
        if for_perfect_clear > 0 && !rule!(rules, index.perfect_clear_adds) {
            return for_perfect_clear;
        }
        let tables = Tables(rules);
        let mut rows = u32::from(tables.rows(self.spin, self.lines));
        if self.bonuses != 0 {
            rows += u32::from(rule!(rules, index.back_to_back_rows));
            rows += u32::from(tables.back_to_back_steps(self.bonuses));
        }
        if self.combo != 0 {
            rows +=
                rows * u32::from(self.combo) * u32::from(rule!(rules, index.combo_quarters)) / 4;
        }
        rows += u32::from(tables.combo_rows(self.combo));
        rows = rows.max(tables.combo_floor(self.combo).into()) + u32::from(for_perfect_clear);
        u8::try_from(rows).unwrap_or(u8::MAX)
    }

    /// The points that it earns before they are multiplied. The rules' check keeps them in 16 bits.
    #[inline]
    pub(crate) fn points(self, rules: &impl RuleSource) -> u16 {
        let mut points = Tables(rules).points(self.spin, self.lines);
        if self.bonuses != 0 {
            points += points / 2;
        }
        if self.perfect {
            points += if self.bonuses != 0 && self.lines >= 4 {
                rule!(rules, spec.scoring.perfect_clear_back_to_back)
            } else {
                Tables(rules).perfect_clear_points(self.lines)
            };
        }
        points + u16::from(self.combo) * u16::from(rule!(rules, spec.scoring.combo))
    }
}
