//! A room, as a server keeps it: frames and times in, frames out.
//!
//! ```
//! use std::time::Duration;
//!
//! use tetris_net::protocol::Hello;
//! use tetris_net::{Code, Room};
//!
//! let hello = Hello::read(r#"{"hello":{"version":1,"profile":{"name":"Ada"}}}"#)?;
//! let mut room = Room::new(Code::new(None, 7)?, hello.terms.clone(), 7)?;
//! let link = room.enter(&hello, "a secret".into(), Duration::ZERO)?;
//! assert!(room.next_frame(link, Duration::ZERO).unwrap().text.starts_with(r#"{"welcome""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod connection;
mod record;
mod referee;
mod requests;
mod roster;

use std::time::Duration;

use connection::Connection;
pub use connection::Frame;
use referee::Referee;
use roster::Roster;
use tetris_core::Seat;
use tetris_formats::replay::Match;

use crate::protocol::{Hello, Link, Lobby, MemberId, Notice, Reason, Resume, Terms, Welcome};
use crate::{Code, limits};

/// How often a room needs a [`tick`](Room::tick).
pub const TICK: Duration = Duration::from_millis(250);

/// A connection that was heard from so lately works, so a clock that lags is the client's doing.
const LATELY: Duration = Duration::from_millis(1500);

/// A match in a room. It stays after its end, for those who have yet to read it.
#[derive(Debug)]
struct Game {
    number: u32,
    header: String,
    /// Who has each seat.
    members: Vec<MemberId>,
    referee: Referee,
}

impl Game {
    fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.members.iter().position(|&own| own == member).and_then(Seat::new)
    }
}

/// Two to eight seats, those who watch, and one match after another. Every time is on one clock, which
/// never runs backwards.
#[derive(Debug)]
pub struct Room {
    code: Code,
    roster: Roster,
    connections: Vec<Connection>,
    game: Option<Game>,
    last_link: u32,
    /// Where seeds come from.
    entropy: u64,
    is_stopping: bool,
    /// Who has gone and why, since this was last asked.
    departures: Vec<(MemberId, Reason)>,
}

impl Room {
    /// An empty room. The first to [`enter`](Self::enter) owns it.
    pub fn new(code: Code, terms: Terms, entropy: u64) -> Result<Self, Reason> {
        Ok(Self {
            code,
            roster: Roster::new(terms)?,
            connections: Vec::new(),
            game: None,
            last_link: 0,
            entropy,
            is_stopping: false,
            departures: Vec::new(),
        })
    }

    /// Lets a connection in. A newcomer is given `token`, which nobody must be able to guess.
    pub fn enter(&mut self, hello: &Hello, token: String, now: Duration) -> Result<Link, Reason> {
        let member = match &hello.resume {
            Some(resume) => self.take_back(resume, now)?,
            None if self.is_stopping => return Err(Reason::Stopping),
            None => self.roster.admit(&hello.profile, hello.watch, token.clone())?,
        };
        self.last_link += 1;
        let (link, time) = (Link(self.last_link), now.as_millis() as u64);
        let mut connection = Connection::new(link, member, now);
        if let (Some(resume), Some(game)) = (&hello.resume, &self.game)
            && resume.number == game.number
        {
            connection.skip(game, resume.read);
        }
        let token = hello.resume.as_ref().map_or(token, |resume| resume.token.clone());
        let code = self.code.clone();
        connection.reply(&Notice::Welcome(Welcome { code, member, token, link, time }));
        self.connections.push(connection);
        self.roster.set_link(member, Ok(link));
        self.settle(now);
        self.tell_seated();
        Ok(link)
    }

    /// Learns that a connection has ended. Its member keeps their place for a while.
    pub fn disconnect(&mut self, link: Link, now: Duration) {
        self.cut(link, Reason::Behind, now);
        self.connections.retain(|connection| connection.link != link);
        self.settle(now);
    }

    /// Does what goes by the clock. Call it every [`TICK`].
    pub fn tick(&mut self, now: Duration) {
        while let Some((seat, link)) = self.game.as_ref().and_then(|it| it.referee.lagging(now)) {
            let works = self.connection(link).is_some_and(|it| now < it.last_heard + LATELY);
            if works && self.game.as_mut().is_some_and(|game| game.referee.count_stall(seat)) {
                self.expel(link, Reason::Clock, now);
            }
            self.cut(link, Reason::Behind, now);
        }
        let is_silent = |it: &&Connection| now >= it.last_heard + limits::SILENCE;
        for link in Vec::from_iter(self.connections.iter().filter(is_silent).map(|it| it.link)) {
            self.cut(link, Reason::Behind, now);
        }
        let is_absent =
            |link: Result<_, Duration>| link.is_err_and(|since| now >= since + limits::ABSENCE);
        while let Some(person) = self.roster.people().iter().find(|it| is_absent(it.link)) {
            self.remove(person.id, Reason::Absent, now);
        }
        self.settle(now);
        for connection in &mut self.connections {
            // Watchers hear of play and of changes only now, a tick's worth at a time.
            let plays =
                self.game.as_ref().is_some_and(|it| it.seat_of(connection.member).is_some());
            connection.is_due |= !plays || connection.is_owed_a_beat(now);
        }
    }

    /// The connections that may have a [frame](Self::next_frame) waiting.
    pub fn due(&self) -> impl Iterator<Item = Link> {
        self.connections.iter().filter(|it| it.is_due).map(|connection| connection.link)
    }

    /// What to send a connection next. Nothing is kept for one that is slow to ask.
    pub fn next_frame(&mut self, link: Link, now: Duration) -> Option<Frame> {
        let index = self.connections.iter().position(|connection| connection.link == link)?;
        let frame = self.connections[index].next_frame(&self.roster, self.game.as_ref(), now)?;
        if frame.is_last {
            self.connections.remove(index);
        }
        Some(frame)
    }

    /// Lets the round in play finish, and then sends everyone away.
    pub fn wind_down(&mut self, now: Duration) {
        self.is_stopping = true;
        self.settle(now);
    }

    /// Sends everyone away now.
    pub fn stop(&mut self, now: Duration) {
        self.game.iter_mut().for_each(|game| game.referee.stop(Reason::Stopping));
        self.wind_down(now);
    }

    /// Whether nobody is in it or can come back, so that it can be dropped.
    pub fn is_deserted(&self) -> bool {
        self.roster.people().is_empty() && self.connections.is_empty()
    }

    /// Who is in it.
    pub const fn lobby(&self) -> &Lobby {
        self.roster.lobby()
    }

    /// The number of the latest match, and that match as far as all its seats have got.
    pub fn played(&self) -> Option<(u32, &Match)> {
        self.game.as_ref().map(|game| (game.number, game.referee.ledger().settled()))
    }

    /// Whether a match is on.
    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.referee.is_over())
    }

    /// Who has gone for good since this was last asked, and why: for the server's log.
    pub fn take_departures(&mut self) -> Vec<(MemberId, Reason)> {
        std::mem::take(&mut self.departures)
    }

    /// Finds whose token it is, ends any connection that they have, and takes their last moves.
    fn take_back(&mut self, resume: &Resume, now: Duration) -> Result<MemberId, Reason> {
        let person = self.roster.people().iter().find(|person| person.token == resume.token);
        let (member, link) = person.map(|it| (it.id, it.link)).ok_or(Reason::NoPlace)?;
        link.into_iter().for_each(|link| self.cut(link, Reason::Replaced, now));
        if let Some(game) = &mut self.game
            && let Some(seat) = game.seat_of(member)
            && let Err(reason) = game.referee.hear_late(seat, &resume.unheard, now)
        {
            self.remove(member, reason.clone(), now);
            self.settle(now);
            return Err(reason);
        }
        Ok(member)
    }

    /// The connection, unless it has ended or is being closed.
    fn connection(&mut self, link: Link) -> Option<&mut Connection> {
        self.connections.iter_mut().find(|it| it.link == link && it.farewell.is_none())
    }

    /// Closes a connection, and leaves its member away.
    fn cut(&mut self, link: Link, reason: Reason, now: Duration) {
        self.game.iter_mut().for_each(|game| game.referee.forget(link));
        if let Some(connection) = self.connection(link) {
            connection.close(reason);
            let member = connection.member;
            self.roster.set_link(member, Err(now));
            self.tell_seated();
        }
    }

    /// Removes the member of a connection that has broken the rules.
    fn expel(&mut self, link: Link, reason: Reason, now: Duration) {
        if let Some(member) = self.connection(link).map(|connection| connection.member) {
            self.remove(member, reason, now);
        }
    }

    fn remove(&mut self, member: MemberId, reason: Reason, now: Duration) {
        self.vacate(member, reason.clone(), now);
        self.roster
            .link_of(member)
            .into_iter()
            .for_each(|link| self.cut(link, reason.clone(), now));
        self.departures.extend(self.roster.lobby().member(member).map(|_| (member, reason)));
        self.roster.remove(member);
        self.tell_seated();
    }

    /// Puts a member's seat out of the match, if they have one in it.
    fn vacate(&mut self, member: MemberId, reason: Reason, now: Duration) {
        if let Some(game) = &mut self.game
            && let Some(seat) = game.seat_of(member)
        {
            game.referee.put_out(seat, reason, now);
        }
    }

    /// Follows every change: decides what can be decided, starts what can start, and gives each seat
    /// that has no connection to the one that should play it.
    fn settle(&mut self, now: Duration) {
        if !self.is_playing() && !self.is_stopping && self.roster.is_ready() {
            self.start(now);
        }
        if let Some(game) = &mut self.game {
            let stage = |it: &Referee| (it.serial(), it.is_in_round(), it.is_over());
            let before = stage(&game.referee);
            if self.is_stopping && !game.referee.is_in_round() {
                game.referee.stop(Reason::Stopping);
            }
            game.referee.settle(now);
            let has_handed = hand_out(game, &self.roster, now);
            if has_handed || stage(&game.referee) != before {
                self.tell_seated();
                // What a seat did while it was away may decide the round.
                return self.settle(now);
            }
        }
        while let Some(person) =
            self.roster.people().first().filter(|_| self.is_stopping && !self.is_playing())
        {
            self.remove(person.id, Reason::Stopping, now);
        }
    }

    fn start(&mut self, now: Duration) {
        // Knuth's generator. A seed need not be secret: every client is told it.
        self.entropy = self.entropy.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let header = self.roster.header(self.entropy >> 32);
        let members = self.roster.lobby().seated().map(|member| member.id).collect();
        let (number, serial) =
            self.game.as_ref().map_or((0, 0), |it| (it.number, it.referee.serial()));
        if let Ok(referee) = Referee::new(&header, serial, now) {
            self.game =
                Some(Game { number: number + 1, header: header.to_string(), members, referee });
        }
        self.roster.ask_again();
        self.tell_seated();
    }

    /// Has those who are seated hear the news at once.
    fn tell_seated(&mut self) {
        for connection in &mut self.connections {
            connection.is_due |=
                self.roster.lobby().member(connection.member).is_some_and(|it| it.seated);
        }
    }
}

/// A person's seat goes to their connection. A bot's goes to that of the first person in the match
/// who has one, since the server does no thinking. Returns whether anything has changed.
fn hand_out(game: &mut Game, roster: &Roster, now: Duration) -> bool {
    let (Game { members, referee, .. }, mut has_changed) = (game, false);
    let is_bot = |id| roster.lobby().member(id).is_some_and(|member| member.bot.is_some());
    for (seat, &member) in Seat::ALL.into_iter().zip(&*members) {
        if !referee.is_in_round() || referee.is_out(seat) || referee.link_of(seat).is_some() {
            continue;
        }
        let seats = Seat::ALL.into_iter().zip(members.iter().copied());
        let people =
            Vec::from_iter(seats.filter(|&(seat, id)| !is_bot(id) && !referee.is_out(seat)));
        let link = match is_bot(member) {
            true => people.iter().find_map(|&(_, id)| roster.link_of(id)),
            false => roster.link_of(member),
        };
        link.into_iter().for_each(|link| referee.hand(seat, link, now));
        if people.is_empty() {
            referee.stop(Reason::Left);
        }
        has_changed |= link.is_some() || people.is_empty();
    }
    has_changed
}
