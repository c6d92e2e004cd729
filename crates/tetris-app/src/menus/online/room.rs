//! The room between matches: its link, who is there and ready, and the terms.

use std::time::Duration;

use tetris_core::{Preset, Rules};
use tetris_net::limits;
use tetris_net::protocol::{Member, Request, Terms};

use super::member::{MemberPage, state_of};
use crate::input::Command;
use crate::menus::choices::FIRST_TO;
use crate::menus::context::Context;
use crate::menus::page::{Action, Edit, Heading, OnlineAction, Page, Row, cycle};
use crate::menus::settings::SettingsPage;
use crate::menus::typing::Typing;
use crate::online::Online;
use crate::view::{Invite, MenuKind};
use crate::words::Word;

#[derive(Default)]
pub(crate) struct RoomPage {
    typing: Typing,
}

impl RoomPage {
    /// The rows above those of the seats.
    pub(crate) const ABOVE_SEATS: usize = 3;
}

type RoomRow = Row<RoomPage>;

impl Page for RoomPage {
    fn heading(&self, context: &Context) -> Heading {
        let online = context.online.filter(|online| online.me().is_some());
        let invite = online.and_then(Online::invitation).map(|it| Invite { link: it.to_string() });
        Heading { invite, ..Heading::new(MenuKind::Page, context.say(Word::Room)) }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let row = |word| Row::named(word, context);
        let Some((online, me)) = context.online.and_then(|online| Some((online, online.me()?)))
        else {
            // An Enter that comes early must not leave.
            return vec![
                row(Word::Connecting),
                row(Word::Back).does(OnlineAction::LeaveRoom.into()),
            ];
        };
        let members = &online.client().lobby().members;
        let (seated, watching): (Vec<_>, Vec<_>) = members.iter().partition(|it| it.seated);
        let mut rows = vec![first_row(online, me, context), link_row(online, context)];
        let is_in_match = online.current().is_some() && online.seat().is_some();
        let meanwhile = row(Word::PlayMeanwhile).about(context.say(Word::AboutPlayMeanwhile));
        rows.push(if is_in_match {
            row(Word::GiveUp).does(OnlineAction::GiveUp.into())
        } else {
            meanwhile.does(OnlineAction::PlayMeanwhile.into())
        });
        rows.extend(group(seated.into_iter().map(|member| member_row(member, online, context))));
        rows.extend(group(terms_rows(online, context)));
        let role = (!is_in_match && (me.seated || online.current().is_some()))
            .then(|| role_row(me, context));
        let own = [self.typing.name_row(context, |page: &mut Self| &mut page.typing)]
            .into_iter()
            .chain(role);
        rows.extend(group(own));
        rows.push(row(Word::Settings).does(Action::open(SettingsPage::default())));
        rows.push(row(Word::LeaveRoom).does(OnlineAction::AskToLeave.into()));
        rows.extend(group(watching.into_iter().map(|member| member_row(member, online, context))));
        rows
    }

    fn intercept(&self, command: Command, _: Duration) -> Option<Action> {
        (command == Command::Back).then_some(OnlineAction::BackFromRoom.into())
    }

    fn typed(&self) -> Option<(Word, &str)> {
        self.typing.get()
    }

    fn edit(&mut self, edit: Edit) -> Action {
        self.typing.edit(edit)
    }
}

/// With a gap before the first.
fn group(rows: impl IntoIterator<Item = RoomRow>) -> impl Iterator<Item = RoomRow> {
    rows.into_iter().enumerate().map(|(index, row)| if index == 0 { row.gap() } else { row })
}

/// What a newcomer's Enter should do.
fn first_row(online: &Online, me: &Member, context: &Context) -> RoomRow {
    let lobby = online.client().lobby();
    if online.current().is_some() {
        return Row::named(Word::BackToMatch, context).does(Action::Resume);
    } else if !me.seated {
        return role_row(me, context);
    }
    let about = match lobby.seated().find(|member| !member.ready || member.away) {
        _ if lobby.seated().count() < 2 => context.say(Word::NobodyYet).into(),
        Some(late) if me.ready => context.language.fill(Word::WaitingFor, &[&late.name]),
        _ => context.say(Word::AboutReady).into(),
    };
    let (value, is_ready) = (context.say(if me.ready { Word::Yes } else { Word::No }), me.ready);
    Row::named(Word::Ready, context)
        .value(value)
        .about(about)
        .adjust(move |_, _| OnlineAction::SetReady(!is_ready).into())
}

fn role_row(me: &Member, context: &Context) -> RoomRow {
    let word = if me.seated { Word::OnlyWatch } else { Word::TakeSeat };
    Row::named(word, context).does(OnlineAction::Ask(Request::Seated(!me.seated)).into())
}

fn link_row(online: &Online, context: &Context) -> RoomRow {
    let link = online.invitation().map(|link| link.to_string()).unwrap_or_default();
    let has_site = online.server().is_none_or(|server| server.has_site);
    let row = Row::named(Word::CopyLink, context).about(context.say(Word::AboutCopyLink));
    row.warn((!has_site).then(|| context.say(Word::NoSite).into())).does(Action::Copy(link))
}

fn member_row(member: &Member, online: &Online, context: &Context) -> RoomRow {
    let (language, id) = (context.language, member.id);
    let name = match id == online.client().member() {
        true => language.fill(Word::You, &[&member.name]),
        false => member.name.clone(),
    };
    let row = Row::new(name).value(state_of(member, online, language));
    match (online.is_owner(), id == online.client().lobby().owner) {
        (true, _) => row.about(context.say(Word::AboutMember)).does(Action::open(MemberPage(id))),
        (false, true) => row.about(context.say(Word::AboutOwner)),
        (false, false) => row,
    }
}

/// Only the owner can change them.
fn terms_rows(online: &Online, context: &Context) -> Vec<RoomRow> {
    let (terms, seated) = (online.client().terms(), online.client().lobby().seated().count() as u8);
    let term = |word, value: String, change: Box<dyn FnOnce(Terms, isize) -> Terms>| {
        let (row, terms) = (Row::named(word, context).value(value), terms.clone());
        match online.is_owner() {
            true => {
                row.adjust(|_, step| OnlineAction::Ask(Request::Terms(change(terms, step))).into())
            }
            false => row,
        }
    };
    let preset = Preset::ALL.iter().copied().find(|preset| Some(preset.rules()) == online.rules());
    let (custom, current) = (online.custom_rules().cloned(), online.rules().cloned());
    let next_rules = move |terms: Terms, step| {
        let presets = Preset::ALL.iter().map(|preset| preset.rules());
        let all = Vec::<&Rules>::from_iter(presets.chain(&custom));
        terms.under(cycle(&all, &current.as_ref().unwrap_or(all[0]), step))
    };
    let seats = Vec::from_iter(seated.clamp(2, limits::SEATS)..=limits::SEATS);
    let mut rows = vec![
        term(
            Word::Rules,
            preset.map_or(context.say(Word::Custom), Preset::name).into(),
            Box::new(next_rules),
        )
        .about(context.say(preset.map_or(Word::AboutCustom, Word::for_preset))),
        term(
            Word::FirstToWins,
            terms.first_to.to_string(),
            Box::new(|terms, step| Terms {
                first_to: cycle(&FIRST_TO, &terms.first_to, step),
                ..terms
            }),
        )
        .about(context.say(Word::AboutFirstTo)),
        term(
            Word::Seats,
            terms.seats.to_string(),
            Box::new(move |terms, step| Terms {
                seats: cycle(&seats, &terms.seats, step),
                ..terms
            }),
        )
        .about(context.say(Word::AboutSeats)),
    ];
    if online.is_owner() {
        let level = context.choices.bot();
        let add = OnlineAction::Ask(Request::AddBot(level.value.number())).into();
        rows.insert(
            0,
            Row::named(Word::AddBot, context)
                .choose(level)
                .about(context.say(Word::AboutAddBot))
                .does(add),
        );
    }
    rows
}
