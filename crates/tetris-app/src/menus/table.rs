//! Rows in columns, for the pages that list stored games.

use tetris_formats::text::printable;
use unicode_width::UnicodeWidthChar;

use super::context::Context;
use super::options::Options;
use super::page::{Action, Heading, Row};
use crate::storage::library::{Listed, Marks};
use crate::view::{self, Column, MenuKind};
use crate::words::Word;

/// As much of `text` as fits in so many columns of a screen.
pub(super) fn cut(text: &str, columns: usize) -> String {
    let mut left = columns;
    let fits = |symbol: &char| {
        left.checked_sub(symbol.width().unwrap_or(0)).map(|rest| left = rest).is_some()
    };
    text.chars().take_while(fits).collect()
}

/// The heading of a page whose [replay rows](replay_row) have these columns.
pub(super) fn list_heading(title: Word, columns: &[Column], context: &Context) -> Heading {
    let columns = [columns, &[Column::text("")]].concat();
    Heading { columns, ..Heading::new(MenuKind::Page, context.say(title)) }
}

/// `rows` as a group of their own, or a word that there are none; and then Back.
pub(super) fn list<P>(rows: impl Iterator<Item = Row<P>>, context: &Context) -> Vec<Row<P>> {
    let mut rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        rows.push(Row::named(Word::NothingYet, context));
    }
    rows[0].item.gap = true;
    rows.push(Row::back(context));
    rows
}

/// A row that opens the stored replay with this id. `summary` heads its options.
pub(super) fn replay_row<P>(
    mut cells: Vec<String>,
    id: &str,
    summary: String,
    marks: &Marks,
) -> Row<P> {
    cells.push(if marks.is_kept(id) { "*" } else { " " }.into());
    let (mut row, id) = (Row::new(cells.join("  ")), id.to_owned());
    row.item.cells = cells;
    row.does(Action::WatchStored(id.clone()))
        .options(move |_, context| Action::open(Options::of_ended(&id, &summary, context.library)))
}

/// A game's mode, and how far it got.
pub(super) fn summary(Listed { header, play, .. }: &Listed, context: &Context) -> String {
    let (game, name) = (&play.games()[0], context.say(Word::for_match(header)));
    let time = view::clock(play.time(), 0);
    context.language.fill(Word::AboutContinue, &[&name, &game.score(), &game.lines(), &time])
}

/// A row for each of these files, which are from a newer version and cannot be opened.
pub(super) fn newer_rows<P>(names: Vec<String>, context: &Context) -> impl Iterator<Item = Row<P>> {
    names.into_iter().map(|name| Row::named(Word::NewerVersion, context).about(printable(&name)))
}
