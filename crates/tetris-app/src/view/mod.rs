//! The view: everything on the screen, as values that a front-end draws.
//!
//! It must not know where or how anything is drawn, nor the menus' pages, and it changes nothing.

mod call_outs;
mod describe;
mod feats;
mod help;
mod menu;

use std::time::Duration;

pub use call_outs::call_outs;
pub(crate) use describe::Describer;
pub(crate) use feats::Feat;
pub(crate) use help::KeyHelp;
pub use menu::{Column, Item, Menu, MenuKind, Table};
use tetris_core::{Colour, Lock, Millis, Mode, Piece, Player};
use tetris_formats::replay::MatchGame;

use crate::input::Command;
use crate::playing::Stats;
use crate::storage::library::is_timed;
use crate::storage::settings::Palette;
use crate::words::{Language, Word};

/// How long a lock is listed among a side's [`effects`](Side::effects), and its call-outs shown.
pub const EFFECT_TIME: Duration = Duration::from_millis(1600);

/// How long each number of a countdown is shown.
pub const COUNT: Duration = Duration::from_millis(500);

/// The number that a countdown shows with so long left.
pub const fn count(left: Duration) -> u32 {
    left.as_nanos().div_ceil(COUNT.as_nanos()) as u32
}

/// The game's name in cells. Each digit is a cell of that colour.
const LOGO: [&str; 5] = [
    "555 777 222 44  1 333",
    " 5  7    2  4 4 1 3  ",
    " 5  77   2  44  1 333",
    " 5  7    2  4 4 1   3",
    " 5  777  2  4 4 1 333",
];
/// The logo's columns and rows.
pub const LOGO_SIZE: (u16, u16) = (LOGO[0].len() as u16, LOGO.len() as u16);

/// The logo's cells: the column, the row from the top, and the colour.
pub fn logo() -> impl Iterator<Item = (u16, u16, Colour)> {
    (0..).zip(LOGO).flat_map(|(row, line)| {
        (0..).zip(line.bytes()).filter_map(move |(column, digit)| {
            Some((column, row, Colour::new(digit.wrapping_sub(b'0'))?))
        })
    })
}

/// One screen.
#[derive(Clone, Debug)]
pub struct View<'a> {
    /// The fields, if a match is being played or watched.
    pub play: Option<MatchView<'a>>,
    /// A battle between two bots, to draw faintly behind the title menu.
    pub demo: Option<MatchView<'a>>,
    /// A menu: over the match if it is a dialog, and otherwise instead of it.
    pub menu: Option<Menu>,
    /// The keys that work now, other than each side's own.
    pub help: Vec<Hint>,
    /// A message for the foot of the screen. It may need two lines or more.
    pub notice: Option<String>,
    /// The language for any words that the front-end adds.
    pub language: Language,
    /// The shades for cells.
    pub palette: Palette,
    /// Whether to leave out flashes and movement that the game does not need.
    pub reduced_motion: bool,
}

/// A key, or a few, and what they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The keys.
    pub keys: String,
    /// What they do.
    pub label: &'static str,
    /// What a click or a touch on it should send: one command for each key.
    pub commands: &'static [Command],
}

/// A match.
#[derive(Clone, Debug)]
pub struct MatchView<'a> {
    /// The mode and the rules.
    pub title: String,
    /// One for each player.
    pub sides: Vec<Side<'a>>,
    /// How long until play begins, during a countdown.
    pub countdown: Option<Duration>,
    /// While restart is held: how much of the time that it needs has passed, from 0 to 1.
    pub restarting: Option<f32>,
    /// Whether the game is running, rather than paused or over.
    pub running: bool,
    /// Where the viewer is, if this is a replay.
    pub timeline: Option<Timeline>,
}

/// The state of the replay viewer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// The moment being shown.
    pub time: Millis,
    /// The end of the replay.
    pub length: Millis,
    /// Both of those and the speed, as text.
    pub label: String,
}

/// One player's part of the match.
#[derive(Clone, Debug)]
pub struct Side<'a> {
    /// Whose it is.
    pub player: Player,
    /// The player's name, in a duel.
    pub name: Option<String>,
    /// The game.
    pub game: &'a MatchGame,
    /// The ghost, if the rules and the settings show it.
    pub ghost: Option<Piece>,
    /// Where the bot would put the piece, or the one that a hold would bring.
    pub advice: Option<Piece>,
    /// The previews that the settings show.
    pub previews: Vec<Piece>,
    /// Further statistics.
    pub stats: Stats,
    /// The rows of garbage that have gone to an opponent.
    pub sent: u32,
    /// The rounds won, in a duel.
    pub wins: u32,
    /// Whether this score is ahead, in a race.
    pub standing: Standing,
    /// The figures that this match is about, in the order to show them.
    pub figures: &'static [Figure],
    /// The locks of the last [`EFFECT_TIME`], oldest first.
    pub effects: Vec<Effect>,
    /// What to announce, a line each, and for how long it has been shown.
    pub call_outs: Option<(Duration, Vec<String>)>,
    /// This player's keys.
    pub help: Vec<Hint>,
}

/// A lock that has just happened.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// How long ago.
    pub age: Duration,
    /// The piece, the rows that it cleared, and how far it was dropped.
    pub lock: Lock,
}

/// Where a score stands against the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Level, or not a race.
    Even,
    /// Ahead.
    Leading,
    /// Behind.
    Trailing,
}

/// A number to show beside a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`label` names each")]
pub enum Figure {
    Score,
    Lines,
    RowsLeft,
    Level,
    Time,
    Pieces,
    Pace,
    Wins,
    Sent,
}

impl Figure {
    /// What a mode is played for.
    pub(crate) const fn ranking(mode: Mode) -> Self {
        if is_timed(mode) { Self::Time } else { Self::Score }
    }

    /// What it is called.
    pub const fn label(self) -> Word {
        match self {
            Self::Score => Word::Score,
            Self::Lines => Word::Lines,
            Self::RowsLeft => Word::RowsLeft,
            Self::Level => Word::Level,
            Self::Time => Word::Time,
            Self::Pieces => Word::Pieces,
            Self::Pace => Word::Pace,
            Self::Wins => Word::Wins,
            Self::Sent => Word::Sent,
        }
    }
}

impl Side<'_> {
    /// A figure as text. A time gets `decimals` digits of a second, up to three.
    pub fn figure(&self, figure: Figure, decimals: usize) -> String {
        let game = self.game;
        match figure {
            Figure::Score => game.score().to_string(),
            Figure::Lines => match game.mode().line_goal() {
                Some(goal) => format!("{}/{goal}", game.lines()),
                None => game.lines().to_string(),
            },
            Figure::RowsLeft => game.lines_left().map_or("-".into(), |left| left.to_string()),
            Figure::Level => game.level().to_string(),
            Figure::Time => match game.mode().time_limit() {
                // Rounded up, so that it reads zero only when the time is up.
                Some(limit) => clock(
                    Millis(limit.since(game.time()).0.next_multiple_of(unit(decimals))),
                    decimals,
                ),
                None => clock(game.time(), decimals),
            },
            Figure::Pieces => game.pieces().to_string(),
            Figure::Pace => pace(game.pieces(), game.time()),
            Figure::Wins => self.wins.to_string(),
            Figure::Sent => self.sent.to_string(),
        }
    }
}

/// The milliseconds in the last digit of a time with so many decimals.
pub const fn unit(decimals: usize) -> u32 {
    10u32.pow(3usize.saturating_sub(decimals) as u32)
}

/// A time such as `1:02.3`, with up to three decimals.
pub fn clock(time: Millis, decimals: usize) -> String {
    let mut text = time.to_string();
    text.truncate(text.len() - 3usize.saturating_sub(decimals) - usize::from(decimals == 0));
    text
}

/// Pieces a second.
pub fn pace(pieces: u32, time: Millis) -> String {
    format!("{:.2}", if time.0 == 0 { 0.0 } else { f64::from(pieces) * 1000.0 / f64::from(time.0) })
}
