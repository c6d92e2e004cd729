//! The score of a match.

use super::{Decision, SEATS, Seat};
use crate::Millis;

/// So many drawn rounds in a row draw the match. Seats that mirror each other would never finish.
const MOST_DRAWS: u8 = 3;

/// The rounds that each seat has won, in a match that is played first to some number.
///
/// A drawn round counts for nobody. First to 1 is a single round, so a draw ends it; a longer match
/// is drawn by three in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    first_to: u8,
    wins: [u8; SEATS],
    rounds: u16,
    draws_in_a_row: u8,
}

impl Tally {
    /// The time between the decision of a round and the start of the next, on a match's clock.
    pub const BREAK: Millis = Millis(2000);

    /// A match that the first to win so many rounds wins. 0 counts as 1.
    pub const fn new(first_to: u8) -> Self {
        let first_to = if first_to == 0 { 1 } else { first_to };
        Self { first_to, wins: [0; SEATS], rounds: 0, draws_in_a_row: 0 }
    }

    /// How many rounds win the match.
    pub const fn first_to(&self) -> u8 {
        self.first_to
    }

    /// The rounds that `seat` has won.
    pub const fn wins(&self, seat: Seat) -> u8 {
        self.wins[seat.index()]
    }

    /// The rounds that have been recorded, drawn ones too.
    pub const fn rounds(&self) -> u16 {
        self.rounds
    }

    /// Counts a round, unless the match is decided already.
    pub fn record(&mut self, round: Decision) {
        if self.decision().is_some() {
            return;
        }
        self.rounds += 1;
        match round {
            Decision::Won(seat) => {
                self.wins[seat.index()] += 1;
                self.draws_in_a_row = 0;
            }
            Decision::Draw => self.draws_in_a_row += 1,
        }
    }

    /// How the match ended, once it has.
    pub fn decision(&self) -> Option<Decision> {
        let winner = Seat::ALL.into_iter().find(|&seat| self.wins(seat) == self.first_to);
        let is_drawn = self.draws_in_a_row == if self.first_to == 1 { 1 } else { MOST_DRAWS };
        winner.map(Decision::Won).or(is_drawn.then_some(Decision::Draw))
    }

    /// The seed of the next round of a match with this `seed`. The first round has the match's own.
    pub const fn seed(&self, seed: u64) -> u64 {
        // 2^64 over the golden ratio, so that matches with neighbouring seeds share no round.
        seed.wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(self.rounds as u64))
    }
}
