//! A member of a room, as a game keeps it: it follows the record, plays its own seats ahead of that,
//! and comes back by itself when its connection drops.

mod clock;
mod followed;
mod hearing;
mod own;
mod wire;

use std::time::Duration;

use clock::ServerClock;
pub use followed::{Followed, Stream};
use serde::{Deserialize, Serialize};
use tetris_core::{Input, Millis, Seat};
pub use wire::{Socket, SocketEvent};
use wire::{TRYING, Wire};

use crate::protocol::{
    self, Hello, Link, Lobby, MemberId, Profile, Reason, Request, Resume, Terms, VERSION,
};
use crate::{Address, Code, limits};

/// How often the server is asked the time, which also shows it that the client is there.
const PINGS: Duration = Duration::from_secs(2);

/// What a client comes for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// To open a room on these terms.
    Host(Terms),
    /// To play in a room, or to watch if every seat is taken.
    Join(Code),
    /// To watch.
    Watch(Code),
    /// To take up a place that another client had, as after a page is loaded again.
    Resume(Ticket),
}

/// All that it takes to come back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The room.
    pub code: Code,
    resume: Resume,
}

/// How a client's connection stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has yet to be let in.
    Connecting,
    /// It is in.
    Connected,
    /// It is trying to come back, and has so long left.
    Reconnecting(Duration),
    /// It is out for good.
    Ended(Ending),
}

/// Why a client is out of its room.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    /// The server has said why, or has said what cannot be.
    #[error("{0}")]
    Told(Reason),
    /// It never got in.
    #[error("the server cannot be reached: {0}")]
    Unreachable(String),
    /// It could not get back in time.
    #[error("the connection to the server was lost")]
    Lost,
}

/// One member's end of a room. Call [`listen`](Self::listen), [`play`](Self::play) any inputs, and then
/// [`advance`](Self::advance), whenever the socket or a key stirs and at the
/// [`next_deadline`](Self::next_deadline).
pub struct Client {
    socket: Box<dyn Socket>,
    address: Address,
    code: Option<Code>,
    hello: Hello,
    wire: Wire,
    /// When the connection was lost, until it is back.
    lost_at: Option<Duration>,
    was_replaced: bool,
    ending: Option<Ending>,
    /// When the hello or the last ping was sent.
    asked: Duration,
    clock: ServerClock,
    member: MemberId,
    link: Link,
    terms: Terms,
    lobby: Lobby,
    followed: Option<Followed>,
    superseded: Option<Followed>,
    refusals: Vec<Reason>,
    /// What is to be sent.
    frame: String,
}

impl Client {
    /// A client that connects at its first [`listen`](Self::listen).
    pub fn new(
        socket: Box<dyn Socket>,
        address: Address,
        profile: Profile,
        errand: Errand,
    ) -> Self {
        let mut hello = Hello { version: VERSION, profile, ..Hello::default() };
        hello.watch = matches!(errand, Errand::Watch(_));
        let mut code = None;
        match errand {
            Errand::Host(terms) => hello.terms = terms,
            Errand::Join(room) | Errand::Watch(room) => code = Some(room),
            Errand::Resume(ticket) => {
                (code, hello.resume) = (Some(ticket.code), Some(ticket.resume))
            }
        }
        Self {
            socket,
            address,
            code,
            terms: hello.terms.clone(),
            hello,
            wire: Wire::Down(Duration::ZERO),
            lost_at: None,
            was_replaced: false,
            ending: None,
            asked: Duration::ZERO,
            clock: ServerClock::default(),
            member: MemberId::default(),
            link: Link::default(),
            lobby: Lobby::default(),
            followed: None,
            superseded: None,
            refusals: Vec::new(),
            frame: String::new(),
        }
    }

    /// How its connection stands.
    pub fn status(&self, now: Duration) -> Status {
        match (&self.ending, self.wire, self.lost_at) {
            (Some(ending), ..) => Status::Ended(ending.clone()),
            (_, Wire::Up(_), _) => Status::Connected,
            (_, _, Some(lost)) => {
                Status::Reconnecting((lost + limits::ABSENCE).saturating_sub(now))
            }
            (_, _, None) => Status::Connecting,
        }
    }

    /// The server.
    pub const fn address(&self) -> &Address {
        &self.address
    }

    /// The room, once it is known.
    pub const fn code(&self) -> Option<&Code> {
        self.code.as_ref()
    }

    /// Who this is in the [`lobby`](Self::lobby).
    pub const fn member(&self) -> MemberId {
        self.member
    }

    /// Who is in the room. Nobody is, until the client has been let in.
    pub const fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// Those of the next match.
    pub const fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The match that is on, or the last one.
    pub const fn followed(&self) -> Option<&Followed> {
        self.followed.as_ref()
    }

    /// The match before that, once, if another has begun. Its end may have come in the same breath.
    pub const fn take_superseded(&mut self) -> Option<Followed> {
        self.superseded.take()
    }

    /// Why requests have been refused, since this was last asked.
    pub fn take_refusals(&mut self) -> Vec<Reason> {
        std::mem::take(&mut self.refusals)
    }

    /// What another client needs to take this one's place, with the moves that have yet to be confirmed.
    pub fn ticket(&self) -> Option<Ticket> {
        let resume = Resume { number: 0, read: 0, ..self.resume()? };
        Some(Ticket { code: self.code.clone()?, resume }).filter(|_| self.ending.is_none())
    }

    /// Sends a request. While there is no connection it is dropped.
    pub fn ask(&mut self, request: &Request) {
        protocol::write(&mut self.frame, request);
        self.flush();
    }

    /// Leaves the room for good.
    pub fn leave(&mut self) {
        self.ask(&Request::Leave);
        self.end(Ending::Told(Reason::Left));
    }

    /// How long ago the round started, or else how long until it does.
    pub fn round_time(&self, now: Duration) -> Option<Result<Duration, Duration>> {
        let followed = self.followed.as_ref().filter(|followed| followed.is_in_round())?;
        Some(self.clock.since(followed.starts, now)).filter(|_| self.ending.is_none())
    }

    /// How far an own seat may have played by `now`: to the round's time, unless the server has been
    /// too long in confirming its play. `None` if it cannot play.
    pub fn horizon(&self, seat: Seat, now: Duration) -> Option<Millis> {
        let (followed, time) = (self.followed.as_ref()?, self.round_time(now)?.ok()?);
        let own = followed.own.iter().find(|own| own.seat == seat && !followed.is_frozen)?;
        Some(Millis::from_duration(time).min(followed.lease(seat)).max(own.lane.clock()))
    }

    /// Whether a seat that is played here takes presses `now`.
    pub fn takes_keys(&self, seat: Seat, now: Duration) -> bool {
        let time = self.round_time(now).and_then(Result::ok).map(Millis::from_duration);
        self.horizon(seat, now).is_some_and(|horizon| Some(horizon) >= time)
    }

    /// Gives an own seat an input at `time`, or at its [`horizon`](Self::horizon) if that is earlier.
    /// It is sent at the next [`advance`](Self::advance).
    pub fn play(&mut self, seat: Seat, time: Millis, input: Input, now: Duration) {
        if let Some(horizon) = self.horizon(seat, now)
            && let Some(own) =
                self.followed.iter_mut().flat_map(|it| &mut it.own).find(|it| it.seat == seat)
        {
            own.play(time.min(horizon), input, &mut self.frame);
        }
    }

    /// Takes the own seats' clocks to their horizons, and sends what there is to send.
    pub fn advance(&mut self, now: Duration) {
        for index in 0..self.followed.as_ref().map_or(0, |followed| followed.own.len()) {
            let horizon =
                self.followed.as_ref().and_then(|it| self.horizon(it.own[index].seat, now));
            if let (Some(followed), Some(horizon)) = (&mut self.followed, horizon) {
                followed.own[index].advance_to(horizon, &mut self.frame);
            }
        }
        if matches!(self.wire, Wire::Up(_)) && now >= self.asked + PINGS {
            self.asked = now;
            protocol::write(&mut self.frame, &Request::Ping(now.as_micros() as u64));
        }
        self.flush();
    }

    /// When it next has something to do by itself. `None` once it has ended.
    pub fn next_deadline(&self, now: Duration) -> Option<Duration> {
        let own = self.followed.iter().flat_map(|followed| &followed.own);
        let marks = own.filter(|own| !own.lane.game().is_over()).filter_map(|own| {
            let due = Duration::from(Millis(own.told.0 + own::MARKS.0));
            match self.round_time(now)? {
                Err(countdown) => Some(now + countdown),
                Ok(time) => self.takes_keys(own.seat, now).then(|| now + due.saturating_sub(time)),
            }
        });
        let ping = matches!(self.wire, Wire::Up(_)).then_some(self.asked + PINGS);
        let wire = self.wire.deadline(self.hello.resume.is_some());
        let times = marks.chain(ping).chain(self.lost_at.map(|lost| lost + TRYING));
        times.chain([wire]).min().filter(|_| self.ending.is_none())
    }

    fn resume(&self) -> Option<Resume> {
        let mut resume = self.hello.resume.clone()?;
        if let Some(followed) = &self.followed {
            (resume.number, resume.read) = (followed.number, followed.read);
            resume.unheard = followed.unheard(self.member).unwrap_or_default();
        }
        Some(resume)
    }

    /// Lines that cannot be sent now are offered when the connection is back.
    fn flush(&mut self) {
        if matches!(self.wire, Wire::Up(_)) && self.ending.is_none() && !self.frame.is_empty() {
            self.socket.send(&self.frame);
        }
        self.frame.clear();
    }

    fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.socket.close();
    }
}
