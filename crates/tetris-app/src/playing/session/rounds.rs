//! How a session's rounds end, and what comes between them.

use std::time::Duration;

use tetris_core::battle::Decision;
use tetris_core::{Contest, Input, Millis, Seat};

use super::Session;
use crate::playing::rounds::Rounds;
use crate::playing::seat::OccupantKind;

impl Session {
    /// Whether it has ended, be it only because a program has failed in a duel without seats. With
    /// seats, one that fails resigns.
    pub(crate) fn has_ended(&self) -> bool {
        self.is_over() || self.forfeit().is_some()
    }

    /// How this round has ended, if it has.
    pub(crate) fn decision(&self) -> Option<Decision> {
        self.forfeit().or_else(|| self.play().decision())
    }

    fn forfeit(&self) -> Option<Decision> {
        let (failed, _) = self.fault().filter(|_| self.play().duel().is_some())?;
        self.play().seats().find(|&seat| seat != failed).map(Decision::Won)
    }

    /// The rounds that a seat has won, with this one once it has ended.
    pub(crate) fn wins(&self, seat: Seat) -> u32 {
        let by_forfeit = !self.is_over() && self.forfeit() == Some(Decision::Won(seat));
        self.notes.wins(self.play(), seat).saturating_add(by_forfeit.into())
    }

    /// The wins that a match straight after this one starts with: single rounds add up.
    pub(crate) fn rounds_to_carry(&self) -> Rounds {
        let mut rounds = self.notes.rounds;
        let decision = self.decision().filter(|_| self.replay.header().first_to == 1);
        decision.into_iter().for_each(|decision| rounds.record(decision));
        rounds
    }

    /// Whether a round has been decided, and another is to come.
    pub(crate) fn is_between_rounds(&self) -> bool {
        self.play().next_round_at().is_some()
    }

    /// Goes straight to the start of the next round, if it is between two.
    pub(crate) fn next_round(&mut self, now: Duration) {
        if let Some(start) = self.play().next_round_at() {
            self.advance_towards(start, now);
            self.elapsed = start.into();
        }
    }

    /// Whether the people are out of a round of this `contest`, which bots have yet to decide.
    pub(crate) fn is_left_to_bots(&self, contest: Contest) -> bool {
        let (play, least) = (self.play(), if contest == Contest::Battle { 2 } else { 1 });
        let is_bot = |seat: Seat| self.occupants[seat.index()].kind() == OccupantKind::Bot;
        play.contest() == Some(contest)
            && play.decision().is_none()
            && self.standing().all(is_bot)
            && self.standing().count() >= least
            && self.people().next().is_some()
    }

    /// Decides a battle that is [left to bots](Self::is_left_to_bots): all resign but the one whose
    /// stack is lowest, with its waiting garbage.
    pub(crate) fn end_round(&mut self, now: Duration) {
        if self.is_left_to_bots(Contest::Battle) {
            let mut standing = Vec::from_iter(self.standing());
            standing.sort_by_key(|seat| {
                let game = &self.play().games()[seat.index()];
                game.garbage_waiting().saturating_add(game.board().stack_height().into())
            });
            standing[1..].iter().for_each(|&seat| self.record(seat, Input::Resign, now));
            self.advance_towards(Millis(self.play().time().0.saturating_add(1)), now);
            self.elapsed = self.play().time().into();
        }
    }

    fn standing(&self) -> impl Iterator<Item = Seat> {
        self.play().seats().filter(|seat| !self.play().games()[seat.index()].is_over())
    }
}
