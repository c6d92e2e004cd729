//! The best games, a table at a time.

use std::collections::BTreeSet;

use tetris_core::{Millis, Mode, Preset};
use tetris_formats::{names, text};

use super::context::Context;
use super::page::{Action, Heading, Page, Row, cycle};
use super::table::{cut, list, list_heading, newer_rows, replay_row};
use crate::storage::library::{Library, Marks, Ranking, Score};
use crate::storage::settings::NAME_LENGTH;
use crate::view::{self, Column, Feat, Figure};
use crate::words::Word;

pub(super) struct Scores {
    ranking: Ranking,
    marks: Marks,
    mode: Mode,
    rules: String,
    shown: Vec<Score>,
}

impl Scores {
    /// Starts at the table that was last added to.
    pub(super) fn new(context: &Context) -> Self {
        let (ranking, marks) = (context.library.ranking(), context.library.marks());
        let latest = ranking.latest();
        let mode = latest.and_then(|(mode, _)| names::mode(mode).ok()).unwrap_or(Mode::Marathon);
        let rules = latest.map_or(context.choices.preset.name(), |(_, rules)| rules).to_owned();
        let mut page = Self { ranking, marks, mode, rules, shown: Vec::new() };
        page.show(context.library);
        page
    }

    fn show(&mut self, library: &Library) {
        self.shown = library.best(&mut self.ranking, (self.mode.name(), &self.rules));
    }

    /// The presets, and then any other rules that have a score.
    fn rule_sets(&self) -> Vec<String> {
        let scored = self.ranking.tables().map(|(_, rules)| rules.as_str());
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
            Column::number(context.say(Figure::ranking(self.mode).label())),
            Column::text(context.say(Word::Date)),
        ];
        list_heading(Word::Scores, &columns, context)
    }

    fn rows(&self, context: &Context) -> Vec<Row<Self>> {
        let row = |word| Row::<Self>::named(word, context);
        let mode = row(Word::Mode).value(context.say(Word::for_mode(self.mode).0));
        let rules = row(Word::Rules).value(text::printable(&self.rules));
        let mut rows = vec![
            mode.adjust_with(|page, step, context| {
                page.mode = cycle(Mode::ALL, &page.mode, step);
                page.show(context.library);
                Action::Stay
            }),
            rules.adjust_with(|page, step, context| {
                page.rules = cycle(&page.rule_sets(), &page.rules, step);
                page.show(context.library);
                Action::Stay
            }),
        ];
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

/// Those that its rules have. It knows them only by name, so for custom rules its counts must tell.
fn feats(score: &Score) -> impl Iterator<Item = (Word, String)> {
    let rules = names::preset(&score.rules).ok().map(|preset| preset.rules());
    [Feat::Tetrises, Feat::Spins].into_iter().filter_map(move |feat| {
        let count = feat.count(&score.stats);
        let is_listed = count > 0 || rules.is_some_and(|rules| feat.is_in(rules, false));
        is_listed.then(|| (feat.label(), count.to_string()))
    })
}
