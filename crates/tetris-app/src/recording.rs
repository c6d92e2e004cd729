//! Keeps copies of a session's replay up to date as it is played: the saved game, and the file
//! that `--record` names.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::session::Session;

/// The comment that marks a saved game which may not enter the scores.
pub(crate) const UNRANKED: &str = "# unranked\n";

/// What brings a copy up to date.
pub(crate) enum Update {
    Append(String),
    Replace(String),
}

/// How much of a session a copy holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress(Option<Written>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Written {
    cuts: u32,
    entries: usize,
    closed: bool,
}

impl Progress {
    /// Hands `write` what the copy lacks. After a failure the copy may end in a torn line, so the
    /// next update replaces it whole.
    pub(crate) fn update(
        &mut self,
        session: &Session,
        write: impl FnOnce(Update) -> io::Result<()>,
    ) -> io::Result<()> {
        let replay = &session.replay;
        let wanted = Written {
            cuts: session.cuts,
            entries: replay.entries().len(),
            closed: replay.is_closed(),
        };
        let update = match self.0 {
            Some(written) if written == wanted => return Ok(()),
            Some(written) if written.cuts == wanted.cuts => {
                let lines = replay.entries()[written.entries..]
                    .iter()
                    .map(|entry| replay.header().line_for(entry));
                Update::Append(lines.chain(replay.end_line()).collect())
            }
            _ if session.ranked => Update::Replace(replay.to_string()),
            _ => Update::Replace(replay.to_string().replacen('\n', &format!("\n{UNRANKED}"), 1)),
        };
        self.0 = None;
        write(update)?;
        self.0 = Some(wanted);
        Ok(())
    }
}

/// The file that `--record` names. A restarted game takes its place; after a game that was played
/// to its end, the next goes to `NAME-2`, and so on.
#[derive(Debug)]
pub(crate) struct RecordFile {
    first: PathBuf,
    path: PathBuf,
    file: Option<File>,
    progress: Progress,
}

impl RecordFile {
    /// Makes the file at once, so that a bad path is told before the game rather than after.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        File::create(path)?;
        Ok(Self {
            first: path.into(),
            path: path.into(),
            file: None,
            progress: Progress::default(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn next_game(&mut self, keep_last: bool) {
        self.progress = Progress::default();
        if keep_last {
            let numbered = |number| {
                let mut name = self.first.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{number}"));
                self.first
                    .with_file_name(name)
                    .with_added_extension(self.first.extension().unwrap_or_default())
            };
            self.path = (2u32..).map(numbered).find(|path| !path.exists()).unwrap_or_default();
        }
    }

    pub(crate) fn update(&mut self, session: &Session) -> io::Result<()> {
        self.progress.update(session, |update| match (update, &mut self.file) {
            (Update::Append(lines), Some(file)) => file.write_all(lines.as_bytes()),
            (Update::Append(text) | Update::Replace(text), file) => {
                file.insert(File::create(&self.path)?).write_all(text.as_bytes())
            }
        })
    }
}
