//! A match that is being played: its clock, its replay so far, and undo.

use std::collections::VecDeque;
use std::time::Duration;

use tetris_core::{Button, Input, Millis, Mode, Player};
use tetris_formats::Error;
use tetris_formats::replay::{Entry, Header, Replay};

use crate::scene::Scene;

/// A hard drop this soon after a piece locked by itself was meant for that piece.
const MISDROP_GUARD: Duration = Duration::from_millis(200);
/// How many pieces zen can take back.
const UNDO_DEPTH: usize = 1000;

pub(crate) struct Session {
    pub(crate) scene: Scene,
    pub(crate) replay: Replay,
    /// Whether it may enter the scores.
    pub(crate) ranked: bool,
    /// How often the replay has been cut back, so that its copies know to start again.
    pub(crate) cuts: u32,
    /// The time played, finer than the game's own, so that no fraction of a frame is lost.
    elapsed: Duration,
    /// The scene when each piece started, with the number of inputs until then. Only in zen.
    history: VecDeque<(Scene, usize)>,
}

impl Session {
    pub(crate) fn new(header: Header) -> Result<Self, Error> {
        let scene = Scene::new(&header)?;
        Ok(Self::resume(Replay::new(header), scene, true))
    }

    /// Carries on from `scene`, which is where `replay` leads, with no button down.
    pub(crate) fn resume(replay: Replay, scene: Scene, ranked: bool) -> Self {
        let header = replay.header();
        let ordinary =
            header.setup.board.is_none() && header.queue.is_empty() && header.contest.is_none();
        let mut session = Self {
            ranked: ranked && ordinary,
            cuts: 0,
            elapsed: Duration::from_millis(scene.play.time().0.into()),
            history: VecDeque::new(),
            scene,
            replay,
        };
        session.recall();
        session.release_all(Duration::ZERO);
        session
    }

    pub(crate) fn is_over(&self) -> bool {
        self.scene.play.is_over()
    }

    /// Whether anything has been played that is worth keeping.
    pub(crate) fn has_begun(&self) -> bool {
        let is_move = |entry: &Entry| !matches!(entry.input, Input::Release(_));
        self.scene.pieces() > 0 || self.cuts > 0 || self.replay.entries().iter().any(is_move)
    }

    pub(crate) fn run_for(&mut self, time: Duration, now: Duration) {
        self.elapsed += time;
        self.scene.advance_to(Millis(self.elapsed.as_millis().try_into().unwrap_or(u32::MAX)), now);
        self.remember();
    }

    /// How long until the game does something by itself.
    pub(crate) fn until_deadline(&self) -> Option<Duration> {
        let play = &self.scene.play;
        let due = u64::from(play.time().0) + u64::from(play.next_deadline()?.0);
        // At the very end of the game's clock nothing more falls due.
        (due <= u64::from(u32::MAX))
            .then(|| Duration::from_millis(due).saturating_sub(self.elapsed))
    }

    /// Applies a player's input and records it, unless it is a hard drop that came just too late.
    pub(crate) fn input(&mut self, player: Player, input: Input, now: Duration) {
        let just_locked =
            self.scene.seen[player.index()].locks.last().is_some_and(|(when, lock)| {
                lock.hard_drop().is_none() && now.saturating_sub(*when) < MISDROP_GUARD
            });
        if !(just_locked
            && matches!(input, Input::Press(Button::HardDrop) | Input::Tap(Button::HardDrop)))
        {
            self.apply(player, input, now);
        }
    }

    pub(crate) fn apply(&mut self, player: Player, input: Input, now: Duration) {
        if !self.is_over() {
            self.replay.push(Entry::new(self.scene.play.time(), player, input));
            self.scene.apply(player, input, now);
            self.remember();
        }
    }

    pub(crate) fn is_pressed(&self, player: Player, button: Button) -> bool {
        self.scene.play.games().get(player.index()).is_some_and(|game| game.is_pressed(button))
    }

    pub(crate) fn release_all(&mut self, now: Duration) {
        for player in Player::BOTH {
            for &button in Button::ALL {
                if self.is_pressed(player, button) {
                    self.apply(player, Input::Release(button), now);
                }
            }
        }
    }

    /// A replay without an end stops at its last input. This line would carry it on to the present
    /// with an input that does nothing: the release of a button that is up.
    pub(crate) fn time_mark(&self) -> Option<Entry> {
        let idle =
            Button::ALL.iter().rev().find(|&&button| !self.is_pressed(Player::One, button))?;
        Some(Entry::new(self.scene.play.time(), Player::One, Input::Release(*idle)))
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.replay.header().setup.mode == Mode::Zen && self.replay.header().contest.is_none()
    }

    /// Takes back the last piece that locked. The replay forgets it too, so it needs no undo of
    /// its own.
    pub(crate) fn undo(&mut self, now: Duration) {
        if self.history.len() < 2 {
            return;
        }
        self.history.pop_back();
        let Some((scene, inputs)) = self.history.back() else { return };
        self.scene = scene.clone();
        self.scene.calm();
        self.replay.truncate(*inputs);
        self.elapsed = Duration::from_millis(self.scene.play.time().0.into());
        (self.ranked, self.cuts) = (false, self.cuts + 1);
        self.release_all(now);
    }

    fn remember(&mut self) {
        if self.can_undo() {
            note(&mut self.history, &self.scene, self.replay.entries().len());
        }
    }

    /// Finds the start of each piece that was played before this session.
    fn recall(&mut self) {
        let Some(mut scene) = Scene::new(self.replay.header()).ok().filter(|_| self.can_undo())
        else {
            return;
        };
        note(&mut self.history, &scene, 0);
        for (index, entry) in self.replay.entries().iter().enumerate() {
            scene.advance_to(entry.time, Duration::ZERO);
            note(&mut self.history, &scene, index);
            scene.apply(entry.player, entry.input, Duration::ZERO);
            note(&mut self.history, &scene, index + 1);
        }
        self.remember();
    }
}

/// Adds `scene` to the history if a piece has locked since the last one.
fn note(history: &mut VecDeque<(Scene, usize)>, scene: &Scene, inputs: usize) {
    if history.back().is_none_or(|(last, _)| last.pieces() != scene.pieces()) {
        if history.len() > UNDO_DEPTH {
            history.pop_front();
        }
        history.push_back((scene.clone(), inputs));
    }
}
