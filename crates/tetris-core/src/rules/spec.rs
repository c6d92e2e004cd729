//! Everything that one rule set can say.

use super::{Attack, Gravity, Kicks, PieceSet, Scoring, Turning};
use crate::{Board, Setup, Span};

pub(crate) const MAX_PREVIEWS: usize = 6;

/// A description of rules, to be checked by [`Rules::new`](super::Rules::new). Copy one from a
/// [`Preset`](super::Preset) and change its fields. The same goes for its parts, which may gain
/// fields: to give rules [`garbage`](Self::garbage), say, start from that of `Modern`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RuleSpec {
    /// Columns, 4 to 16.
    pub width: u8,
    /// Visible rows, 4 to 40.
    pub height: u8,
    /// Rows above the visible ones, as far as they fit within 40 in all.
    pub hidden_rows: u8,
    /// Whether a piece that locks wholly above the visible rows ends the game.
    pub lock_out: bool,
    /// The pieces.
    pub pieces: PieceSet,
    /// The order in which they come.
    pub randomizer: Randomizer,
    /// If not 0, each piece takes a random one of the first so many colours, up to 7.
    pub random_colours: u8,
    /// How many coming pieces are shown, up to 6.
    pub previews: u8,
    /// Whether there is a hold.
    pub hold: bool,
    /// Whether front-ends show the ghost.
    pub ghost: bool,
    /// The level from which they do not, if there is one.
    pub ghost_below: Option<u16>,
    /// Whether there is a hard-drop button.
    pub hard_drop: bool,
    /// Where a piece starts.
    pub start: Start,
    /// What a piece turns about.
    pub turning: Turning,
    /// Whether half turns are allowed.
    pub half_turn: bool,
    /// The kicks of most pieces.
    pub kicks: Kicks,
    /// The kicks of long pieces.
    pub long_kicks: Kicks,
    /// Whether a piece with four orientations in a box of 3 has no kick if, of its turned cells read
    /// row by row from the top left, the first that is blocked is in the box's middle column.
    pub middle_stops_kicks: bool,
    /// How fast pieces fall.
    pub gravity: Gravity,
    /// When a piece on the ground locks.
    pub locking: Locking,
    /// Whether soft drop locks a piece on the ground at once, in spite of a lock delay.
    pub soft_drop_locks: bool,
    /// What held buttons do.
    pub handling: Handling,
    /// The waits between pieces.
    pub delays: Delays,
    /// How levels rise.
    pub levels: Levels,
    /// How points are earned.
    pub scoring: Scoring,
    /// How garbage is earned. With `None` the game neither sends nor takes any.
    pub garbage: Option<Attack>,
}

impl RuleSpec {
    /// The rows of the board, visible and hidden.
    pub const fn total_height(&self) -> u8 {
        let rows = self.height.saturating_add(self.hidden_rows);
        if rows < Board::MAX_HEIGHT { rows } else { Board::MAX_HEIGHT }
    }
}

/// The order in which pieces come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Randomizer {
    /// Every piece once, in a random order, and then again.
    Bag,
    /// Any piece, each time.
    Uniform,
    /// Any piece, but a repeat of the last is drawn once more.
    Reroll,
    /// Any piece, drawn up to four times until it is not among the last four. The first is never
    /// S, Z or O, and counts as coming after three Zs.
    History,
}

/// Where a piece starts. It is always kept inside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Start {
    /// Its column.
    pub column: StartColumn,
    /// Its row.
    pub row: StartRow,
    /// How many rows higher it tries, one at a time, when the start is blocked.
    pub lift: u8,
    /// Whether, after a clear, it rises as far as it must.
    pub lift_after_clear: bool,
    /// Whether it points a random way, rather than up.
    pub random_rotation: bool,
}

/// The column at which a piece starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StartColumn {
    /// Its box is centred, or half a cell to the left.
    CentreLeft,
    /// Its box is centred, or half a cell to the right.
    CentreRight,
    /// The left edge of its box is on the middle column.
    Middle,
    /// The left edge of its box is on this column.
    At(u8),
    /// Anywhere between the walls.
    Random,
}

/// The row at which a piece starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StartRow {
    /// Its lowest cell is on the top visible row.
    Above,
    /// Its highest cell is on the top visible row.
    Inside,
}

/// When a piece on the ground locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Locking {
    /// At the first step down that is blocked.
    Immediate,
    /// At the second blocked step; falling again renews that grace.
    SecondStep,
    /// After a lock delay.
    Delay {
        /// The delay, at least 1 ms.
        delay: Span,
        /// How often a move or turn may restart it. A new lowest row refills these.
        resets: u8,
    },
}

/// What held buttons do. Players may want their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Handling {
    /// How long left or right is held before it repeats.
    #[doc(alias = "DAS")]
    pub repeat_delay: Span,
    /// The time between repeats. Zero slides to the wall.
    #[doc(alias = "ARR")]
    pub repeat_rate: Span,
    /// How fast soft drop falls. It is never slower than gravity.
    pub soft_drop_speed: SoftDropSpeed,
    /// How long soft drop lasts.
    pub soft_drop_style: SoftDropStyle,
    /// How long, at least, a held direction waits after a turn or the start of a piece.
    #[doc(alias = "DCD")]
    pub repeat_cut: Span,
    /// Whether a turn button that is down as a piece starts turns it, if that fits with no kick.
    #[doc(alias = "IRS")]
    pub initial_turn: bool,
    /// Whether a hold button that is down as a piece starts holds it.
    #[doc(alias = "IHS")]
    pub initial_hold: bool,
}

/// How fast soft drop falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoftDropSpeed {
    /// So many times gravity, at least 1.
    Factor(u8),
    /// A row in this time. Zero is instant.
    Every(Span),
}

/// How long soft drop lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoftDropStyle {
    /// While the button is held.
    Held,
    /// While the button is held, but each piece needs a new press.
    PerPiece,
    /// From one press until the piece locks.
    Latched,
}

/// The waits between a lock and the next piece. Only a timed game has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Delays {
    /// After a lock in the lowest two rows.
    #[doc(alias = "ARE")]
    pub entry: Span,
    /// Added for each band of four rows above those, up to four times.
    pub entry_step: Span,
    /// Added after a clear.
    pub clear: Span,
}

/// How levels rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Levels {
    /// The lowest level, 0 or 1.
    pub first: u8,
    /// What raises the level.
    pub up: LevelUp,
    /// Whether a game that starts `s` levels up waits `min(s + 1, max(10, s - 5))` times as long
    /// for its first rise.
    pub late_first_rise: bool,
}

impl Levels {
    /// The highest level at which a game can start.
    pub(crate) const fn last_start(self) -> u16 {
        match self.up {
            LevelUp::Sections { last } => last - 1,
            _ => Setup::MAX_LEVEL,
        }
    }
}

/// What raises the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelUp {
    /// Nothing.
    Never,
    /// So many lines, at least 1.
    Lines(u8),
    /// So many pieces, at least 1.
    Pieces(u8),
    /// Each line, and each piece after the first as it starts. Only a line begins a new
    /// [section](crate::Mode::SECTION), or reaches the last level.
    Sections {
        /// The highest level, at least 2.
        last: u16,
    },
}
