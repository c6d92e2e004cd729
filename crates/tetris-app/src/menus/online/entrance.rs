//! The page that opens a room or joins one.

use tetris_net::client::Errand;
use tetris_net::protocol::Terms;

use crate::menus::context::Context;
use crate::menus::page::{Action, Edit, Heading, OnlineAction, Page, Row};
use crate::menus::typing::Typing;
use crate::online::{Venue, Visit};
use crate::view::MenuKind;
use crate::words::Word;

#[derive(Default)]
pub(crate) struct Entrance {
    typing: Typing,
}

impl Page for Entrance {
    fn heading(&self, context: &Context) -> Heading {
        Heading::new(MenuKind::Page, context.say(Word::PlayOnline))
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let own: fn(&mut Self) -> &mut Typing = |page| &mut page.typing;
        let host = |word, about: String, venue| {
            let visit = Visit::new(venue, Errand::Host(Terms::default()));
            Row::named(word, context).about(about).does(OnlineAction::Visit(Box::new(visit)).into())
        };
        let described = |row: Row<Self>, word| match self.typing.get() {
            Some(_) => row,
            None => row.about(context.say(word)),
        };
        let (is_native, server) = (context.host.network.home().is_none(), &context.settings.server);
        let rows = [
            (!is_native || !server.is_empty()).then(|| {
                host(Word::OpenRoom, context.say(Word::AboutOpenRoom).into(), Venue::Usual)
            }),
            is_native.then(|| {
                host(Word::HostHere, context.say(Word::AboutHostHere).into(), Venue::Here(None))
            }),
            Some(described(self.typing.row(Word::JoinRoom, "", context, own), Word::AboutJoinRoom)),
            Some(self.typing.name_row(context, own).gap()),
            is_native.then(|| {
                described(self.typing.row(Word::Server, server, context, own), Word::AboutServer)
            }),
            Some(Row::back(context)),
        ];
        rows.into_iter().flatten().collect()
    }

    fn typed(&self) -> Option<(Word, &str)> {
        self.typing.get()
    }

    fn edit(&mut self, edit: Edit) -> Action {
        self.typing.edit(edit)
    }
}
