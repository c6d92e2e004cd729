//! A seat that is played here, ahead of what the server has confirmed.

use tetris_core::{Garbage, Input, Millis, Seat};

use crate::{Lane, Line};

/// A seat says where its clock is at least this often, so that others can show it falling.
pub(super) const MARKS: Millis = Millis(200);

#[derive(Clone, Debug)]
pub(super) struct OwnSeat {
    pub(super) seat: Seat,
    pub(super) lane: Lane,
    /// All its inputs in this round.
    pub(super) lines: Vec<Line>,
    /// The time of its last line or mark.
    pub(super) told: Millis,
    /// Of the rows that it has sent, so many cannot cancel an attack any more.
    spent: u32,
}

impl OwnSeat {
    pub(super) fn new(seat: Seat, lane: Lane, lines: Vec<Line>) -> Self {
        Self { seat, told: lane.clock(), spent: lane.sent(), lane, lines }
    }

    /// Lets time pass, and marks it if that is due or the game has just ended.
    pub(super) fn advance_to(&mut self, time: Millis, frame: &mut String) {
        if !self.lane.game().is_over() {
            let sent = self.lane.sent();
            self.lane.advance_to(time, |_| {});
            let is_news = self.lane.game().is_over() || self.lane.sent() != sent;
            if is_news || self.lane.clock().since(self.told) >= MARKS {
                self.told = self.lane.clock();
                Line::mark(self.told, self.seat).write(frame);
            }
        }
    }

    /// Applies an input at `time`, or where the clock stands if that is later.
    pub(super) fn play(&mut self, time: Millis, input: Input, frame: &mut String) {
        // The input's own line will tell the time, unless the game ends before it.
        self.told = self.told.max(time);
        self.advance_to(time, frame);
        self.apply(input, frame);
    }

    fn apply(&mut self, input: Input, frame: &mut String) {
        if !self.lane.game().is_over() {
            self.told = self.lane.clock();
            self.lane.apply(input, |_| {});
            self.lines.push(Line::new(self.told, self.seat, input));
            Line::new(self.told, self.seat, input).write(frame);
        }
    }

    /// Takes an attack. The rows sent from here beyond those that the server had `seen` have crossed
    /// it, and cancel it row for row, as they will on the server.
    pub(super) fn take(
        &mut self,
        Garbage { rows, hole, .. }: Garbage,
        seen: u32,
        frame: &mut String,
    ) {
        self.spent = self.spent.max(seen);
        let crossed = self.lane.sent().saturating_sub(self.spent).min(rows.into());
        self.spent += crossed;
        self.apply(Input::Garbage(Garbage::new(rows - crossed as u8, hole)), frame);
    }
}
