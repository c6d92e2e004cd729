//! What a room does with a connection's frames, and who may ask for what.

use std::time::Duration;

use super::Room;
use crate::protocol::{self, Link, MemberId, Message, Notice, Reason, Request};
use crate::{Line, limits};

impl Room {
    /// Takes a frame from a connection, after its first.
    pub fn receive(&mut self, link: Link, frame: &str, now: Duration) {
        if let Err(reason) = self.take_frame(link, frame, now) {
            self.expel(link, reason, now);
        }
        self.settle(now);
    }

    /// Removes the member of a connection that has broken a rule which only the server can see.
    pub fn refuse(&mut self, link: Link, reason: Reason, now: Duration) {
        self.expel(link, reason, now);
        self.settle(now);
    }

    fn take_frame(&mut self, link: Link, frame: &str, now: Duration) -> Result<(), Reason> {
        let Some(connection) = self.connection(link) else { return Ok(()) };
        if frame.len() > limits::FRAME_FROM_CLIENT {
            return Err(Reason::TooLarge);
        }
        connection.last_heard = now;
        if !connection.bytes.spend(frame.len() + limits::COST_OF_FRAME, now) {
            return Err(Reason::TooFast);
        }
        for message in protocol::read(frame) {
            let Some(connection) = self.connection(link) else { break };
            let (member, round) = (connection.member, connection.round);
            match message? {
                Message::Line(line) => self.take_line(link, round, line, now)?,
                Message::Other(Request::Round(serial)) => connection.round = serial,
                Message::Other(Request::Ping(ping)) => {
                    connection.reply(&Notice::Pong { ping, time: now.as_millis() as u64 });
                }
                Message::Other(Request::Leave) => return Err(Reason::Left),
                Message::Other(_) if !connection.changes.spend(1, now) => {
                    connection.reply(&Notice::Refused(Reason::TooFast));
                }
                Message::Other(request) => {
                    connection.is_due = true;
                    let refusal = self.obey(member, request, now).err();
                    if let (Some(reason), Some(connection)) = (refusal, self.connection(link)) {
                        connection.reply(&Notice::Refused(reason));
                    }
                    self.tell_seated();
                }
            }
        }
        Ok(())
    }

    fn take_line(
        &mut self,
        link: Link,
        round: u32,
        line: Line,
        now: Duration,
    ) -> Result<(), Reason> {
        let game = self.game.as_mut().filter(|game| round > 0 && round <= game.referee.serial());
        let game = game.ok_or(Reason::Forged)?;
        if round < game.referee.serial() {
            // It crossed the news that its round is over.
            return Ok(());
        } else if game.referee.link_of(line.seat) != Some(link) {
            return Err(Reason::Forged);
        }
        game.referee.hear(line, now)?;
        // The sender needs to hear at once only if it has attacked a seat that it plays itself.
        let is_attacked = game.referee.owes(link);
        for other in self.connections.iter_mut().filter(|other| other.link != link || is_attacked) {
            other.is_due |= game.seat_of(other.member).is_some();
        }
        Ok(())
    }

    fn obey(&mut self, member: MemberId, request: Request, now: Duration) -> Result<(), Reason> {
        match request {
            Request::Hello(_) | Request::Ping(_) | Request::Round(_) | Request::Leave => {
                return Err(Reason::malformed("only the first frame is a hello"));
            }
            Request::Ready(version) if !self.is_playing() => self.roster.set_ready(member, version),
            Request::Ready(_) => {}
            Request::Seated(seated) => {
                self.roster.set_seated(member, seated)?;
                if !seated {
                    self.vacate(member, Reason::Left, now);
                }
            }
            Request::Profile(profile) => self.roster.set_profile(member, &profile)?,
            _ if member != self.roster.lobby().owner => return Err(Reason::NotOwner),
            Request::Terms(terms) => self.roster.set_terms(terms)?,
            Request::Handicap { member, percent } => self.roster.set_handicap(member, percent),
            Request::AddBot(level) => self.roster.add_bot(level)?,
            Request::Remove(member) => self.remove(member, Reason::Removed, now),
        }
        Ok(())
    }
}
