//! What `replay --review` prints.

pub(super) mod json;
mod text;

use tetris_bot::finesse::Splits;
use tetris_bot::review::Review;
use tetris_core::Colours;
use tetris_formats::Error;
use tetris_formats::replay::{Match, MatchRules};

use super::report;
use crate::playing::Recorded;

/// The boards that are searched between two reports of progress.
const SLICE: u64 = 500_000;

/// A replay, and the review of each of its players.
pub struct Reviewed {
    replay: Recorded,
    players: Vec<(Review<MatchRules, Colours>, Splits)>,
}

impl Reviewed {
    /// Checks a replay and reviews it, telling `on_progress` how far it is, from 0 to 1.
    pub fn new(replay: Recorded, mut on_progress: impl FnMut(f32)) -> Result<Self, Error> {
        let start = Match::new(replay.header())?;
        let players = start.games().iter().map(|game| (Review::new(game), Splits::default()));
        let mut players = Vec::from_iter(players);
        replay.play_by_seat(|seat, input, events, game| {
            let (review, splits) = &mut players[seat.index()];
            review.follow(input, events, game);
            splits.follow(game);
        })?;
        for (done, (review, _)) in players.iter_mut().enumerate() {
            while !review.think(SLICE) {
                on_progress((done as f32 + review.progress()) / start.games().len() as f32);
            }
        }
        Ok(Self { replay, players })
    }

    /// How the replay ends, with an entry for each piece, as one line of JSON.
    pub fn to_json(&self) -> Result<String, Error> {
        report::json_with(&self.replay, |seat| {
            let rules = self.replay.header().rules_of(seat);
            Some(json::Review::new(&self.players[seat.index()].0, rules))
        })
    }
}
