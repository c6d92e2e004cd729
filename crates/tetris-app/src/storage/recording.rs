//! Keeps copies of a session's replay up to date as it is played: the saved game, and the file
//! that `--record` names.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tetris_core::Millis;
use tetris_formats::text::{self, Limit};

use crate::playing::Session;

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
    /// A change in either needs the copy to be written afresh.
    version: (u32, bool),
    entries: usize,
    closed: bool,
    /// The time of its last line.
    time: Millis,
}

impl Progress {
    /// Hands `write` what the copy lacks, with a mark of the time if it would otherwise stop more
    /// than `slack` short of the game. After a failure the copy may end in a torn line, so the next
    /// update replaces it whole.
    pub(crate) fn update<E>(
        &mut self,
        session: &Session,
        slack: Millis,
        write: impl FnOnce(Update) -> Result<(), E>,
    ) -> Result<(), E> {
        let (replay, header) = (session.replay(), session.replay().header());
        let version = (session.cuts(), session.notes().unranked);
        let written = self
            .0
            .filter(|written| written.version == version && replay.can_append(written.entries));
        let time = replay.duration().max(written.map(|written| written.time).unwrap_or_default());
        let mark = session.time_mark().filter(|mark| mark.time.since(time) > slack);
        let wanted = Written {
            version,
            entries: replay.entries().len(),
            closed: replay.is_closed(),
            time: mark.map_or(time, |mark| mark.time),
        };
        if written == Some(wanted) {
            return Ok(());
        }
        let entries =
            replay.entries()[written.map_or(0, |written| written.entries)..].iter().chain(&mark);
        let lines: String =
            entries.map(|entry| header.line_for(entry)).chain(replay.end_line()).collect();
        self.0 = None;
        write(match written {
            Some(_) => Update::Append(lines),
            None => Update::Replace(format!("{}{}{lines}", replay.opening(), session.notes())),
        })?;
        self.0 = Some(wanted);
        Ok(())
    }
}

/// What a copy that holds nothing yet lacks.
pub(crate) fn everything(session: &Session) -> Option<Update> {
    Progress::default().update(session, Millis(0), Err).err()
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
    /// Opens the file at once, so that a bad path is told before the game rather than after.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        check_is_replay(path)?;
        File::options().append(true).create(true).open(path)?;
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
        // Its `end` line will carry the time.
        self.progress.update(session, Millis(u32::MAX), |update| match (update, &mut self.file) {
            (Update::Append(lines), Some(file)) => file.write_all(lines.as_bytes()),
            (Update::Append(text) | Update::Replace(text), file) => {
                check_is_replay(&self.path)?;
                file.insert(File::create(&self.path)?).write_all(text.as_bytes())
            }
        })
    }
}

/// Refuses a file that holds anything but a replay. A full disk may have left only part of one's first
/// word, and a pipe or a device holds nothing.
fn check_is_replay(path: &Path) -> io::Result<()> {
    const OPENING: &str = "tetris-replay";
    if !path.is_file() {
        return Ok(());
    }
    let is_replay = |text: String| {
        let mut lines = text.lines().map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
        let word = first.and_then(|line| line.split_whitespace().next());
        OPENING.starts_with(&text) || word.is_some_and(|word| word.eq_ignore_ascii_case(OPENING))
    };
    match text::read(File::open(path)?, Limit::REPLAY).is_ok_and(is_replay) {
        true => Ok(()),
        false => {
            Err(io::Error::other("this file is not a replay, so --record will not replace it"))
        }
    }
}
