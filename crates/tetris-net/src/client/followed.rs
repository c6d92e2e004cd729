//! A match as a client knows it: the server's record so far, and the seats that are played here.

use tetris_core::{Garbage, Millis, Seat};
use tetris_formats::replay::{Header, Match, Replay};

use super::own::OwnSeat;
use crate::protocol::{self, Link, MemberId, Outcome, Reason, Request, Ruling, Unheard};
use crate::{Lane, Ledger, Line, limits};

/// One seat's play in this round, as far as it is known here.
#[derive(Clone, Copy, Debug)]
pub struct Stream<'a> {
    /// Its inputs.
    pub lines: &'a [Line],
    /// Its game after them.
    pub lane: &'a Lane,
    /// Whether it is played here.
    pub is_own: bool,
    /// While this stays the same, `lines` only grows.
    pub edition: u32,
}

/// A match that a client plays in or watches.
#[derive(Clone, Debug)]
pub struct Followed {
    pub(super) number: u32,
    members: Vec<MemberId>,
    ledger: Ledger,
    /// As far as the ledger is settled.
    replay: Replay,
    /// How many lines of the record have come.
    pub(super) read: usize,
    /// The round's serial number, and its start on the server's clock.
    serial: u32,
    pub(super) starts: u64,
    /// The round's number in the match, from 1; 0 before the first.
    round: usize,
    seed: u64,
    /// For each seat, the record's inputs in this round, and its [`Stream::edition`].
    confirmed: Vec<(Vec<Line>, u32)>,
    pub(super) own: Vec<OwnSeat>,
    /// The own seats have been offered to a new connection, and wait to be handed back.
    pub(super) is_frozen: bool,
    outcomes: Vec<Outcome>,
    outs: Vec<(Seat, Reason)>,
    stopped: Option<Reason>,
}

impl Followed {
    pub(super) fn new(number: u32, header: &str, members: Vec<MemberId>) -> Result<Self, Reason> {
        let header = header.parse::<Replay>().map_err(Reason::malformed)?.header().clone();
        if !header.apart || header.seats.len() != members.len() {
            return Err(Reason::malformed("the match's header does not fit its seats"));
        }
        Ok(Self {
            number,
            confirmed: vec![Default::default(); members.len()],
            members,
            ledger: Ledger::new(&header).map_err(Reason::malformed)?,
            seed: header.setup.seed,
            replay: Replay::new(header),
            read: 0,
            serial: 0,
            starts: u64::MAX,
            round: 0,
            own: Vec::new(),
            is_frozen: false,
            outcomes: Vec::new(),
            outs: Vec::new(),
            stopped: None,
        })
    }

    /// Its number in the room, from 1.
    pub const fn number(&self) -> u32 {
        self.number
    }

    /// How it started.
    pub const fn header(&self) -> &Header {
        self.replay.header()
    }

    /// Who has each seat.
    pub fn members(&self) -> &[MemberId] {
        &self.members
    }

    /// The seat that a member has.
    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.members.iter().position(|&own| own == member).and_then(Seat::new)
    }

    /// The match in step, as far as every seat has got. It has the tally.
    pub const fn settled(&self) -> &Match {
        self.ledger.settled()
    }

    /// The replay of that.
    pub const fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The seed of this round.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of this round, from 1.
    pub fn round(&self) -> usize {
        self.round.max(1)
    }

    /// How each round has ended, by the server's word.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The seats that have been put out, and why.
    pub fn outs(&self) -> &[(Seat, Reason)] {
        &self.outs
    }

    /// Why the server has ended it undecided, if it has.
    pub const fn stopped(&self) -> Option<&Reason> {
        self.stopped.as_ref()
    }

    /// Whether a round has been announced, and not ended.
    pub const fn is_in_round(&self) -> bool {
        self.outcomes.len() < self.round && self.stopped.is_none()
    }

    /// Whether the record is complete.
    pub fn is_over(&self) -> bool {
        self.stopped.is_some() || !self.is_in_round() && self.settled().is_over()
    }

    /// Whether it is complete, and has a result.
    pub fn is_decided(&self) -> bool {
        self.is_over() && self.stopped.is_none()
    }

    /// A seat's play in this round.
    ///
    /// # Panics
    ///
    /// If the match has no such seat.
    pub fn stream(&self, seat: Seat) -> Stream<'_> {
        let (lines, edition) = &self.confirmed[seat.index()];
        let own = self.own.iter().find(|own| own.seat == seat);
        let (lines, lane) =
            own.map_or((lines, &self.ledger.lanes()[seat.index()]), |own| (&own.lines, &own.lane));
        Stream { lines, lane, is_own: own.is_some(), edition: *edition }
    }

    /// The replay with all that is known here, closed. For a match that has been cut short, that is
    /// more than has been settled.
    pub fn replay_so_far(&self) -> Replay {
        let (mut ledger, mut replay) = (self.ledger.clone(), self.replay.clone());
        if self.outcomes.len() < self.round {
            for own in &self.own {
                let unheard = own.lines.iter().skip(self.confirmed[own.seat.index()].0.len());
                unheard.for_each(|&line| ledger.play(line, |_| {}));
            }
            let last = ledger.lanes().iter().map(Lane::clock).max().unwrap_or_default();
            ledger.settle_to(Millis(last.0 + 1), |entry| replay.push(entry));
        }
        replay.close(ledger.settled());
        replay
    }

    /// How far an own seat may play.
    pub(super) fn lease(&self, seat: Seat) -> Millis {
        Millis(self.ledger.lanes()[seat.index()].clock().0 + limits::GRACE.0)
    }

    /// What `member` has played that the record does not have yet.
    pub(super) fn unheard(&self, member: MemberId) -> Option<Unheard> {
        let own = self.own.iter().find(|own| Some(own.seat) == self.seat_of(member))?;
        let (after, mut lines) = (self.confirmed[own.seat.index()].0.len(), String::new());
        own.lines.iter().skip(after).for_each(|line| line.write(&mut lines));
        Line::mark(own.lane.clock(), own.seat).write(&mut lines);
        Some(Unheard { round: self.serial, after, lines })
    }

    pub(super) fn take_line(&mut self, line: Line) -> Result<(), Reason> {
        self.check(line.seat, line.time)?;
        self.ledger.play(line, |_| {});
        if line.input.is_some() {
            self.read += 1;
            self.confirmed[line.seat.index()].0.push(line);
        }
        Ok(())
    }

    /// `ours` is this connection. Any answer goes in `frame`.
    pub(super) fn take_ruling(
        &mut self,
        ruling: Ruling,
        ours: Link,
        frame: &mut String,
    ) -> Result<(), Reason> {
        self.read += 1;
        match ruling {
            Ruling::Round { .. } if self.is_in_round() || self.is_over() => {
                return Err(out_of_turn());
            }
            Ruling::Round { serial, starts } => {
                self.seed = self.settled().tally().seed(self.header().setup.seed);
                (self.serial, self.starts, self.round) = (serial, starts, self.round + 1);
                self.ledger.next_round();
                self.settled().seats().for_each(|seat| self.give_up(seat));
                self.confirmed
                    .iter_mut()
                    .for_each(|(lines, edition)| (*lines, *edition) = (Vec::new(), *edition + 1));
            }
            Ruling::Hand { seat, link, time } => {
                self.take_line(Line::mark(Millis(time), seat))?;
                self.give_up(seat);
                if link == ours {
                    self.take_up(seat, frame);
                }
            }
            Ruling::Attack { seat, rows, hole, seen } => {
                let own = self.own.iter_mut().find(|own| own.seat == seat && !self.is_frozen);
                own.into_iter().for_each(|own| own.take(Garbage::new(rows, hole), seen, frame));
            }
            Ruling::Out { seat, reason } => {
                self.members.get(seat.index()).ok_or_else(out_of_turn)?;
                self.give_up(seat);
                self.outs.push((seat, reason));
            }
            Ruling::Decided { time, outcome } => {
                self.check(Seat::default(), Millis(time))?;
                self.ledger.settle_to(Millis(time), |entry| self.replay.push(entry));
                if Outcome::of(self.settled()).as_ref() != Some(&outcome) {
                    return Err(Reason::malformed(
                        "the round ended otherwise here than on the server",
                    ));
                }
                self.outcomes.push(outcome);
            }
            Ruling::Stopped(reason) => self.stopped = Some(reason),
        }
        Ok(())
    }

    pub(super) fn settle(&mut self) {
        self.ledger.settle(|entry| self.replay.push(entry));
    }

    /// Stops the own seats, which a new connection must be handed anew.
    pub(super) const fn freeze(&mut self) {
        self.is_frozen = true;
    }

    fn take_up(&mut self, seat: Seat, frame: &mut String) {
        if std::mem::take(&mut self.is_frozen) {
            self.settled().seats().for_each(|seat| self.give_up(seat));
        }
        protocol::write(frame, &Request::Round(self.serial));
        let (lane, lines) = (&self.ledger.lanes()[seat.index()], &self.confirmed[seat.index()].0);
        self.own.push(OwnSeat::new(seat, lane.clone(), lines.clone()));
    }

    /// From here on the record alone says what a seat has done.
    fn give_up(&mut self, seat: Seat) {
        if let Some(index) = self.own.iter().position(|own| own.seat == seat) {
            self.own.remove(index);
            self.confirmed[seat.index()].1 += 1;
        }
    }

    fn check(&self, seat: Seat, time: Millis) -> Result<(), Reason> {
        let is_sound = self.is_in_round() && seat.index() < self.members.len();
        (is_sound && time <= Millis::from_duration(2 * limits::MATCH))
            .then_some(())
            .ok_or_else(out_of_turn)
    }
}

fn out_of_turn() -> Reason {
    Reason::malformed("the record does not fit the match")
}
