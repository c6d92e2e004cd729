//! A match whose seats run apart: each one's game as far as it is known, and the match in step as far
//! as all of them are.

use std::collections::VecDeque;

use tetris_core::battle::Tally;
use tetris_core::{Event, Input, Millis, Seat};
use tetris_formats::Error;
use tetris_formats::replay::{Entry, Header, Match, MatchGame};

use crate::{Line, limits};

/// One seat's game in one round, on a clock of its own.
#[derive(Clone, Debug)]
pub struct Lane {
    game: MatchGame,
    clock: Millis,
    inputs: usize,
    sent: u32,
}

impl Lane {
    pub(crate) fn new(game: &MatchGame) -> Self {
        Self { game: game.clone(), clock: Millis(0), inputs: 0, sent: 0 }
    }

    /// The game.
    pub const fn game(&self) -> &MatchGame {
        &self.game
    }

    /// The time that it has reached. Unlike the game's own, this goes on after the end.
    pub const fn clock(&self) -> Millis {
        self.clock
    }

    /// How many inputs it has had.
    pub(crate) const fn inputs(&self) -> usize {
        self.inputs
    }

    /// The rows that its clears have sent, before any handicap or crossing.
    pub(crate) const fn sent(&self) -> u32 {
        self.sent
    }

    /// Whether it has locked more pieces than anyone could have in its time.
    pub(crate) fn is_too_fast(&self) -> bool {
        self.game.pieces() > limits::SPARE_PIECES + self.clock.0 / 1000 * limits::PIECES_A_SECOND
    }

    /// Lets time pass, and tells of the rows that each lock sends.
    pub(crate) fn advance_to(&mut self, time: Millis, on_send: impl FnMut(u8)) {
        self.clock = self.clock.max(time);
        self.game.advance_to(self.clock, count(&mut self.sent, on_send));
    }

    pub(crate) fn apply(&mut self, input: Input, on_send: impl FnMut(u8)) {
        self.inputs += 1;
        self.game.apply(input, count(&mut self.sent, on_send));
    }
}

fn count(sent: &mut u32, mut on_send: impl FnMut(u8)) -> impl FnMut(Event) {
    move |event| {
        if let Some(rows) = event.lock().map(|lock| lock.sent()).filter(|&rows| rows > 0) {
            *sent = sent.saturating_add(rows.into());
            on_send(rows);
        }
    }
}

/// Turns lines that come in any order of the seats into one replay. The core's own match decides each
/// round, by the games' clocks, so no result depends on whose line arrived first.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// As far as every seat has got.
    settled: Match,
    /// When the round began, on that match's clock.
    began: Millis,
    lanes: Vec<Lane>,
    /// For each seat, the inputs that `settled` has yet to come to.
    ahead: Vec<VecDeque<(Millis, Input)>>,
}

impl Ledger {
    pub(crate) fn new(header: &Header) -> Result<Self, Error> {
        let settled = Match::new(header)?;
        let mut ledger = Self { settled, began: Millis(0), lanes: Vec::new(), ahead: Vec::new() };
        ledger.next_round();
        Ok(ledger)
    }

    /// The match, as far as every seat has got.
    pub const fn settled(&self) -> &Match {
        &self.settled
    }

    /// Each seat's game in this round.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// How far into the round the match is settled.
    pub(crate) fn time(&self) -> Millis {
        self.settled.time().since(self.began)
    }

    /// Passes over the break, if a round has been decided and another is to come.
    pub(crate) fn next_round(&mut self) {
        if let Some(start) = self.settled.next_round_at() {
            self.settled.run_to(start, |_, _| {});
        }
        self.began = self.settled.time();
        self.lanes = self.settled.games().iter().map(Lane::new).collect();
        self.ahead = vec![VecDeque::new(); self.lanes.len()];
    }

    /// Plays a line in its seat's lane, and tells of the rows that each lock sends.
    pub(crate) fn play(&mut self, Line { time, seat, input }: Line, mut on_send: impl FnMut(u8)) {
        let lane = &mut self.lanes[seat.index()];
        lane.advance_to(time, &mut on_send);
        if let Some(input) = input {
            lane.apply(input, on_send);
            self.ahead[seat.index()].push_back((lane.clock, input));
        }
    }

    /// Takes the match as far as every seat that is still in has got, or to the round's decision,
    /// and hands over the replay's entries on the way.
    pub(crate) fn settle(&mut self, mut on_entry: impl FnMut(Entry)) {
        let playing = self.lanes.iter().filter(|lane| !lane.game.is_over());
        let horizon = playing.map(Lane::clock).min().unwrap_or(Millis(u32::MAX));
        // More inputs may yet come in the horizon's own millisecond.
        while let Some((time, seat)) = self.earliest().filter(|&(time, _)| time < horizon)
            && self.run_to(time)
            && let Some((_, input)) = self.ahead[seat.index()].pop_front()
        {
            // An attack that crossing has cancelled whole leaves nothing to replay.
            if !matches!(input, Input::Garbage(garbage) if garbage.rows == 0) {
                self.settled.input(seat, input, |_, _| {});
                on_entry(Entry::seated(self.settled.time(), seat, input));
            }
        }
        self.run_to(horizon);
    }

    /// Whether settling could decide the round, or would clear many inputs at once. For one who needs
    /// only the decisions, it can wait until then, and the match stays out of the processor's cache.
    pub(crate) fn is_worth_settling(&self) -> bool {
        const BATCH: usize = 32;
        self.ahead.iter().any(|inputs| inputs.len() >= BATCH)
            || self.lanes.iter().any(|lane| lane.game.is_over())
    }

    /// Takes every seat to have reached `time`, and settles.
    pub(crate) fn settle_to(&mut self, time: Millis, on_entry: impl FnMut(Entry)) {
        self.lanes.iter_mut().for_each(|lane| lane.advance_to(time, |_| {}));
        self.settle(on_entry);
    }

    fn earliest(&self) -> Option<(Millis, Seat)> {
        let fronts = self.ahead.iter().zip(Seat::ALL);
        fronts.filter_map(|(inputs, seat)| Some((inputs.front()?.0, seat))).min()
    }

    /// Returns whether the round is still open then. No step is as long as a break, so none can
    /// run on into the next round.
    fn run_to(&mut self, time: Millis) -> bool {
        while self.settled.decision().is_none() && self.time() < time {
            let step = time.since(self.time()).min(Tally::BREAK);
            self.settled.run_to(Millis(self.settled.time().0 + step.0), |_, _| {});
        }
        self.settled.decision().is_none()
    }
}
