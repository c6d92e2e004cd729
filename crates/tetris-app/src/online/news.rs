//! What has happened in a room, found by comparing it with how it last stood.

use tetris_net::client::{Ending, Followed, Status};
use tetris_net::protocol::{Lobby, Reason};

use super::Online;
use crate::playing::{Recorded, Session};

/// Something that the app must act on, or tell.
pub(crate) enum News {
    Came(String),
    Went(String),
    PutOut(String, Reason),
    Refused(Reason),
    /// A match has begun, or was on as we came.
    Began,
    /// A match that we played in or watched has ended, or has been cut short.
    Finished(Box<Finished>),
    /// We are out of the room.
    Ended(Ending),
}

pub(crate) struct Finished {
    pub(crate) session: Session,
    /// Whether we had a seat in it.
    pub(crate) is_own: bool,
}

/// What has been told already.
#[derive(Default)]
pub(super) struct Told {
    lobby: Lobby,
    /// The numbers of the last matches that were seen to begin and to finish.
    began: u32,
    pub(super) finished: u32,
    outs: usize,
}

impl Online {
    pub(crate) fn take_news(&mut self) -> Vec<News> {
        let mut news = Vec::from_iter(self.client.take_refusals().into_iter().map(News::Refused));
        if self.told.lobby != *self.client.lobby() {
            let (old, new) = (
                &std::mem::replace(&mut self.told.lobby, self.client.lobby().clone()),
                &self.told.lobby,
            );
            let is_first = old.members.is_empty();
            news.extend(only_in(new, old).filter(|_| !is_first).map(News::Came));
            news.extend(only_in(old, new).map(News::Went));
        }
        let superseded = self.client.take_superseded();
        news.extend(superseded.and_then(|followed| self.finished(&followed)));
        if let Some(followed) =
            self.client.followed().filter(|it| it.number() > self.told.began && !it.is_over())
        {
            (self.told.began, self.told.outs) = (followed.number(), followed.outs().len());
            news.push(News::Began);
        }
        let ending = if let Status::Ended(ending) = self.client.status(self.now) {
            Some(ending)
        } else {
            None
        };
        if let Some(followed) = self.client.followed().filter(|it| it.number() > self.told.finished)
        {
            let outs = followed
                .outs()
                .iter()
                .skip(std::mem::replace(&mut self.told.outs, followed.outs().len()));
            let name = |seat: tetris_core::Seat| followed.header().seats[seat.index()].name.clone();
            let outs = outs.filter(|_| followed.number() == self.told.began);
            news.extend(outs.map(|(seat, reason)| News::PutOut(name(*seat), reason.clone())));
            if followed.is_over() || ending.is_some() {
                news.extend(self.finished(followed));
                self.told.finished = followed.number();
            }
        }
        news.extend(ending.map(News::Ended));
        news
    }

    /// `None` for a match that has been told of, or that we neither played in nor saw.
    fn finished(&self, followed: &Followed) -> Option<News> {
        let seat = followed.seat_of(self.client.member());
        if followed.number() <= self.told.finished
            || seat.is_none() && followed.number() != self.told.began
        {
            return None;
        }
        let session = Session::of_ended(Recorded::from(followed.replay_so_far()), seat).ok()?;
        Some(News::Finished(Box::new(Finished { session, is_own: seat.is_some() })))
    }
}

/// The names of the people who are in `one` but not in the `other`.
fn only_in(one: &Lobby, other: &Lobby) -> impl Iterator<Item = String> {
    let members = one.members.iter().filter(|it| it.bot.is_none() && other.member(it.id).is_none());
    members.map(|member| member.name.clone())
}
