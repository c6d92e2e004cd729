//! The running score of single rounds that are played one after another.

use tetris_core::Seat;
use tetris_core::battle::Decision;

/// The rounds that each seat has won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rounds(pub(crate) [u32; Seat::ALL.len()]);

impl Rounds {
    /// Counts a round. A draw counts for nobody.
    pub(crate) fn record(&mut self, decision: Decision) {
        if let Some(seat) = decision.winner() {
            self.0[seat.index()] = self.won_by(seat).saturating_add(1);
        }
    }

    pub(crate) const fn won_by(&self, seat: Seat) -> u32 {
        self.0[seat.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_counts_for_nobody() {
        let mut rounds = Rounds::default();
        rounds.record(Decision::Draw);
        rounds.record(Decision::Won(Seat::ALL[1]));
        assert_eq!(rounds.0, [0, 1, 0, 0, 0, 0, 0, 0]);
    }
}
