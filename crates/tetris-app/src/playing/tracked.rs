//! A match, and what has been seen and heard of it: statistics, the latest locks and sounds.

use std::time::Duration;

use tetris_core::{Event, Input, Lock, Millis, Player};
use tetris_formats::Error;
use tetris_formats::replay::{Header, Match, Replay, Step};

use super::stats::Stats;
use crate::sound::Sound;

/// The most locks that are remembered for effects.
const REMEMBERED: usize = 8;

/// What has been seen of one player's game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    pub(crate) stats: Stats,
    /// The latest locks, oldest first, each with the app's time when it happened.
    pub(crate) locks: Vec<(Duration, Lock)>,
}

impl Seen {
    fn note(&mut self, event: &Event, now: Duration) {
        self.stats.count(event);
        let Some(lock) = event.lock() else { return };
        if self.locks.len() == REMEMBERED {
            self.locks.remove(0);
        }
        self.locks.push((now, *lock));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TrackedMatch {
    pub(crate) play: Match,
    /// One for each game.
    pub(crate) seen: Vec<Seen>,
    pub(super) sounds: Vec<Sound>,
}

impl TrackedMatch {
    pub(crate) fn new(header: &Header) -> Result<Self, Error> {
        Ok(Self::still(Match::new(header)?, &[]))
    }

    /// A match with no effects or sounds under way. A game that `stats` leaves out has done nothing.
    pub(super) fn still(play: Match, stats: &[Stats]) -> Self {
        let stats =
            (0..play.games().len()).map(|game| stats.get(game).copied().unwrap_or_default());
        let seen = stats.map(|stats| Seen { stats, locks: Vec::new() }).collect();
        Self { play, seen, sounds: Vec::new() }
    }

    /// Checks and plays `replay`, telling `on_step` of each step and the statistics so far. Returns
    /// the match at its end.
    pub(crate) fn follow(
        replay: &Replay,
        mut on_step: impl FnMut(Step<'_>, &[Stats]),
    ) -> Result<Self, Error> {
        let mut stats = Vec::new();
        let play = replay.play_with(|step| {
            stats.resize(step.played.games().len(), Stats::default());
            for (player, event) in step.events {
                stats[player.index()].count(event);
            }
            stats.iter_mut().zip(step.played.games()).for_each(|(stats, game)| stats.look_at(game));
            on_step(step, &stats);
        })?;
        Ok(Self::still(play, &stats))
    }

    pub(super) fn apply(&mut self, player: Player, input: Input, now: Duration) {
        self.play.apply(player, input, watch(&mut self.seen, &mut self.sounds, now));
        self.look();
    }

    /// Stops at each timer on the way, so that statistics have the exact time of each lock.
    pub(super) fn advance_to(&mut self, time: Millis, now: Duration) {
        while self.play.time() < time
            && let Some(wait) = self.play.next_deadline()
        {
            let stop = Millis(self.play.time().0.saturating_add(wait.0)).min(time);
            self.play.advance_to(stop, watch(&mut self.seen, &mut self.sounds, now));
            self.look();
        }
    }

    fn look(&mut self) {
        let sides = self.seen.iter_mut().zip(self.play.games());
        sides.for_each(|(seen, game)| seen.stats.look_at(game));
    }

    pub(crate) fn pieces(&self) -> u32 {
        pieces_in(&self.play)
    }

    /// Forgets effects and sounds, after a jump in time.
    pub(super) fn calm(&mut self) {
        self.seen.iter_mut().for_each(|seen| seen.locks.clear());
        self.sounds.clear();
    }
}

/// The players of a match, in the order of their games.
pub(crate) fn players_in(play: &Match) -> impl Iterator<Item = Player> + use<> {
    Player::BOTH.into_iter().take(play.games().len())
}

/// The pieces that all players have locked.
pub(super) fn pieces_in(play: &Match) -> u32 {
    play.games().iter().fold(0, |sum, game| sum.saturating_add(game.pieces()))
}

fn watch(seen: &mut [Seen], sounds: &mut Vec<Sound>, now: Duration) -> impl FnMut(Player, Event) {
    move |player, event| {
        for sound in Sound::of(&event) {
            if !sounds.contains(&sound) {
                sounds.push(sound);
            }
        }
        seen[player.index()].note(&event, now);
    }
}
