//! Asks before a long game is ended, or something stored is deleted.

use std::time::Duration;

use super::context::Context;
use super::page::{Action, Heading, OnlineAction, Page, Row};
use crate::input::Command;
use crate::storage::library::Deletion;
use crate::view::{Hint, MenuKind};
use crate::words::Word;

/// The second half of a double click must not answer, so for this long nothing can be picked.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Question {
    Restart,
    Quit,
    /// A room, which closes with it if this program `is_host` to it.
    Leave {
        is_host: bool,
    },
    /// `about` says which game it is.
    Delete {
        deletion: Deletion,
        about: String,
    },
}

impl Question {
    pub(crate) fn yes(&self) -> Action {
        match self {
            Self::Restart => Action::Restart,
            Self::Quit => Action::Quit,
            Self::Leave { .. } => OnlineAction::LeaveRoom.into(),
            Self::Delete { deletion, .. } => Action::Delete(deletion.clone()),
        }
    }
}

impl Page for Question {
    fn heading(&self, context: &Context) -> Heading {
        let (title, subtitle) = match self {
            Self::Restart => (Word::AskRestart, None),
            Self::Quit => (Word::AskQuit, context.is_saved.then(|| context.say(Word::WillBeKept))),
            Self::Leave { is_host } => {
                (Word::AskLeave, is_host.then(|| context.say(Word::RoomWillClose)))
            }
            Self::Delete { deletion: Deletion::Score(_), about } => {
                (Word::AskDeleteScore, Some(about.as_str()))
            }
            Self::Delete { about, .. } => (Word::AskDeleteGame, Some(about.as_str())),
        };
        Heading {
            subtitle: subtitle.map(String::from),
            ..Heading::new(MenuKind::Dialog, context.say(title))
        }
    }

    /// No comes first, so that one press too many does no harm.
    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let row = |word, action| Row::named(word, context).does(action);
        vec![row(Word::No, Action::Back), row(Word::Yes, self.yes())]
    }

    fn intercept(&self, command: Command, age: Duration) -> Option<Action> {
        match command {
            Command::Confirm if age < DOUBLE_CLICK => Some(Action::Stay),
            Command::Yes => Some(self.yes()),
            Command::No => Some(Action::Back),
            _ => None,
        }
    }

    fn help(&self, _: Vec<Hint>, context: &Context) -> Vec<Hint> {
        vec![
            context.key_help().hint(Word::Yes, &[Command::Yes]),
            context.key_help().hint(Word::No, &[Command::No]),
        ]
    }
}
