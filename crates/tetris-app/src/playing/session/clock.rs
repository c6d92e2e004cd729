//! A session's clock, which stops whenever a seat has something to do.

use std::time::Duration;

use tetris_core::{Button, Contest, Input, Millis, Seat};
use tetris_formats::replay::Entry;

use super::Session;
use crate::playing::dealing::next_piece;
use crate::playing::seat::OccupantKind;

/// How many times faster a race runs once only bots are left in it.
const HASTE: u32 = 8;

impl Session {
    /// Lets time pass, and all that falls due in it happen, each thing at its own moment. The
    /// clock stops between rounds, until [`next_round`](Self::next_round).
    pub(crate) fn run_for(&mut self, time: Duration, now: Duration) {
        self.elapsed += time * self.speed();
        let until = Millis::from_duration(self.elapsed);
        while !(self.is_over() || self.is_between_rounds()) {
            let (time, due) = (self.play().time(), self.next_due());
            let seated = self.seated().find(|(_, occupant)| occupant.due() == due);
            match (due.filter(|&due| due <= time), seated) {
                (Some(_), Some((seat, _))) => self.act(seat, now),
                (Some(_), None) => self.advise(),
                (None, _) if time >= until => return,
                (None, _) => self.advance_towards(due.map_or(until, |due| due.min(until)), now),
            }
        }
        self.elapsed = self.play().time().into();
    }

    /// How long until the game, a seat or the hint has something to do.
    pub(crate) fn until_deadline(&self) -> Option<Duration> {
        let play = self.play();
        // At the very end of the game's clock nothing more falls due.
        let timer = play.time().0.checked_add(play.next_deadline()?.0).map(Millis);
        let due = timer.into_iter().chain(self.next_due()).min()?;
        Some(Duration::from(due).saturating_sub(self.elapsed) / self.speed())
    }

    fn speed(&self) -> u32 {
        if self.is_left_to_bots(Contest::Race) { HASTE } else { 1 }
    }

    /// When a seat next acts, or the hint is next thought about.
    fn next_due(&self) -> Option<Millis> {
        let advice = self.advice.as_ref().and_then(|advice| advice.due);
        let seats = self.occupants.iter().filter_map(|occupant| occupant.due());
        seats.chain(advice).min().filter(|_| !self.is_over())
    }

    pub(super) fn act(&mut self, seat: Seat, now: Duration) {
        let occupant = &mut self.occupants[seat.index()];
        let (input, kind) = (occupant.act(&self.tracked.play), occupant.kind());
        let Some(input) = input else { return };
        let heard = self.tracked.sounds.len();
        self.record(seat, input, now);
        self.settle(now);
        // Another's shifts and turns make no sound, or they would drown the player's own.
        let is_drop = matches!(
            input,
            Input::Tap(Button::HardDrop | Button::SoftDrop)
                | Input::Press(Button::HardDrop | Button::SoftDrop)
        );
        if kind != OccupantKind::Person && !is_drop {
            self.tracked.sounds.truncate(heard);
        }
    }

    pub(super) fn record(&mut self, seat: Seat, input: Input, now: Duration) {
        if !self.is_over() && !self.is_between_rounds() {
            self.replay.push(Entry::seated(self.play().time(), seat, input));
            self.tracked.apply(seat, input, now);
        }
    }

    /// Follows every change. A game whose pieces were dealt by a program has nobody else to deal them.
    pub(super) fn settle(&mut self, now: Duration) {
        for seat in self.play().seats() {
            while let Some(kind) = next_piece(&self.replay, self.play(), seat) {
                self.record(seat, Input::Deal(kind), now);
            }
        }
        self.remember();
    }

    pub(super) fn advance_towards(&mut self, time: Millis, now: Duration) {
        let round = self.play().round();
        self.tracked.advance_towards(time, now);
        if self.play().round() != round {
            self.occupants.iter_mut().for_each(|occupant| occupant.begin_round(&self.tracked.play));
        }
        self.settle(now);
    }
}
