//! What to play, and against whom.

use std::path::PathBuf;

use tetris_core::rules::Handling;
use tetris_core::{Rules, Seat};
use tetris_formats::replay::{Entrant, Header};
use tetris_formats::{Error, handling};

use super::bot::Opponent;
use crate::host::Host;

/// A match to start, and to start again on a restart.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The match, before the player's own key repeat is put in.
    pub header: Header,
    /// Whether each start uses the header's seed, rather than a new one.
    pub fixed_seed: bool,
    /// A file to record it in.
    pub record: Option<PathBuf>,
    /// Who fills every seat but the `person`'s, if not a second person.
    pub opponent: Option<Opponent>,
    /// The seat of the player whose settings these are.
    pub person: Seat,
    /// Whether a second person has that player's handling too, rather than the rules' own.
    pub shares_handling: bool,
    /// What the text of its board had besides the board, to tell the player.
    pub left_out: Vec<String>,
}

impl Plan {
    /// A match between people, with a new seed at each start.
    pub const fn new(header: Header) -> Self {
        Self {
            header,
            fixed_seed: false,
            record: None,
            opponent: None,
            person: Seat::ALL[0],
            shares_handling: true,
            left_out: Vec::new(),
        }
    }

    /// The header for one start of the match, with the player's `name` and `wanted` handling.
    pub(crate) fn next_header(
        &self,
        host: &mut Host,
        name: &str,
        wanted: Handling,
    ) -> Result<Header, Error> {
        let mut header = self.header.clone();
        if !self.fixed_seed {
            header.setup.seed = host.fresh_number().into();
        }
        let personal = |rules: &Rules| {
            let mut spec = *rules.spec();
            spec.handling = host.front_end.playable(handling::personal(spec.handling, wanted));
            Rules::new(spec).map_err(Error::new)
        };
        if header.seats.is_empty() {
            let rules = personal(&header.rules)?;
            if self.opponent.is_none() || rules == *header.rules {
                header.rules = rules.into();
                return Ok(header);
            }
            // Without seats both sides have the same rules, and a bot would get the player's handling.
            header.seats = vec![Entrant::default(); 2];
        }
        let is_alone = self.opponent.is_some();
        for (seat, entrant) in Seat::ALL.into_iter().zip(&mut header.seats) {
            if seat == self.person || !is_alone && self.shares_handling {
                let rules = personal(entrant.rules.as_ref().unwrap_or(&header.rules))?;
                entrant.rules = (rules != *header.rules).then(|| rules.into());
            }
            if is_alone {
                entrant.name = if seat == self.person { name.into() } else { String::new() };
            }
        }
        Ok(header)
    }
}
