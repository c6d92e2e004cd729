//! What is announced when a piece locks.

use std::time::Duration;

use tetris_core::{Lock, Spin};
use tetris_formats::replay::MatchGame;

use super::Feat;
use crate::words::{Language, Word};

/// An announcement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallOuts {
    /// For how long it has been shown.
    pub age: Duration,
    /// What kind of feat it is.
    pub tone: Tone,
    /// Its lines, from the top.
    pub lines: Vec<CallOut>,
}

/// A line of an announcement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallOut {
    /// What it says.
    pub text: String,
    /// How much it stands out.
    pub weight: Weight,
}

/// What kind of feat is announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// An ordinary clear, or a hint.
    Plain,
    /// A T-spin.
    Spin,
    /// A tetris or a perfect clear.
    Great,
}

/// How much a line stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// What goes with the clear, such as a combo.
    Minor,
    /// The clear itself.
    Main,
    /// What it has earned: attack in a battle, and otherwise points.
    Reward,
    /// The largest of all, across the field, which is then empty.
    Banner,
}

impl CallOuts {
    /// What to announce for a lock; nothing for an ordinary one. `game` is as it stands after it.
    pub fn of(lock: &Lock, game: &MatchGame, is_battle: bool, language: Language) -> Option<Self> {
        use Weight::{Banner, Main, Minor, Reward};
        let say = |word| language.say(word).to_owned();
        let clears = [Word::Single, Word::Double, Word::Triple, Word::Tetris, Word::FiveLines];
        let clear = usize::from(lock.lines()).checked_sub(1).map(|index| say(clears[index]));
        let bonus = lock.is_back_to_back().then(|| match is_battle {
            true => format!("{} ×{}", say(Word::Bonuses), lock.bonuses()),
            false => say(Word::BackToBack),
        });
        let spin = match lock.spin() {
            Spin::None => None,
            Spin::Mini => Some(say(Word::MiniSpin)),
            Spin::Full => Some(say(Word::Spin)),
        };
        let is_combo = lock.combo() > 0 && Feat::BestCombo.is_in(game.rules(), is_battle);
        let reward = match (is_battle, lock.attack(), lock.points()) {
            (true, 0, _) | (false, _, 0) => None,
            (true, rows, _) => Some(format!("{} +{rows}", say(Word::Attack))),
            (false, _, points) => Some(format!("+{points}")),
        };
        let lines = [
            (bonus, Minor),
            (spin, if clear.is_some() { Minor } else { Main }),
            (clear, Main),
            (lock.is_perfect_clear().then(|| say(Word::PerfectClear)), Banner),
            (is_combo.then(|| language.fill(Word::Combo, &[&lock.combo()])), Minor),
            (lock.is_level_up().then(|| language.fill(Word::LevelUp, &[&game.level()])), Minor),
            (reward, Reward),
        ];
        let lines =
            lines.into_iter().filter_map(|(text, weight)| Some(CallOut { text: text?, weight }));
        let tone = match lock.spin() {
            Spin::None if lock.lines() >= 4 || lock.is_perfect_clear() => Tone::Great,
            Spin::None => Tone::Plain,
            _ => Tone::Spin,
        };
        let said = Self { age: Duration::ZERO, tone, lines: lines.collect() };
        said.lines.iter().any(|line| line.weight != Reward).then_some(said)
    }

    /// One word, which stays for as long as it holds true.
    pub(super) fn standing(text: &str) -> Self {
        let lines = vec![CallOut { text: text.into(), weight: Weight::Main }];
        Self { age: super::EFFECT_TIME / 4, tone: Tone::Plain, lines }
    }

    /// The line that goes across the field.
    pub fn banner(&self) -> Option<&str> {
        self.lines.iter().find(|line| line.weight == Weight::Banner).map(|line| &*line.text)
    }

    /// The other lines.
    pub fn beside(&self) -> impl Iterator<Item = &CallOut> {
        self.lines.iter().filter(|line| line.weight != Weight::Banner)
    }
}
