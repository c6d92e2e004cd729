//! The best games, a table at a time.

use std::collections::BTreeSet;

use tetris_core::{Millis, Mode, Preset};
use tetris_formats::{names, text};

use super::choices::Kind;
use super::context::Context;
use super::page::{Action, Heading, Page, Row, cycle};
use super::table::{list, list_heading, newer_rows, replay_row};
use crate::storage::library::{Library, Marks, Ranking, Score, Table};
use crate::storage::settings::NAME_LENGTH;
use crate::view::{self, Column, Feat, Figure, cut};
use crate::words::Word;

pub(super) struct Scores {
    ranking: Ranking,
    marks: Marks,
    table: Table,
    shown: Vec<Score>,
}

impl Scores {
    /// Starts at the table that was last added to.
    pub(super) fn new(context: &Context) -> Self {
        let (ranking, marks) = (context.library.ranking(), context.library.marks());
        let table = ranking.latest(|_| true).cloned();
        let table = table.unwrap_or_else(|| chosen_table(Mode::Marathon, context));
        let mut page = Self { ranking, marks, table, shown: Vec::new() };
        page.show(context.library);
        page
    }

    fn show(&mut self, library: &Library) {
        self.shown = library.best(&mut self.ranking, &self.table);
    }

    fn mode(&self) -> Mode {
        names::mode(&self.table.mode).unwrap_or(Mode::Marathon)
    }

    /// A row that turns to another table.
    fn turner(word: Word, context: &Context, turn: fn(&mut Self, isize, &Context)) -> Row<Self> {
        Row::named(word, context).adjust_with(move |page: &mut Self, step, context| {
            turn(page, step, context);
            page.show(context.library);
            Action::Stay
        })
    }

    /// Goes to the table of another mode that was last added to.
    fn turn_mode(&mut self, step: isize, context: &Context) {
        let mode = cycle(Mode::ALL, &self.mode(), step);
        let latest = self.ranking.latest(|table| table.mode == mode.name()).cloned();
        self.table = latest.unwrap_or_else(|| chosen_table(mode, context));
    }

    /// Goes through the goals that the title offers, and any other that has a score.
    fn turn_goal(&mut self, step: isize, _: &Context) {
        let (offered, usual) = (self.mode().goals().iter().copied(), self.mode().usual_goal());
        let scored = self.ranking.tables().filter(|table| table.mode == self.table.mode);
        let goals = BTreeSet::from_iter(scored.filter_map(|table| table.goal).chain(offered));
        let goals = Vec::from_iter(goals.into_iter().map(Some));
        let goal = cycle(&goals, &self.table.goal.or(usual), step);
        self.table.goal = goal.filter(|_| goal != usual);
    }

    fn turn_rules(&mut self, step: isize, _: &Context) {
        self.table.rules = cycle(&self.rule_sets(), &self.table.rules, step);
    }

    /// The presets, and then any other rules that have a score.
    fn rule_sets(&self) -> Vec<String> {
        let scored = self.ranking.tables().map(|table| table.rules.as_str());
        let others = BTreeSet::from_iter(scored.filter(|rules| names::preset(rules).is_err()));
        Preset::ALL.iter().map(|preset| preset.name()).chain(others).map(String::from).collect()
    }

    fn entry(&self, rank: usize, score: &Score, context: &Context) -> Row<Self> {
        let (name, date) = (cut(&score.player(), NAME_LENGTH), score.date.format("%Y-%m-%d"));
        let facts = [
            (Word::Lines, score.lines.to_string()),
            (Word::Time, view::clock(Millis(score.time_ms), 0)),
            (Word::Pace, view::pace(score.pieces, Millis(score.time_ms))),
        ];
        let facts = facts.into_iter().chain(feats(score));
        let about =
            Vec::from_iter(facts.map(|(word, value)| format!("{} {value}", context.say(word))))
                .join(", ");
        let summary = format!("{name}: {}, {date}", score.result());
        let cells = vec![rank.to_string(), name, score.result(), date.to_string()];
        replay_row(cells, &score.id, summary, &self.marks).about(about)
    }
}

impl Page for Scores {
    fn heading(&self, context: &Context) -> Heading {
        let columns = [
            Column::number("#"),
            Column::text(context.say(Word::Name)),
            Column::number(context.say(Figure::ranking(self.mode()).label())),
            Column::text(context.say(Word::Date)),
        ];
        list_heading(Word::Scores, &columns, context)
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let (name, goal) = (Word::for_mode(self.mode()).0, self.mode().usual_goal());
        let turner = |word, turn| Self::turner(word, context, turn);
        let mut rows = vec![turner(Word::Mode, Self::turn_mode).value(context.say(name))];
        let goal = self.table.goal.or(goal);
        rows.extend(goal.map(|goal| turner(Word::Goal, Self::turn_goal).value(goal.to_string())));
        rows.push(turner(Word::Rules, Self::turn_rules).value(text::printable(&self.table.rules)));
        let entries = (1..).zip(&self.shown).map(|(rank, score)| self.entry(rank, score, context));
        rows.extend(list(
            entries.chain(newer_rows(context.library.newer_scores(), context)),
            context,
        ));
        rows
    }

    fn reload(&mut self, library: &Library) {
        (self.ranking, self.marks) = (library.ranking(), library.marks());
        self.show(library);
    }
}

/// The table for the usual goal of a mode, under the rules that the title would play it by.
fn chosen_table(mode: Mode, context: &Context) -> Table {
    let rules = context.choices.rules(Kind::of_mode(mode)).value;
    Table { mode: mode.name().into(), goal: None, rules: rules.name().into() }
}

/// Those that its rules have. It knows them only by name, so for custom rules its counts must tell.
fn feats(score: &Score) -> impl Iterator<Item = (Word, String)> {
    let rules = names::preset(&score.rules).ok().map(|preset| preset.rules());
    [Feat::Tetrises, Feat::Spins].into_iter().filter_map(move |feat| {
        let count = feat.count(&score.stats);
        let is_listed = count > 0 || rules.is_some_and(|rules| feat.is_in(rules, false));
        is_listed.then(|| (feat.label(), count.to_string()))
    })
}
