//! What a room's owner can do about one member.

use tetris_core::battle::Handicap;
use tetris_net::protocol::{Member, MemberId, Request};

use crate::menus::choices::HANDICAPS;
use crate::menus::context::Context;
use crate::menus::page::{Heading, OnlineAction, Page, Row, cycle};
use crate::online::Online;
use crate::view::MenuKind;
use crate::words::{Language, Word};

pub(super) struct MemberPage(pub(super) MemberId);

impl MemberPage {
    /// `None` once they have gone.
    fn member<'a>(&self, context: &Context<'a>) -> Option<&'a Member> {
        context.online?.client().lobby().member(self.0)
    }
}

impl Page for MemberPage {
    fn heading(&self, context: &Context) -> Heading {
        Heading::new(
            MenuKind::Page,
            self.member(context).map_or(context.say(Word::LeftRoom), |it| &it.name),
        )
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let (mut rows, language, id) = (Vec::new(), context.language, self.0);
        if let Some(&Member { handicap, .. }) = self.member(context).filter(|member| member.seated)
        {
            let value =
                handicap_text(handicap, language).unwrap_or(language.say(Word::NoHandicap).into());
            let row = Row::named(Word::Handicap, context)
                .value(value)
                .about(language.say(Word::AboutHandicap));
            rows.push(row.adjust(move |_, step| {
                OnlineAction::Ask(Request::Handicap {
                    member: id,
                    percent: cycle(&HANDICAPS, &handicap, step),
                })
                .into()
            }));
        }
        rows.push(Row::back(context));
        if self.member(context).is_some()
            && context.online.is_some_and(|it| it.client().member() != id)
        {
            rows.push(
                Row::named(Word::Remove, context)
                    .does(OnlineAction::AskAndBack(Request::Remove(id)).into()),
            );
        }
        rows
    }
}

/// Whether a member is there and ready, with any handicap.
pub(super) fn state_of(member: &Member, online: &Online, language: Language) -> String {
    let state = language.say(match member {
        Member { away: true, .. } => Word::Away,
        Member { seated: false, .. } => Word::Watching,
        _ if online.current().is_some_and(|it| it.seat_of(member.id).is_some()) => Word::Playing,
        Member { ready: true, .. } => Word::Ready,
        Member { ready: false, .. } => Word::NotReady,
    });
    match handicap_text(member.handicap, language).filter(|_| member.seated) {
        Some(_) => format!("{}%, {state}", member.handicap),
        None => state.into(),
    }
}

fn handicap_text(percent: u8, language: Language) -> Option<String> {
    (percent != Handicap::NONE.percent()).then(|| language.fill(Word::Sends, &[&percent]))
}
