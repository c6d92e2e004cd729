//! The order of the scores in their tables, without reading every score's file each time.
//!
//! A large library has a cache of the order. It is only a guide to which files to read: what is
//! shown, and what is deleted, goes by the files themselves.

use std::collections::{BTreeMap, HashSet};

use tetris_formats::text::Limit;

use super::files::{Files, SCORES};
use super::scores::{BEST, Place, Score, Table};

const CACHE: &str = "cache/ranking-2.json";
/// So many scores are read in a few milliseconds, which is not worth a write.
const MOST_UNCACHED: usize = 256;

/// Every score's place, table by table and the best first.
#[derive(Default)]
pub(crate) struct Ranking(BTreeMap<Table, Vec<Place>>);

impl Ranking {
    pub(super) fn read(files: &Files) -> Self {
        let ids = files.ids(SCORES);
        let mut unknown: HashSet<&str> = ids.iter().map(String::as_str).collect();
        let mut ranking = Self::cached(files).unwrap_or_default();
        let mut changes = 0;
        for places in ranking.0.values_mut() {
            let cached = places.len();
            places.retain(|place| unknown.remove(place.2.as_str()));
            changes += cached - places.len();
        }
        let unknown = ids.iter().filter(|id| unknown.contains(id.as_str()));
        for score in unknown.filter_map(|id| files.read_score(id)) {
            ranking.places_beside(&score).push(score.place());
            changes += 1;
        }
        ranking.0.retain(|_, places| !places.is_empty());
        ranking.0.values_mut().for_each(|places| places.sort());
        if changes > MOST_UNCACHED
            && let Ok(json) = serde_json::to_string(&Vec::from_iter(&ranking.0))
        {
            // Without it the next reading is only slower.
            _ = files.store.write(CACHE, &json);
        }
        ranking
    }

    /// The tables that have a score.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &Table> {
        self.0.keys()
    }

    /// The table that was last added to, of those that `count`.
    pub(crate) fn latest(&self, count: impl Fn(&Table) -> bool) -> Option<&Table> {
        let date = |places: &[Place]| places.iter().map(|place| place.1).max();
        let tables = self.0.iter().filter(|(table, _)| count(table));
        tables.max_by_key(|(_, places)| date(places)).map(|(table, _)| table)
    }

    /// The ids of the scores that are not among the best.
    pub(super) fn beaten(&self) -> HashSet<&str> {
        self.0.values().flat_map(|places| places.iter().skip(BEST)).map(|place| &*place.2).collect()
    }

    /// Reads the best scores of a table, and corrects the place of any whose file has changed.
    pub(super) fn best(&mut self, files: &Files, table: &Table) -> Vec<Score> {
        let mut best = Vec::new();
        while best.len() < BEST
            && let Some(places) = self.0.get_mut(table)
            && let Some(place) = places.get(best.len())
        {
            match files.read_score(&place.2) {
                Some(score) if score.place() == *place && score.table() == *table => {
                    best.push(score);
                }
                changed => {
                    places.remove(best.len());
                    if let Some(score) = changed {
                        self.correct(&score);
                        best.clear();
                    }
                }
            }
        }
        best
    }

    /// Whether a score is outside the best by what the files say.
    pub(super) fn is_surely_beaten(&mut self, files: &Files, id: &str) -> bool {
        files.read_score(id).is_some_and(|score| {
            self.correct(&score);
            !self.best(files, &score.table()).contains(&score)
        })
    }

    /// Puts a score where it belongs in its table.
    fn correct(&mut self, score: &Score) {
        let (places, place) = (self.places_beside(score), score.place());
        places.retain(|other| other.2 != score.id);
        places.insert(places.partition_point(|other| *other < place), place);
    }

    fn places_beside(&mut self, score: &Score) -> &mut Vec<Place> {
        self.0.entry(score.table()).or_default()
    }

    fn cached(files: &Files) -> Option<Self> {
        let json = files.store.read(CACHE, Limit::REPLAY).ok()?;
        let tables: Vec<(Table, Vec<Place>)> = serde_json::from_slice(&json).ok()?;
        Some(Self(tables.into_iter().collect()))
    }
}
