//! What a match and its players are called.

use tetris_core::Seat;
use tetris_formats::replay::Header;
use tetris_formats::text::printable;
use unicode_width::UnicodeWidthChar;

use crate::playing::{Notes, Opponent, Session};
use crate::storage::settings::{NAME_LENGTH, Settings};
use crate::words::{Language, Word};

/// As much of `text` as fits in so many columns of a screen.
pub fn cut(text: &str, columns: usize) -> String {
    let mut left = columns;
    let fits = |symbol: &char| {
        left.checked_sub(symbol.width().unwrap_or(0)).map(|rest| left = rest).is_some()
    };
    text.chars().take_while(fits).collect()
}

/// The contest or the mode, with its goal if that is not the usual one.
pub(crate) fn match_name(header: &Header, language: Language) -> String {
    let name = language.say(Word::for_match(header));
    let goal = header.setup.goal.filter(|&goal| Some(goal) != header.setup.mode.usual_goal());
    goal.map_or_else(|| name.into(), |goal| format!("{name} {goal}"))
}

/// Where a match's names come from.
pub(super) struct Names<'a> {
    pub(super) header: &'a Header,
    pub(super) notes: &'a Notes,
    /// `None` for a replay, which may be someone else's.
    pub(super) session: Option<&'a Session>,
    pub(super) settings: &'a Settings,
    pub(super) language: Language,
}

impl Names<'_> {
    /// A name for each seat. Those that are alike get a letter each.
    pub(super) fn of(&self, seats: impl Iterator<Item = Seat>) -> Vec<String> {
        let names = Vec::from_iter(seats.map(|seat| self.name(seat)));
        let alike =
            |name: &String, among: &[String]| among.iter().filter(|other| *other == name).count();
        let lettered = names.iter().enumerate().map(|(index, name)| match alike(name, &names) {
            1 => name.clone(),
            _ => format!("{name} {}", char::from(b'A' + alike(name, &names[..index]) as u8)),
        });
        lettered.collect()
    }

    fn name(&self, seat: Seat) -> String {
        let Self { header, notes, session, settings, language } = *self;
        let is_own = session.is_some_and(|session| session.people().eq([seat])) && !header.apart;
        let entrant = header.seats.get(seat.index()).filter(|_| notes.opponent_in(seat).is_none());
        let given = [
            session.and_then(|session| session.name(seat)),
            is_own.then_some(settings.name.as_str()),
            entrant.map(|entrant| entrant.name.as_str()),
        ];
        match (
            given.into_iter().flatten().find(|name| !name.trim().is_empty()),
            notes.opponent_in(seat),
        ) {
            (Some(name), _) => cut(&printable(name.trim()), NAME_LENGTH),
            (None, None) => language.fill(Word::Player, &[&seat]),
            (None, Some(Opponent::Bot(level))) => format!("{} {level}", language.say(Word::Bot)),
            (None, Some(Opponent::Program(_))) => language.say(Word::Bot).into(),
        }
    }
}
