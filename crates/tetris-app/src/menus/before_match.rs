//! The page before a match: how many play, to how many wins, under what rules and handicaps.

use tetris_core::Contest;
use tetris_core::battle::Handicap;

use super::choices::{Kind, Party};
use super::context::Context;
use super::page::{Action, Heading, Page, Row};
use crate::view::MenuKind;
use crate::words::Word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BeforeMatch {
    AgainstBots,
    TwoPlayers,
}

impl BeforeMatch {
    const fn name(self) -> Word {
        match self {
            Self::AgainstBots => Word::AgainstBot,
            Self::TwoPlayers => Word::TwoPlayers,
        }
    }

    /// The title's row for this page. It can change the page's first choice too.
    pub(super) fn opener<P>(self, context: &Context) -> Row<P> {
        self.first_choice(self.name(), context).does(Action::open(self))
    }

    fn first_choice<P>(self, label: Word, context: &Context) -> Row<P> {
        let (row, choices) = (Row::named(label, context), context.choices);
        match self {
            Self::AgainstBots => row.choose(choices.bot()).about(context.say(Word::AboutBot)),
            Self::TwoPlayers => {
                let (name, about) = Word::for_contest(choices.contest().value);
                row.choose(choices.contest()).value(context.say(name)).about(context.say(about))
            }
        }
    }

    fn handicap_row(self, kind: Kind, party: Party, context: &Context) -> Row<Self> {
        let (language, choice) = (context.language, context.choices.handicap(kind, party));
        let label = match (self, party) {
            (Self::AgainstBots, Party::FirstSeat) => language.say(Word::YourHandicap).into(),
            (Self::AgainstBots, Party::Others) => language.say(Word::BotsHandicap).into(),
            (Self::TwoPlayers, _) => language.fill(Word::HandicapOf, &[&(party as usize + 1)]),
        };
        let value = match choice.value {
            Handicap::NONE => language.say(Word::NoHandicap).into(),
            handicap => language.fill(Word::Sends, &[&handicap.percent()]),
        };
        Row::new(label).choose(choice).value(value).about(language.say(Word::AboutHandicap))
    }
}

fn guest_handling_row<P>(context: &Context) -> Row<P> {
    let choice = context.choices.shares_handling();
    let value = context.say(if choice.value { Word::AsInSettings } else { Word::Standard });
    let row = Row::new(context.language.fill(Word::HandlingOf, &[&2])).choose(choice);
    row.value(value).about(context.say(Word::AboutGuestHandling))
}

impl Page for BeforeMatch {
    fn heading(&self, context: &Context) -> Heading {
        Heading::new(MenuKind::Page, context.say(self.name()))
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let (choices, row) = (context.choices, |word| Row::named(word, context));
        let (kind, first) = match self {
            Self::AgainstBots => (Kind::Bots, Word::BotLevel),
            Self::TwoPlayers => (Kind::Friend(choices.contest().value), Word::Mode),
        };
        let has_garbage = choices.rules(kind).value.rules().spec().garbage.is_some();
        let has_attacks = has_garbage && kind.contest() == Some(Contest::Battle);
        let handicap = |party| has_attacks.then(|| self.handicap_row(kind, party, context));
        let rows = [
            Some(
                row(Word::Start)
                    .pick(move |_, context| Action::Start(context.choices.of_match(kind))),
            ),
            Some(self.first_choice(first, context).gap()),
            (kind == Kind::Bots).then(|| {
                row(Word::Bots).choose(choices.bots()).about(context.say(Word::AboutBots))
            }),
            Some(
                row(Word::FirstToWins)
                    .choose(choices.first_to(kind))
                    .about(context.say(Word::AboutFirstTo)),
            ),
            Some(Row::rules(kind, context)),
            choices.level_matters(kind).then(|| row(Word::StartLevel).choose(choices.level(kind))),
            handicap(Party::FirstSeat).map(Row::gap),
            handicap(Party::Others),
            (*self == Self::TwoPlayers).then(|| guest_handling_row(context)),
            Some(Row::back(context)),
        ];
        rows.into_iter().flatten().collect()
    }
}
