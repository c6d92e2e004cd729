//! A place in a match.

use core::fmt;

use crate::Player;

/// One of the eight places in a [`Battle`](super::Battle). It prints counting from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Every seat, in order.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The seat with this [`index`](Self::index), if it is below 8.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::ALL.len() { Some(Self::ALL[index]) } else { None }
    }

    /// Its place among the seats, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Player> for Seat {
    fn from(player: Player) -> Self {
        Self::ALL[player.index()]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}
