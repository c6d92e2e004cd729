//! Where an attack goes, and how much of it arrives. This knows no game and no clock, so it serves
//! games that do not run in step too.

use super::{SEATS, Seat};
use crate::Garbage;
use crate::random::{Random, Stream};

/// How much of what a seat sends arrives, to even out a match. What it cancels is not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handicap(u8);

impl Handicap {
    /// Every row arrives.
    pub const NONE: Self = Self(100);

    /// So many rows arrive of each hundred. What is left of a row joins the next attack.
    pub const fn sending(percent: u8) -> Self {
        Self(percent)
    }

    /// How many rows arrive of each hundred.
    pub const fn percent(self) -> u8 {
        self.0
    }
}

impl Default for Handicap {
    fn default() -> Self {
        Self::NONE
    }
}

/// The attacks of one round. A [`Battle`](super::Battle) has its own; this is for a referee of games
/// that run apart, as online.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attacks {
    handicaps: [Handicap; SEATS],
    /// The hundredths of a row that each seat has yet to send.
    fractions: [u8; SEATS],
    /// Whom each seat attacked last. At first that is itself, so that all begin on different seats.
    last_targets: [Seat; SEATS],
    /// The nth attack on each seat has its hole in the same column.
    holes: [Random; SEATS],
}

impl Attacks {
    /// With a handicap for each seat. `seed` decides where the holes are.
    pub const fn new(handicaps: [Handicap; SEATS], seed: u64) -> Self {
        let holes = [Random::new(seed, Stream::Garbage); SEATS];
        Self { handicaps, fractions: [0; SEATS], last_targets: Seat::ALL, holes }
    }

    /// Who gets `from`'s next attack: the next opponent in turn that `is_in`.
    pub fn target(&self, from: Seat, is_in: impl Fn(Seat) -> bool) -> Option<Seat> {
        let last = self.last_targets[from.index()].index();
        let mut in_turn = (1..=SEATS).map(|step| Seat::ALL[(last + step) % SEATS]);
        in_turn.find(|&seat| seat != from && is_in(seat))
    }

    /// What arrives of `rows` on a field so wide. If it is less than a row, `to` keeps its turn.
    pub fn send(&mut self, from: Seat, to: Seat, rows: u8, width: u8) -> Option<Garbage> {
        let fraction = &mut self.fractions[from.index()];
        let hundredths =
            u16::from(rows) * u16::from(self.handicaps[from.index()].0) + u16::from(*fraction);
        *fraction = (hundredths % 100) as u8;
        let rows = u8::try_from(hundredths / 100).unwrap_or(u8::MAX);
        (rows > 0).then(|| {
            self.last_targets[from.index()] = to;
            Garbage::new(rows, self.holes[to.index()].below(width.max(1)))
        })
    }
}
