//! What a game reports back.

use crate::{Clear, Direction, Piece, Spin, Turn};

/// What a step down or a hard drop did. Front-ends pick sounds and effects by matching on it.
///
/// These six cases are all there will ever be, so a `match` needs no wildcard. Anything new to
/// tell about a lock is added to [`Lock`].
#[doc(alias = "ResultadoAlBajar")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DropOutcome {
    /// The piece fell a row.
    Fell,
    /// The piece is on the ground and may still slide.
    Landed,
    /// The piece locked without clearing a line.
    Locked(Lock),
    /// The piece locked and cleared fewer than four lines.
    Cleared(Lock),
    /// The piece locked and cleared four lines or more.
    ClearedFour(Lock),
    /// The game is over. If a lock ended it just now, that is the lock.
    GameOver(Option<Lock>),
}

impl DropOutcome {
    /// The lock, if a piece locked.
    pub const fn lock(&self) -> Option<&Lock> {
        match self {
            Self::Fell | Self::Landed => None,
            Self::Locked(lock) | Self::Cleared(lock) | Self::ClearedFour(lock) => Some(lock),
            Self::GameOver(lock) => lock.as_ref(),
        }
    }
}

/// Everything that happened when a piece locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    pub(crate) piece: Piece,
    pub(crate) hard_drop: Option<u8>,
    /// A bit for each row of the piece, from its bottom.
    pub(crate) cleared: u8,
    pub(crate) clear: Clear,
    pub(crate) level_up: bool,
    pub(crate) points: u32,
    pub(crate) attack: u8,
    pub(crate) sent: u8,
    pub(crate) risen: u8,
}

impl Lock {
    /// The piece where it locked.
    pub const fn piece(&self) -> Piece {
        self.piece
    }

    /// How many rows the piece fell, if it was hard-dropped.
    pub const fn hard_drop(&self) -> Option<u8> {
        self.hard_drop
    }

    /// The number of lines cleared.
    pub const fn lines(&self) -> u8 {
        self.clear.lines
    }

    /// The rows cleared, lowest first, as they were numbered before the stack fell.
    pub fn cleared_rows(&self) -> impl DoubleEndedIterator<Item = u8> + Clone + use<> {
        let (cleared, y) = (self.cleared, self.piece.y);
        (0..5).filter(move |row| cleared >> row & 1 != 0).map(move |row| y + row)
    }

    /// The kind of spin.
    pub const fn spin(&self) -> Spin {
        self.clear.spin
    }

    /// Whether this clear earned the back-to-back bonus.
    pub const fn is_back_to_back(&self) -> bool {
        self.clear.bonuses != 0
    }

    /// How many back-to-back bonuses in a row this one makes; 0 if it earned none.
    pub const fn bonuses(&self) -> u8 {
        self.clear.bonuses
    }

    /// How many clears in a row came straight before this one; 0 if nothing was cleared.
    pub const fn combo(&self) -> u8 {
        self.clear.combo
    }

    /// Whether the clear emptied the board.
    pub const fn is_perfect_clear(&self) -> bool {
        self.clear.perfect
    }

    /// Whether the level rose; where levels come in sections, whether it rose into a new one.
    pub const fn is_level_up(&self) -> bool {
        self.level_up
    }

    /// The points earned, without those for dropping.
    pub const fn points(&self) -> u32 {
        self.points
    }

    /// The rows of garbage earned.
    pub const fn attack(&self) -> u8 {
        self.attack
    }

    /// The rows of garbage left for an opponent, after cancelling those that were waiting.
    pub const fn sent(&self) -> u8 {
        self.sent
    }

    /// The rows that rose: waiting garbage, and more of a dig.
    pub const fn risen(&self) -> u8 {
        self.risen
    }
}

/// Something that happened in a [`TimedGame`](crate::TimedGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The piece moved a column.
    Shifted(Direction),
    /// The piece turned.
    Turned(Turn),
    /// The piece went into the hold.
    Held,
    /// The piece fell, landed or locked, or the game ended.
    Dropped(DropOutcome),
    /// A row of [survival](crate::Mode::Survival) rose.
    Rose,
}

impl Event {
    /// The lock, if this tells of one.
    pub const fn lock(&self) -> Option<&Lock> {
        if let Self::Dropped(outcome) = self { outcome.lock() } else { None }
    }
}
