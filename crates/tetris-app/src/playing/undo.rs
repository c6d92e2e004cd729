//! The moments that undo goes back to.

use std::collections::VecDeque;

use tetris_formats::replay::Replay;

use super::tracked::{TrackedMatch, pieces_in};

/// How many pieces can be taken back.
const DEPTH: usize = 1000;

pub(super) struct History {
    /// The match when each piece started, with the number of inputs until then.
    moments: VecDeque<(TrackedMatch, usize)>,
    /// What came before them. It is not played until the first undo, so that a long game opens quickly.
    before: Option<Replay>,
}

impl History {
    /// The history that `replay` is the start of. That has been checked, or has only just been played.
    pub(super) fn of(replay: &Replay) -> Self {
        Self { moments: VecDeque::new(), before: Some(replay.clone()) }
    }

    /// Finds the start of each piece in what came before.
    fn look_back(&mut self) {
        let Some(replay) = self.before.take() else { return };
        let start = TrackedMatch::new(replay.header()).map(|start| (start, 0));
        let later = std::mem::replace(&mut self.moments, start.into_iter().collect());
        _ = TrackedMatch::follow(&replay, |step, copy| {
            if self.is_new(pieces_in(step.played)) {
                self.note(&copy(), step.inputs);
            }
        });
        later.iter().for_each(|(tracked, inputs)| self.note(tracked, *inputs));
    }

    /// Keeps this moment if a piece has locked since the last one.
    pub(super) fn note(&mut self, tracked: &TrackedMatch, inputs: usize) {
        if self.is_new(tracked.pieces()) {
            if self.moments.len() > DEPTH {
                self.moments.pop_front();
            }
            self.moments.push_back((tracked.clone(), inputs));
        }
    }

    /// Forgets the piece in play, and returns the start of the one before, if there is one.
    pub(super) fn go_back(&mut self) -> Option<(TrackedMatch, usize)> {
        self.look_back();
        if self.moments.len() < 2 {
            return None;
        }
        self.moments.pop_back();
        self.moments.back().cloned()
    }

    fn is_new(&self, pieces: u32) -> bool {
        self.moments.back().is_none_or(|(last, _)| last.pieces() != pieces)
    }
}
