//! Reads the `rules` and `set` lines of a header, or of one seat.

use tetris_core::{Preset, Rules};

use crate::Error;
use crate::replay::version;
use crate::rules::{self, Changes};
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

    /// The rules, in a replay of this `version`. Without a preset they start from `base`.
    pub(super) fn finish(&self, base: &Rules, version: u32) -> Result<Rules, Error> {
        let base = self.preset.map_or(base, |preset| preset.rules());
        let rules = rules::parse_over(base, &self.toml).map_err(|error| {
            let line = error.line().and_then(|line| self.lines.get(line - 1)).or(self.lines.last());
            error.moved_to(line.copied().unwrap_or(1))
        })?;
        if version < version::VERSION && Changes::of(&rules).version > version {
            self.blame_version(base, version)?;
        }
        Ok(rules)
    }

    /// Finds the `set` line from which the rules need a later version.
    fn blame_version(&self, base: &Rules, version: u32) -> Result<(), Error> {
        let (mut so_far, lines) = (String::new(), self.toml.lines().zip(&self.lines));
        // Lines without a key say nothing alone, and there may be thousands.
        let is_setting = |line: &str| line.contains('=') && !line.trim_start().starts_with('#');
        for (line, &number) in lines {
            so_far.extend([line, "\n"]);
            if is_setting(line)
                && let Ok(rules) = rules::parse_over(base, &so_far)
            {
                version::allow(line, Changes::of(&rules).version, version)
                    .map_err(|error| error.on_line(number))?;
            }
        }
        let last = self.lines.last().copied().unwrap_or(1);
        version::allow("set", version + 1, version).map_err(|error| error.on_line(last))
    }
}
