//! How well the bot plays at each of its levels.

use std::fmt;
use std::str::FromStr;

use tetris_core::Seat;

/// From 1, which a beginner beats, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// The time that it spends on a piece, in ms, unless gravity leaves less.
    pub(super) piece_time: u32,
    /// The boards that it looks at for each. One that never slips has the network, and needs fewer.
    pub(super) nodes: u32,
    /// How many pieces in a hundred it drops a column wide of where it meant to.
    pub(super) slips: u32,
}

impl Skill {
    /// It takes 2% longer for each step of `crowding`, so that a crowd does not all think at once.
    pub(super) fn among(self, crowding: u32) -> Self {
        Self { piece_time: self.piece_time * (100 + 2 * crowding) / 100, ..self }
    }
}

/// How far past the second a seat is.
pub(super) const fn crowding(seat: Seat) -> u32 {
    seat.index().saturating_sub(1) as u32
}

const SKILLS: [Skill; 10] = [
    Skill { piece_time: 3000, nodes: 50, slips: 45 },
    Skill { piece_time: 2300, nodes: 100, slips: 22 },
    Skill { piece_time: 1800, nodes: 200, slips: 12 },
    Skill { piece_time: 1400, nodes: 500, slips: 7 },
    Skill { piece_time: 1100, nodes: 1000, slips: 4 },
    Skill { piece_time: 850, nodes: 2000, slips: 2 },
    Skill { piece_time: 660, nodes: 4000, slips: 1 },
    Skill { piece_time: 500, nodes: 2500, slips: 0 },
    Skill { piece_time: 370, nodes: 4000, slips: 0 },
    Skill { piece_time: 260, nodes: 6000, slips: 0 },
];

impl Level {
    /// The pace that another program is given, and who takes its place in a saved duel.
    pub(crate) const STAND_IN: Self = Self(6);
    /// The two that play behind the title menu.
    pub(crate) const DEMO: [Self; 2] = [Self(6), Self(7)];

    /// Every level, the weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=SKILLS.len() as u8).map(Self)
    }

    pub(crate) fn numbered(number: u8) -> Option<Self> {
        Self::all().find(|level| level.0 == number)
    }

    pub(crate) const fn number(self) -> u8 {
        self.0
    }

    pub(super) const fn skill(self) -> Skill {
        SKILLS[self.0 as usize - 1]
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(2)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let level = Self::all().find(|level| text.parse() == Ok(level.0));
        level.ok_or_else(|| format!("the bot's levels are 1 to {}", SKILLS.len()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
