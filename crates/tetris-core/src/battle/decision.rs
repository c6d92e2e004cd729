//! Who has won. This knows no game and no clock, so it serves games that do not run in step too.

use super::Seat;
use crate::{Contest, Ending, Verdict};

/// How a round or a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    /// This seat won.
    Won(Seat),
    /// Nobody did.
    Draw,
}

/// How a seat stands at the end of a millisecond.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) ending: Option<Ending>,
    pub(super) score: u32,
}

impl Decision {
    /// The seat that won, unless it was a draw.
    pub const fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }

    /// Judges a round that was still open a millisecond earlier.
    pub(super) fn of(
        contest: Contest,
        standings: impl Iterator<Item = Standing> + Clone,
    ) -> Option<Self> {
        let seats = Seat::ALL.into_iter().zip(standings);
        let with = |ending| seats.clone().filter(move |(_, seat)| seat.ending == ending);
        let (playing, finished, timed_out) =
            (with(None), with(Some(Ending::GoalReached)), with(Some(Ending::TimeUp)));
        match contest {
            Contest::Race => (playing.count() == 0).then(|| Self::by_score(seats.clone())),
            Contest::Battle if finished.clone().count() > 0 => Some(Self::for_only(finished)),
            Contest::Battle if timed_out.clone().count() > 0 => {
                Some(Self::by_score(timed_out.chain(playing)))
            }
            Contest::Battle => (playing.clone().count() < 2).then(|| Self::for_only(playing)),
        }
    }

    fn by_score(seats: impl Iterator<Item = (Seat, Standing)> + Clone) -> Self {
        let best = seats.clone().map(|(_, seat)| seat.score).max();
        Self::for_only(seats.filter(|(_, seat)| Some(seat.score) == best))
    }

    /// A win if there is exactly one of `seats`.
    fn for_only(mut seats: impl Iterator<Item = (Seat, Standing)>) -> Self {
        match (seats.next(), seats.next()) {
            (Some((seat, _)), None) => Self::Won(seat),
            _ => Self::Draw,
        }
    }
}

impl From<Verdict> for Decision {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Won(player) => Self::Won(player.into()),
            Verdict::Draw => Self::Draw,
        }
    }
}
