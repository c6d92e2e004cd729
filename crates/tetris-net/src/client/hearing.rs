//! What a client does with all that its socket tells it.

use std::time::Duration;

use super::clock::ServerClock;
use super::wire::{SocketEvent, TRYING, Wire};
use super::{Client, Ending, Followed};
use crate::limits;
use crate::protocol::{self, Hello, Message, Notice, Reason, Request, Resume, Welcome};

impl Client {
    /// Takes what has come, and connects if it is time to.
    pub fn listen(&mut self, now: Duration) {
        while self.ending.is_none()
            && let Some(event) = self.socket.next_event()
        {
            match event {
                SocketEvent::Opened => self.say_hello(now),
                SocketEvent::Frame(frame) => self.take_frame(&frame, now),
                SocketEvent::Closed(cause) => self.lose(&cause, now),
            }
        }
        self.followed.iter_mut().for_each(Followed::settle);
        let is_due = |client: &Self| now >= client.wire.deadline(client.hello.resume.is_some());
        if self.ending.is_none() && is_due(self) && !matches!(self.wire, Wire::Down(_)) {
            self.lose("it does not answer", now);
        }
        if self.lost_at.is_some_and(|lost| now >= lost + TRYING) {
            self.end(Ending::Lost);
        }
        if self.ending.is_none() && is_due(self) {
            self.wire = Wire::Trying(now);
            self.socket.open(&self.address.socket(self.code.as_ref()));
        }
    }

    fn say_hello(&mut self, now: Duration) {
        let (hello, mut frame) =
            (Hello { resume: self.resume(), ..self.hello.clone() }, String::new());
        self.followed.iter_mut().for_each(Followed::freeze);
        protocol::write(&mut frame, &Request::Hello(hello));
        if frame.len() > limits::FRAME_FROM_CLIENT {
            return self.end(Ending::Told(Reason::TooLarge));
        }
        self.socket.send(&frame);
        self.asked = now;
    }

    fn lose(&mut self, cause: &str, now: Duration) {
        if self.hello.resume.is_none() {
            return self.end(Ending::Unreachable(cause.into()));
        }
        self.socket.close();
        self.frame.clear();
        self.lost_at.get_or_insert(now);
        self.wire = self.wire.lost(now);
    }

    fn take_frame(&mut self, frame: &str, now: Duration) {
        if let Wire::Up(heard) = &mut self.wire {
            *heard = now;
        }
        let taken = protocol::read(frame).try_for_each(|message| match message? {
            Message::Line(line) => self.followed.as_mut().ok_or_else(no_match)?.take_line(line),
            Message::Other(notice) => self.take_notice(notice, now),
        });
        match taken {
            Ok(()) => {}
            Err(Reason::Behind) => self.lose("it fell behind", now),
            // A hello of our own may have been slow. Another client would take the place again.
            Err(Reason::Replaced) if !std::mem::replace(&mut self.was_replaced, true) => {
                self.lose("", now)
            }
            Err(Reason::TooManyConnections | Reason::ServerFull) if self.hello.resume.is_some() => {
                self.lose("", now)
            }
            Err(reason) => self.end(Ending::Told(reason)),
        }
    }

    /// An error ends the connection.
    fn take_notice(&mut self, notice: Notice, now: Duration) -> Result<(), Reason> {
        match notice {
            Notice::Welcome(Welcome { code, member, token, link, time }) => {
                (self.code, self.member, self.link) = (Some(code), member, link);
                self.hello = Hello {
                    version: self.hello.version,
                    resume: Some(Resume { token, ..Resume::default() }),
                    ..Hello::default()
                };
                self.clock = ServerClock::new(time, self.asked, now);
                (self.wire, self.lost_at) = (Wire::Up(now), None);
                self.frame.clear();
            }
            Notice::Terms(terms) => self.terms = terms,
            Notice::Lobby(lobby) => self.lobby = lobby.printable(),
            Notice::Match { number, header, members } => {
                let next = Followed::new(number, &header, members)?;
                self.superseded = self.followed.replace(next).filter(|last| last.number != number);
            }
            Notice::Ruling(ruling) => {
                let followed = self.followed.as_mut().ok_or_else(no_match)?;
                followed.take_ruling(ruling, self.link, &mut self.frame)?;
            }
            Notice::Beat(time) => self.clock.hear(time, now),
            Notice::Pong { ping, time } => {
                self.clock.hear_answer(time, Duration::from_micros(ping), now)
            }
            Notice::Refused(reason) => self.refusals.push(reason),
            Notice::Bye(reason) => return Err(reason),
        }
        Ok(())
    }
}

fn no_match() -> Reason {
    Reason::malformed("there is play, but no match")
}
