//! What a front-end starts with, and the arguments and files that say so.

mod args;
mod failure;
mod files;

use std::path::PathBuf;

pub use args::{DuelArgs, PlayArgs};
pub use failure::Failure;
pub use files::{read_file, read_replay, read_rules};
use tetris_core::{Rules, Span};
use tetris_formats::Error;
use tetris_formats::replay::Header;

use crate::recording::RecordFile;
use crate::settings::Settings;
use crate::{FrontEnd, Host, Opponent, Recorded};

/// What a front-end starts with.
#[derive(Clone, Debug)]
pub enum Launch {
    /// The title menu.
    Menu,
    /// A game or a duel, at once.
    Play(Plan),
    /// The replay viewer.
    Watch(Recorded),
}

/// A match to start, and to start again on a restart.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The match, before the player's own key repeat is put in.
    pub header: Header,
    /// Whether each start uses the header's seed, rather than a new one.
    pub fixed_seed: bool,
    /// A file to record it in.
    pub record: Option<PathBuf>,
    /// Who plays the second side of a duel, if not a person.
    pub opponent: Option<Opponent>,
}

impl Plan {
    /// A match between people, with a new seed at each start.
    pub const fn new(header: Header) -> Self {
        Self { header, fixed_seed: false, record: None, opponent: None }
    }

    /// The header for one start of the match, with the player's key repeat.
    pub(crate) fn next_header(
        &self,
        host: &mut Host,
        settings: &Settings,
    ) -> Result<Header, Error> {
        let mut header = self.header.clone();
        let mut spec = *header.rules.spec();
        settings.personalise(&mut spec);
        if host.front_end == FrontEnd::Terminal {
            // With no delay at all even a tap would slide, and many terminals can only tap.
            spec.handling.repeat_delay = spec.handling.repeat_delay.max(Span::from_millis(1));
        }
        header.rules = Rules::new(spec).map_err(Error::new)?.into();
        if !self.fixed_seed {
            header.setup.seed = host.fresh_number().into();
        }
        Ok(header)
    }

    pub(crate) fn create_record(&self) -> Result<Option<RecordFile>, Failure> {
        let create = |path| RecordFile::create(path).map_err(|error| Failure::in_file(path, error));
        self.record.as_deref().map(create).transpose()
    }
}
