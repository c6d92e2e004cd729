//! Zen's hints and undo.

use std::time::Duration;

use tetris_core::Piece;

use super::Session;
use crate::playing::advice::Advice;
use crate::playing::undo::History;

impl Session {
    /// Whether there are undo and hints.
    pub(crate) const fn is_zen(&self) -> bool {
        self.history.is_some()
    }

    /// Asks the bot where the piece should go.
    pub(crate) fn ask_advice(&mut self) {
        if self.is_zen() {
            self.advice = Some(Advice::ask(&self.play().games()[0]));
            self.notes.unranked = true;
        }
    }

    pub(super) fn advise(&mut self) {
        self.advice.iter_mut().for_each(|advice| advice.think(&self.tracked.play.games()[0]));
    }

    /// Where the bot would put the piece, once it has been asked and has thought.
    pub(crate) fn advice(&self) -> Option<Piece> {
        self.advice.as_ref()?.target(&self.play().games()[0])
    }

    /// Takes back the last piece that locked. The replay forgets it too, so it needs no undo of
    /// its own.
    pub(crate) fn undo(&mut self, now: Duration) {
        let Some((tracked, inputs)) = self.history.as_mut().and_then(History::go_back) else {
            return;
        };
        self.tracked = tracked;
        self.calm();
        self.replay.truncate(inputs);
        self.elapsed = Duration::from(self.play().time());
        (self.notes.unranked, self.cuts, self.advice) = (true, self.cuts + 1, None);
        self.settle(now);
        self.release_buttons(now);
    }

    pub(super) fn remember(&mut self) {
        if let Some(history) = &mut self.history {
            history.note(&self.tracked, self.replay.entries().len());
        }
    }
}
