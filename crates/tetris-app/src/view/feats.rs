//! The feats that a game counts, and which rules have each.

use tetris_core::spin::Corners;
use tetris_core::{Piece, Rotation, Rules};

use crate::playing::{Stats, is_long};
use crate::words::Word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feat {
    Tetrises,
    Spins,
    BestCombo,
}

impl Feat {
    pub(crate) const ALL: [Self; 3] = [Self::Tetrises, Self::Spins, Self::BestCombo];

    pub(crate) const fn label(self) -> Word {
        match self {
            Self::Tetrises => Word::Tetrises,
            Self::Spins => Word::Spins,
            Self::BestCombo => Word::BestCombo,
        }
    }

    pub(crate) fn count(self, stats: &Stats) -> u32 {
        match self {
            Self::Tetrises => stats.tetrises,
            Self::Spins => stats.spins,
            Self::BestCombo => stats.best_combo.into(),
        }
    }

    /// Whether `rules` have it. A combo that earns no points may still earn garbage in a battle.
    pub(crate) fn is_in(self, rules: &Rules, is_battle: bool) -> bool {
        let mut pieces = rules.kinds().filter_map(|kind| Piece::new(rules, kind, Rotation::Up));
        let rules = rules.spec();
        let is_t = |piece| Corners::of(&piece, |_, _| ()).is_some();
        match self {
            Self::Tetrises => pieces.any(is_long),
            Self::Spins => rules.scoring.t_spins && pieces.any(is_t),
            Self::BestCombo => {
                let attack = rules.garbage.filter(|_| is_battle);
                rules.scoring.combo > 0
                    || attack
                        .is_some_and(|attack| attack.combo.as_slice().iter().any(|&rows| rows > 0))
            }
        }
    }
}
