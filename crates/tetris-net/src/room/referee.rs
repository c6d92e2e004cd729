//! Runs one match: plays each seat's lines, sends the attacks, and decides the rounds.

use std::collections::VecDeque;
use std::time::Duration;

use tetris_core::battle::{Attacks, Handicap, Tally};
use tetris_core::{Button, Garbage, Input, Millis, Seat};
use tetris_formats::Error;
use tetris_formats::replay::Header;

use super::record::Record;
use crate::protocol::{self, Link, Message, Outcome, Reason, Request, Ruling, Unheard};
use crate::{Lane, Ledger, Line, limits};

/// From a round's ruling to its start.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// An attack that its target has yet to write among its inputs.
#[derive(Clone, Copy, Debug)]
struct Owed {
    garbage: Garbage,
    /// When it was sent, by the round's clock on the server.
    sent: Millis,
    /// No client that keeps to the protocol plays beyond this without having heard of it.
    due: Millis,
}

#[derive(Debug, Default)]
struct Place {
    /// The connection that plays it.
    link: Option<Link>,
    /// Whether it is out for the rest of the match.
    is_out: bool,
    owed: VecDeque<Owed>,
    stalls: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Round,
    Break { until: Duration },
    Over,
}

#[derive(Debug)]
pub(super) struct Referee {
    seed: u64,
    handicaps: [Handicap; Seat::ALL.len()],
    ledger: Ledger,
    record: Record,
    attacks: Attacks,
    places: Vec<Place>,
    phase: Phase,
    /// The round's serial number, and its start on the server's clock.
    serial: u32,
    starts: Duration,
    /// When the match began.
    began: Duration,
}

impl Referee {
    /// Begins the first round, whose serial number follows `serial`.
    pub(super) fn new(header: &Header, serial: u32, now: Duration) -> Result<Self, Error> {
        let (seed, mut handicaps) = (header.setup.seed, [Handicap::NONE; _]);
        handicaps.iter_mut().zip(&header.seats).for_each(|(own, seat)| *own = seat.handicap);
        let mut referee = Self {
            seed,
            handicaps,
            ledger: Ledger::new(header)?,
            record: Record::default(),
            attacks: Attacks::new(handicaps, seed),
            places: header.seats.iter().map(|_| Place::default()).collect(),
            phase: Phase::Round,
            serial,
            starts: now,
            began: now,
        };
        referee.begin_round(now);
        Ok(referee)
    }

    pub(super) const fn record(&self) -> &Record {
        &self.record
    }

    pub(super) const fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub(super) const fn serial(&self) -> u32 {
        self.serial
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub(super) fn is_in_round(&self) -> bool {
        self.phase == Phase::Round
    }

    pub(super) fn is_out(&self, seat: Seat) -> bool {
        self.places[seat.index()].is_out
    }

    pub(super) fn link_of(&self, seat: Seat) -> Option<Link> {
        self.places.get(seat.index())?.link
    }

    /// Whether a seat that `link` plays has an attack to write.
    pub(super) fn owes(&self, link: Link) -> bool {
        self.places.iter().any(|place| place.link == Some(link) && !place.owed.is_empty())
    }

    /// Takes a line from the connection that plays its seat.
    pub(super) fn hear(&mut self, line: Line, now: Duration) -> Result<(), Reason> {
        let Line { time, seat, input } = line;
        if !self.is_playing(seat) || line == Line::mark(self.lane(seat).clock(), seat) {
            return Ok(());
        }
        let is_early = self.starts + Duration::from(time) > now + limits::LEAD;
        if is_early || time < self.lane(seat).clock() {
            return Err(Reason::Clock);
        }
        if self.places[seat.index()].owed.front().is_some_and(|owed| time > owed.due) {
            return Err(Reason::SatOnGarbage);
        }
        self.play(Line::mark(time, seat), now);
        if let Some(Input::Garbage(garbage)) = input
            && self.places[seat.index()].owed.pop_front().is_none_or(|owed| owed.garbage != garbage)
        {
            return Err(Reason::Forged);
        }
        self.play(line, now);
        if self.lane(seat).is_too_fast() { Err(Reason::TooFast) } else { Ok(()) }
    }

    /// Takes what a seat played after its connection dropped, passing over what has come already.
    pub(super) fn hear_late(
        &mut self,
        seat: Seat,
        late: &Unheard,
        now: Duration,
    ) -> Result<(), Reason> {
        let (clock, inputs) = (self.lane(seat).clock(), self.lane(seat).inputs());
        let Some(heard) = inputs.checked_sub(late.after).filter(|_| late.round == self.serial)
        else {
            return Ok(());
        };
        protocol::read::<Request>(&late.lines).skip(heard).try_for_each(|message| match message? {
            Message::Line(line) if line.seat != seat => Err(Reason::Forged),
            Message::Line(line) if line.time < clock => Ok(()),
            Message::Line(line) if line.time.since(clock) > limits::GRACE => Err(Reason::Clock),
            Message::Line(line) => self.hear(line, now),
            Message::Other(_) => Err(Reason::malformed("only lines of play can be unheard")),
        })
    }

    /// Gives a seat to a connection. Its game has gone on meanwhile, with no key down and with every
    /// attack arriving as it was sent, so being away gains nothing.
    pub(super) fn hand(&mut self, seat: Seat, link: Link, now: Duration) {
        self.places[seat.index()].link = Some(link);
        for &button in Button::ALL {
            if self.lane(seat).game().is_pressed(button) {
                self.play(Line::new(Millis(0), seat, Input::Release(button)), now);
            }
        }
        while let Some(&Owed { sent, .. }) = self.places[seat.index()].owed.front() {
            // A lock on the way may cancel some of it.
            self.play(Line::mark(sent, seat), now);
            if let Some(Owed { garbage, .. }) = self.places[seat.index()].owed.pop_front() {
                self.play(Line::new(sent, seat, Input::Garbage(garbage)), now);
            }
        }
        self.play(Line::mark(self.time(now), seat), now);
        self.record.rule(Ruling::Hand { seat, link, time: self.lane(seat).clock().0 });
    }

    /// Leaves the seats of a connection that has ended to be [handed](Self::hand) again.
    pub(super) fn forget(&mut self, link: Link) {
        self.places.iter_mut().for_each(|place| _ = place.link.take_if(|own| *own == link));
    }

    /// The seat resigns where its clock stands, so it outlasts nobody by having been away.
    pub(super) fn put_out(&mut self, seat: Seat, reason: Reason, now: Duration) {
        if !self.is_over() && !std::mem::replace(&mut self.places[seat.index()].is_out, true) {
            self.record.rule(Ruling::Out { seat, reason });
            self.play(Line::new(Millis(0), seat, Input::Resign), now);
        }
    }

    /// The connection of a seat whose clock lags by more than it may.
    pub(super) fn lagging(&self, now: Duration) -> Option<(Seat, Link)> {
        let lags = |&seat: &Seat| self.time(now).since(self.lane(seat).clock()) > limits::GRACE;
        let seats = self.ledger.settled().seats().filter(|&seat| self.is_playing(seat));
        seats.filter(lags).find_map(|seat| Some((seat, self.link_of(seat)?)))
    }

    /// Counts a stall, and returns whether it is one too many.
    pub(super) fn count_stall(&mut self, seat: Seat) -> bool {
        self.places[seat.index()].stalls += 1;
        self.places[seat.index()].stalls > limits::STALLS
    }

    /// Decides the round if it can be, and begins the next when that is due. Follows every change.
    pub(super) fn settle(&mut self, now: Duration) {
        if matches!(self.phase, Phase::Break { until } if now >= until) {
            self.begin_round(now);
        }
        if self.phase == Phase::Round && self.ledger.is_worth_settling() {
            self.ledger.settle(|_| {});
            if let Some(outcome) = Outcome::of(self.ledger.settled()) {
                self.record.rule(Ruling::Decided { time: self.ledger.time().0, outcome });
                let pause = if self.is_walkover() { Millis(0) } else { Tally::BREAK };
                self.phase = match self.ledger.settled().is_over() {
                    true => Phase::Over,
                    false => Phase::Break { until: now + Duration::from(pause) },
                };
            }
        }
        if now.saturating_sub(self.began) > limits::MATCH || self.record.len() > limits::RECORD {
            self.stop(Reason::TooLong);
        }
    }

    pub(super) fn stop(&mut self, reason: Reason) {
        if std::mem::replace(&mut self.phase, Phase::Over) != Phase::Over {
            self.record.rule(Ruling::Stopped(reason));
        }
    }

    fn begin_round(&mut self, now: Duration) {
        self.attacks = Attacks::new(self.handicaps, self.ledger.settled().tally().seed(self.seed));
        self.ledger.next_round();
        (self.phase, self.serial, self.starts) = (Phase::Round, self.serial + 1, now + COUNTDOWN);
        let (serial, starts) = (self.serial, self.starts.as_millis() as u64);
        self.record.rule(Ruling::Round { serial, starts });
        for seat in self.ledger.settled().seats() {
            let is_out = self.is_out(seat);
            self.places[seat.index()] = Place { is_out, ..Place::default() };
            if is_out {
                self.play(Line::new(Millis(0), seat, Input::Resign), now);
            } else if self.is_walkover() {
                self.play(Line::mark(Millis(1), seat), now);
            }
        }
    }

    /// Whether nobody is left to play against.
    fn is_walkover(&self) -> bool {
        self.places.iter().filter(|place| !place.is_out).count() < 2
    }

    /// Plays a line, no earlier than its seat's clock, and records it if its game is still on then.
    fn play(&mut self, line: Line, now: Duration) {
        let seat = line.seat;
        let (time, mut sends) = (line.time.max(self.lane(seat).clock()), Vec::new());
        if self.is_playing(seat) {
            self.ledger.play(Line::mark(time, seat), |rows| sends.push(rows));
        }
        if line.input.is_some() && self.is_playing(seat) {
            self.record.add(Line { time, ..line });
            self.ledger.play(Line { time, ..line }, |rows| sends.push(rows));
        }
        sends.into_iter().for_each(|rows| self.attack(seat, rows, now));
    }

    /// Attacks that are on their way to the sender have crossed this one, and cancel it row for row.
    fn attack(&mut self, from: Seat, mut rows: u8, now: Duration) {
        for Owed { garbage, .. } in &mut self.places[from.index()].owed {
            let crossed = rows.min(garbage.rows);
            (rows, garbage.rows) = (rows - crossed, garbage.rows - crossed);
        }
        let lanes = self.ledger.lanes();
        let is_in = |seat: Seat| lanes.get(seat.index()).is_some_and(|it| !it.game().is_over());
        if rows > 0
            && let Some(seat) = self.attacks.target(from, is_in)
            && let lane = &lanes[seat.index()]
            && let Some(garbage) = self.attacks.send(from, seat, rows, lane.game().board().width())
        {
            let (sent, due) = (self.time(now), Millis(lane.clock().0 + limits::GRACE.0));
            self.places[seat.index()].owed.push_back(Owed { garbage, sent, due });
            let Garbage { rows, hole, .. } = garbage;
            self.record.rule(Ruling::Attack { seat, rows, hole, seen: lane.sent() });
        }
    }

    fn is_playing(&self, seat: Seat) -> bool {
        self.phase == Phase::Round && !self.lane(seat).game().is_over()
    }

    fn lane(&self, seat: Seat) -> &Lane {
        &self.ledger.lanes()[seat.index()]
    }

    /// The round's time on the server.
    fn time(&self, now: Duration) -> Millis {
        Millis::from_duration(now.saturating_sub(self.starts))
    }
}
