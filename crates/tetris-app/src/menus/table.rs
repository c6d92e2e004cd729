//! Rows in columns, for the pages that list stored games.

use tetris_formats::text::printable;

use super::context::Context;
use super::options::Options;
use super::page::{Action, Heading, Row};
use crate::storage::library::{Listed, Marks};
use crate::view::{self, Column, MenuKind};
use crate::words::Word;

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

/// A game's mode or contest, with its goal if that is not the usual one.
pub(super) fn game_name(Listed { header, .. }: &Listed, context: &Context) -> String {
    view::match_name(header, context.language)
}

/// The first seat's wins against the most of any other, in a match with seats.
pub(super) fn tally(Listed { header, play, .. }: &Listed) -> Option<String> {
    let mut wins = play.seats().map(|seat| play.tally().wins(seat));
    let tally = format!("{}-{}", wins.next()?, wins.max()?);
    Some(tally).filter(|_| !header.seats.is_empty())
}

/// A game's name, and how far it got.
pub(super) fn summary(listed: &Listed, context: &Context) -> String {
    let (game, name) = (&listed.play.games()[0], game_name(listed, context));
    let (language, time) = (context.language, view::clock(listed.play.time(), 0));
    match tally(listed) {
        Some(tally) => {
            language.fill(Word::AboutMatch, &[&name, &tally, &listed.header.first_to, &time])
        }
        None => language.fill(Word::AboutContinue, &[&name, &game.score(), &game.lines(), &time]),
    }
}

/// A row for each of these files, which are from a newer version and cannot be opened.
pub(super) fn newer_rows<P>(names: Vec<String>, context: &Context) -> impl Iterator<Item = Row<P>> {
    names.into_iter().map(|name| Row::named(Word::NewerVersion, context).about(printable(&name)))
}
