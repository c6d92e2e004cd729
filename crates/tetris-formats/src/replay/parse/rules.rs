//! Reads the `rules` and `set` lines of a header, or of one seat.

use tetris_core::{Preset, Rules};

use crate::Error;
use crate::rules;
use crate::text::Limit;

#[derive(Default)]
pub(super) struct RulesDraft {
    pub(super) preset: Option<Preset>,
    /// The `set` lines as one TOML text.
    toml: String,
    /// The line of the replay that each of those came from.
    lines: Vec<usize>,
}

impl RulesDraft {
    pub(super) const fn is_empty(&self) -> bool {
        self.preset.is_none() && self.lines.is_empty()
    }

    pub(super) fn set(&mut self, number: usize, toml: &str) -> Result<(), Error> {
        if (self.toml.len() + toml.len()) as u64 > Limit::SMALL.bytes() {
            return Err(Error::new(format!(
                "the rules are larger than the limit of {}",
                Limit::SMALL
            )));
        }
        self.toml.extend([toml, "\n"]);
        self.lines.push(number);
        Ok(())
    }

    /// The rules. Without a preset they start from `base`.
    pub(super) fn finish(&self, base: &Rules) -> Result<Rules, Error> {
        let base = self.preset.map_or(base, |preset| preset.rules());
        rules::parse_over(base, &self.toml).map_err(|error| {
            let line = error.line().and_then(|line| self.lines.get(line - 1)).or(self.lines.last());
            error.moved_to(line.copied().unwrap_or(1))
        })
    }
}
