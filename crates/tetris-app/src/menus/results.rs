//! The dialog at the end of a game, a round or a match.

use std::time::Duration;

use tetris_core::battle::Decision;
use tetris_core::{Contest, Ending};
use tetris_formats::replay::MatchGame;

use super::context::Context;
use super::page::{Action, Heading, Page, Row};
use crate::input::Command;
use crate::playing::Session;
use crate::storage::library::BEST;
use crate::view::{self, Feat, MenuKind};
use crate::words::{Language, Word};

pub(crate) struct Results {
    /// The game's place in its table of scores, from 1.
    pub(crate) rank: Option<usize>,
}

impl Page for Results {
    fn heading(&self, context: &Context) -> Heading {
        let Some(session) = context.session else {
            return Heading::new(MenuKind::Dialog, context.say(Word::GameOver));
        };
        let language = context.language;
        Heading {
            subtitle: match self.rank {
                _ if session.fault().is_some() => Some(language.say(Word::BotFailed).into()),
                Some(1) => Some(language.say(Word::NewBest).into()),
                Some(rank @ ..=BEST) => Some(language.fill(Word::Rank, &[&rank])),
                _ => None,
            },
            celebrate: self.rank == Some(1),
            facts: facts(session, language),
            ..Heading::new(MenuKind::Dialog, outcome(session, language))
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let row = |word| Row::named(word, context);
        let again = match context.session.map(|session| (session, session.play())) {
            Some((session, _)) if session.is_between_rounds() => {
                row(Word::NextRound).does(Action::Resume)
            }
            Some((_, play)) if play.battle().is_some() => row(Word::Rematch).does(Action::Restart),
            Some((_, play)) if play.duel().is_some() => row(Word::NextRound).does(Action::Restart),
            _ => row(Word::PlayAgain).does(Action::Restart),
        };
        let mut rows = vec![
            again,
            row(Word::Watch).pick(|_, context| {
                context.session.map_or(Action::Stay, |session| Action::Watch(session.recorded()))
            }),
            row(Word::Menu).does(Action::GoToTitle),
        ];
        rows.extend(Row::quit(context));
        rows
    }

    fn intercept(&self, command: Command, _: Duration) -> Option<Action> {
        match command {
            Command::Restart => Some(Action::AskToRestart),
            Command::Back => Some(Action::GoToTitle),
            _ => None,
        }
    }
}

fn outcome(session: &Session, language: Language) -> String {
    let word = match (session.decision(), session.play().games()[0].ending()) {
        (Some(Decision::Won(player)), _) if session.notes().opponent.is_none() => {
            return language.fill(Word::Winner, &[&(player.index() + 1)]);
        }
        (Some(Decision::Won(seat)), _) if seat == session.notes().person => Word::YouWin,
        (Some(Decision::Won(_)), _) => Word::BotWins,
        (Some(Decision::Draw), _) => Word::Draw,
        (None, Some(Ending::ToppedOut)) => Word::GameOver,
        (None, Some(Ending::TimeUp)) => Word::TimeUp,
        (None, _) => Word::Finished,
    };
    language.say(word).into()
}

fn facts(session: &Session, language: Language) -> Vec<(&'static str, Vec<String>)> {
    let play = session.play();
    let figure = |word, value: fn(&MatchGame) -> String| {
        (language.say(word), play.games().iter().map(value).collect())
    };
    let wins = play.contest().map(|_| {
        let wins = play.seats().map(|seat| session.wins(seat).to_string());
        (language.say(Word::Wins), wins.collect())
    });
    let figures = [
        figure(Word::Score, |game| game.score().to_string()),
        figure(Word::Lines, |game| game.lines().to_string()),
        figure(Word::Time, |game| game.time().to_string()),
        figure(Word::Pace, |game| view::pace(game.pieces(), game.time())),
    ];
    let header = session.replay().header();
    let is_battle = header.contest == Some(Contest::Battle);
    let feats = Feat::ALL.into_iter().filter(|feat| feat.is_in(&header.rules, is_battle));
    let feats = feats.map(|feat| {
        let counts = session.tracked().seen.iter().map(|seen| feat.count(&seen.stats).to_string());
        (language.say(feat.label()), counts.collect())
    });
    wins.into_iter().chain(figures).chain(feats).collect()
}
