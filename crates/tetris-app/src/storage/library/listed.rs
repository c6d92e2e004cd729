//! A stored game, as a list shows it.

use tetris_formats::replay::{Header, Match};

use super::files::Stored;
use super::saving::ID_DATE;
use super::scores::rules_name;

pub(crate) struct Listed {
    pub(crate) id: String,
    pub(crate) header: Header,
    pub(crate) rules: String,
    pub(crate) play: Match,
}

impl Listed {
    pub(super) fn new(id: &str, stored: Stored) -> Self {
        let header = stored.replay.header().clone();
        let rules = rules_name(&stored.replay.notes.handling.rules_to_rank_by(&header.rules));
        Self { id: id.into(), rules, header, play: stored.tracked.play }
    }

    /// When the game began, by the player's clock.
    pub(crate) fn began(&self) -> String {
        let parsed = chrono::NaiveDateTime::parse_and_remainder(&self.id, ID_DATE);
        parsed.map_or_else(|_| String::new(), |(date, _)| date.format("%Y-%m-%d %H:%M").to_string())
    }
}
