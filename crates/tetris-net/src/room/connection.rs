//! One connection to a room: how much it may still send, and what it has yet to be told.

use std::time::Duration;

use tetris_core::{Millis, Seat};

use super::Game;
use super::roster::Roster;
use crate::protocol::{self, Link, MemberId, Notice, Reason};
use crate::{Allowance, Line, limits};

/// A connection hears something this often, which tells it that the line works.
const BEAT: Duration = Duration::from_millis(500);

const SECOND: Duration = Duration::from_secs(1);

/// Text for a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What to send.
    pub text: String,
    /// Whether to close the connection after it.
    pub is_last: bool,
}

#[derive(Debug)]
pub(super) struct Connection {
    pub(super) link: Link,
    pub(super) member: MemberId,
    /// The serial number of the round that its lines are of.
    pub(super) round: u32,
    pub(super) last_heard: Duration,
    /// Whether it has something to hear now. Its own lines wait for something else.
    pub(super) is_due: bool,
    /// Why it is to be closed, once it has heard the rest.
    pub(super) farewell: Option<Reason>,
    pub(super) bytes: Allowance,
    pub(super) changes: Allowance,
    last_sent: Duration,
    /// What is for it alone.
    replies: String,
    heard: Heard,
}

/// How much of the room's state a connection has been sent.
#[derive(Debug, Default)]
struct Heard {
    lobby: u32,
    terms: u32,
    /// The match's number, and the place in its record.
    number: u32,
    place: usize,
    /// The round's serial number, and each seat's clock in it.
    round: u32,
    clocks: [Millis; Seat::ALL.len()],
}

impl Connection {
    pub(super) fn new(link: Link, member: MemberId, now: Duration) -> Self {
        Self {
            link,
            member,
            round: 0,
            last_heard: now,
            is_due: true,
            farewell: None,
            bytes: Allowance::new(limits::BYTES_A_SECOND, SECOND, limits::BURST),
            changes: Allowance::new(limits::CHANGES_A_SECOND, SECOND, limits::BURST_OF_CHANGES),
            last_sent: now,
            replies: String::new(),
            heard: Heard::default(),
        }
    }

    /// Takes it to have read `game`'s record for so many `lines`, if that has so many.
    pub(super) fn skip(&mut self, game: &Game, lines: usize) {
        if let Some(place) = game.referee.record().place_after(lines) {
            (self.heard.number, self.heard.place) = (game.number, place);
        }
    }

    pub(super) fn reply(&mut self, notice: &Notice) {
        protocol::write(&mut self.replies, notice);
        self.is_due = true;
    }

    pub(super) fn close(&mut self, reason: Reason) {
        self.farewell.get_or_insert(reason);
        self.is_due = true;
    }

    pub(super) fn is_owed_a_beat(&self, now: Duration) -> bool {
        now >= self.last_sent + BEAT
    }

    /// What it has not heard, or as much of that as fits in a frame.
    pub(super) fn next_frame(
        &mut self,
        roster: &Roster,
        game: Option<&Game>,
        now: Duration,
    ) -> Option<Frame> {
        if !self.is_due {
            return None;
        }
        let mut text = std::mem::take(&mut self.replies);
        if std::mem::replace(&mut self.heard.terms, roster.terms_edition) != roster.terms_edition {
            protocol::write(&mut text, &Notice::Terms(roster.terms().clone()));
        }
        if std::mem::replace(&mut self.heard.lobby, roster.lobby_edition) != roster.lobby_edition {
            protocol::write(&mut text, &Notice::Lobby(roster.lobby().clone()));
        }
        self.is_due = game.is_some_and(|game| !self.heard.catch_up(game, &mut text));
        let farewell = self.farewell.clone().filter(|_| !self.is_due);
        let is_last = farewell.is_some();
        match farewell {
            Some(reason) => protocol::write(&mut text, &Notice::Bye(reason)),
            None if text.is_empty() && !self.is_owed_a_beat(now) => return None,
            None if text.is_empty() => {
                protocol::write(&mut text, &Notice::Beat(now.as_millis() as u64))
            }
            None => {}
        }
        self.last_sent = now;
        Some(Frame { text, is_last })
    }
}

impl Heard {
    /// Returns whether that was all. Marks are not in the record, and come only after all of it, so
    /// a client that has heard its own clock confirmed has heard of every attack before that.
    fn catch_up(&mut self, game: &Game, text: &mut String) -> bool {
        let (Game { number, referee, .. }, record) = (game, game.referee.record());
        if std::mem::replace(&mut self.number, *number) != *number {
            let (header, members) = (game.header.clone(), game.members.clone());
            protocol::write(text, &Notice::Match { number: *number, header, members });
            self.place = 0;
        }
        let chunk = record.chunk_at(self.place);
        text.push_str(chunk);
        self.place += chunk.len();
        if self.place < record.len() {
            return false;
        }
        if std::mem::replace(&mut self.round, referee.serial()) != referee.serial() {
            self.clocks = Default::default();
        }
        let lanes = referee.ledger().lanes().iter().filter(|_| referee.is_in_round());
        for ((lane, heard), seat) in lanes.zip(&mut self.clocks).zip(Seat::ALL) {
            if std::mem::replace(heard, lane.clock()) != lane.clock() {
                Line::mark(lane.clock(), seat).write(text);
            }
        }
        true
    }
}
