//! A match, with what a player is told about it: statistics, effects and call-outs.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetris_core::{Event, Input, Lock, Millis, Player, Spin};
use tetris_formats::Error;
use tetris_formats::replay::{Header, Match, Replay};

use crate::sound::Sound;
use crate::{Language, Word};

/// The most locks that are remembered for effects.
const REMEMBERED: usize = 8;

/// What one player has done, beyond what the game itself counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    /// Clears of four lines or more.
    pub tetrises: u32,
    /// T-spins, minis included.
    pub spins: u32,
    /// The longest combo.
    pub best_combo: u8,
    /// Times the board was emptied.
    pub perfect_clears: u32,
    /// Rows of garbage earned.
    pub attack: u32,
}

/// What to announce for a lock, a line each; nothing for an ordinary one. `level` is the level
/// after it.
pub fn call_outs(lock: &Lock, level: u16, language: Language) -> Vec<String> {
    let lines = [Word::Single, Word::Double, Word::Triple, Word::Tetris, Word::FiveLines];
    let words = [
        lock.is_back_to_back().then_some(Word::BackToBack),
        (lock.spin() == Spin::Mini).then_some(Word::MiniSpin),
        (lock.spin() == Spin::Full).then_some(Word::Spin),
        usize::from(lock.lines()).checked_sub(1).map(|index| lines[index]),
        lock.is_perfect_clear().then_some(Word::PerfectClear),
    ];
    let mut said: Vec<String> =
        words.into_iter().flatten().map(|word| language.say(word).into()).collect();
    said.extend((lock.combo() > 0).then(|| language.fill(Word::Combo, &[&lock.combo()])));
    said.extend(lock.is_level_up().then(|| language.fill(Word::LevelUp, &[&level])));
    said
}

/// What has been seen of one player's game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    pub(crate) stats: Stats,
    /// The latest locks, oldest first, each with the app's time when it happened.
    pub(crate) locks: Vec<(Duration, Lock)>,
}

impl Seen {
    fn note(&mut self, lock: &Lock, now: Duration) {
        let stats = &mut self.stats;
        stats.tetrises = stats.tetrises.saturating_add(u32::from(lock.lines() >= 4));
        stats.spins = stats.spins.saturating_add(u32::from(lock.spin() != Spin::None));
        stats.best_combo = stats.best_combo.max(lock.combo());
        stats.perfect_clears =
            stats.perfect_clears.saturating_add(u32::from(lock.is_perfect_clear()));
        stats.attack = stats.attack.saturating_add(u32::from(lock.attack()));
        if self.locks.len() == REMEMBERED {
            self.locks.remove(0);
        }
        self.locks.push((now, *lock));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) play: Match,
    pub(crate) seen: [Seen; 2],
    pub(crate) sounds: Vec<Sound>,
}

impl Scene {
    pub(crate) fn new(header: &Header) -> Result<Self, Error> {
        Ok(Self { play: Match::new(header)?, seen: Default::default(), sounds: Vec::new() })
    }

    /// The scene at the end of `replay`.
    pub(crate) fn after(replay: &Replay) -> Result<Self, Error> {
        // This checks the hashes and the limits, which makes the second pass safe.
        replay.play()?;
        let mut scene = Self::new(replay.header())?;
        for entry in replay.entries() {
            scene.advance_to(entry.time, Duration::ZERO);
            scene.apply(entry.player, entry.input, Duration::ZERO);
        }
        scene.advance_to(replay.duration(), Duration::ZERO);
        scene.calm();
        Ok(scene)
    }

    pub(crate) fn apply(&mut self, player: Player, input: Input, now: Duration) {
        self.play.apply(player, input, watch(&mut self.seen, &mut self.sounds, now));
    }

    pub(crate) fn advance_to(&mut self, time: Millis, now: Duration) {
        self.play.advance_to(time, watch(&mut self.seen, &mut self.sounds, now));
    }

    /// The pieces that all players have locked.
    pub(crate) fn pieces(&self) -> u32 {
        self.play.games().iter().fold(0, |sum, game| sum.saturating_add(game.pieces()))
    }

    /// Forgets effects and sounds, after a jump in time.
    pub(crate) fn calm(&mut self) {
        self.seen.iter_mut().for_each(|seen| seen.locks.clear());
        self.sounds.clear();
    }
}

fn watch(
    seen: &mut [Seen; 2],
    sounds: &mut Vec<Sound>,
    now: Duration,
) -> impl FnMut(Player, Event) {
    move |player, event| {
        for sound in Sound::of(&event) {
            if !sounds.contains(&sound) {
                sounds.push(sound);
            }
        }
        if let Event::Dropped(outcome) = &event
            && let Some(lock) = outcome.lock()
        {
            seen[player.index()].note(lock, now);
        }
    }
}
