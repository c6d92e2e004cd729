//! A match of several seats: one round after another, on one clock.

use std::sync::Arc;

use tetris_core::battle::{Decision, Handicap, Tally};
use tetris_core::{Battle, Colours, Event, Millis, Seat};

use super::{Header, MatchRules};
use crate::Error;

/// A round that has been decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Round {
    pub(super) decision: Decision,
    pub(super) hashes: Vec<u32>,
}

#[derive(Clone, Debug, Eq)]
pub(super) struct Rounds {
    pub(super) header: Arc<Header>,
    /// The round in play, or in a break the one before it.
    pub(super) battle: Battle<MatchRules, Colours>,
    pub(super) tally: Tally,
    pub(super) decided: Vec<Round>,
    /// The pieces that were locked in the rounds before `battle`.
    pub(super) earlier_pieces: u64,
    /// When `battle` began, on the match's clock.
    began: Millis,
    pub(super) now: Millis,
}

/// Headers that differ only in how they say a thing lead to equal matches.
impl PartialEq for Rounds {
    fn eq(&self, other: &Self) -> bool {
        (self.now, self.tally, &self.decided, &self.battle)
            == (other.now, other.tally, &other.decided, &other.battle)
    }
}

impl Rounds {
    pub(super) fn new(header: &Header) -> Result<Self, Error> {
        let tally = Tally::new(header.first_to);
        Ok(Self {
            battle: next_battle(header, &tally)?,
            header: header.clone().into(),
            tally,
            decided: Vec::new(),
            earlier_pieces: 0,
            began: Millis(0),
            now: Millis(0),
        })
    }

    pub(super) fn next_round_at(&self) -> Option<Millis> {
        let is_break = self.battle.decision().is_some() && self.tally.decision().is_none();
        is_break.then(|| Millis(self.battle_time().0.saturating_add(Tally::BREAK.0)))
    }

    pub(super) fn next_deadline(&self) -> Option<Millis> {
        self.next_round_at().map(|start| start.since(self.now)).or(self.battle.next_deadline())
    }

    pub(super) fn run_to(&mut self, time: Millis, mut on_event: impl FnMut(Seat, Event)) {
        while self.now < time && self.tally.decision().is_none() {
            if let Some(start) = self.next_round_at() {
                self.now = start.min(time);
                if self.now == start {
                    self.begin_round();
                }
                continue;
            }
            self.battle.advance_to(time.since(self.began), &mut on_event);
            self.now = self.battle_time();
            if let Some(decision) = self.battle.decision() {
                let hashes = self.battle.games().iter().map(|game| game.state_hash()).collect();
                self.decided.push(Round { decision, hashes });
                self.tally.record(decision);
            }
        }
    }

    /// Where the round's clock stands, on the match's.
    fn battle_time(&self) -> Millis {
        Millis(self.began.0 + self.battle.time().0)
    }

    fn begin_round(&mut self) {
        let pieces = self.battle.games().iter().map(|game| u64::from(game.pieces()));
        self.earlier_pieces += pieces.sum::<u64>();
        self.battle = next_battle(&self.header, &self.tally)
            .expect("the first round began, and this one differs only in its seed");
        self.began = self.now;
    }
}

fn next_battle(header: &Header, tally: &Tally) -> Result<Battle<MatchRules, Colours>, Error> {
    let seed = tally.seed(header.setup.seed);
    let seats = header.seats.iter().enumerate().map(|(index, entrant)| {
        let game = header.start(entrant.rules.as_ref().unwrap_or(&header.rules), seed);
        let game = game.map_err(|(_, error)| error.about(&format!("seat {}", index + 1)))?;
        let handicap = if header.apart { Handicap::sending(0) } else { entrant.handicap };
        Ok((header.with_clock(game), handicap))
    });
    let seats = seats.collect::<Result<Vec<_>, Error>>()?;
    Battle::new(header.contest.unwrap_or_default(), seats, seed).map_err(Error::new)
}
