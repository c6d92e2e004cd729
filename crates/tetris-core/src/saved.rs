//! The bytes of a saved game: their frame, and how a value is written and read.
//!
//! docs/formats.md has the layout. It is promised, so a change to it is a new version.

use core::ops::Deref;

use heapless::Vec;

use crate::fnv::Fnv;

const MAGIC: [u8; 2] = *b"Tg";
const VERSION: u8 = 1;

/// A game as bytes, from [`Game::save`](crate::Game::save) or
/// [`TimedGame::save`](crate::TimedGame::save). It reads as a `[u8]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Saved(pub(crate) Vec<u8, { Saved::MAX_LEN }, u16>);

/// Why bytes are not a game that can be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not start as a saved game does.
    #[error("these bytes are not a saved game")]
    NotAGame,
    /// They are of this version of the format, which is a later one.
    #[error("the saved game is of version {0}, from a newer program")]
    Newer(u8),
    /// They do not match their checksum.
    #[error("the saved game is damaged: bytes are missing, added or changed")]
    Damaged,
    /// They were saved by a [`TimedGame`](crate::TimedGame), and only one can load them.
    #[error("the saved game is a timed one")]
    Timed,
    /// They were saved by a [`Game`](crate::Game), and only one can load them.
    #[error("the saved game is an untimed one")]
    Untimed,
    /// The rules differ in more than their handling.
    #[error("the game was saved under other rules")]
    OtherRules,
    /// Other pieces are still [`Queued`](crate::Queued).
    #[error("the game was saved with another queue")]
    OtherQueue,
    /// No game has this part as they have it.
    #[error("no game could have the saved game's {0}")]
    Impossible(&'static str),
    /// The build has `--cfg tetris_basic`, and so lacks what this game needs.
    #[error("a basic build cannot play the saved game")]
    BasicBuild,
}

impl Saved {
    /// No game takes more bytes in this version.
    pub const MAX_LEN: usize = 640;

    /// Frames what `write` puts.
    pub(crate) fn framing(is_timed: bool, write: impl FnOnce(&mut Self)) -> Self {
        let mut saved = Self(Vec::new());
        saved.put(MAGIC);
        saved.put([VERSION, is_timed.into()]);
        write(&mut saved);
        saved.put(checksum(&saved).to_le_bytes());
        saved
    }

    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        let fits = self.0.extend_from_slice(&bytes).is_ok();
        debug_assert!(fits, "MAX_LEN is too small");
    }

    /// A byte for whether there is a value, and then any that there is.
    pub(crate) fn put_option<const N: usize>(&mut self, bytes: Option<[u8; N]>) {
        self.put([bytes.is_some().into()]);
        bytes.into_iter().for_each(|bytes| self.put(bytes));
    }

    /// A byte for how many there are, and then each.
    pub(crate) fn put_list<const N: usize>(
        &mut self,
        list: impl ExactSizeIterator<Item = [u8; N]>,
    ) {
        self.put([list.len() as u8]);
        list.for_each(|bytes| self.put(bytes));
    }
}

impl Deref for Saved {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Saved {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut hash = Fnv::START;
    hash.bytes(bytes);
    hash.0
}

/// Fails unless a `part` of the game is possible.
pub(crate) const fn require(is_possible: bool, part: &'static str) -> Result<(), LoadError> {
    if is_possible { Ok(()) } else { Err(LoadError::Impossible(part)) }
}

/// The bytes within the frame that are still to be read.
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Checks the frame, and that `read` takes all that is within it.
    pub(crate) fn unframing<T>(
        bytes: &'a [u8],
        is_timed: bool,
        read: impl FnOnce(&mut Self) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        match bytes.strip_prefix(&MAGIC) {
            None | Some([] | [0, ..]) => return Err(LoadError::NotAGame),
            Some([VERSION, ..]) => {}
            Some([version, ..]) => return Err(LoadError::Newer(*version)),
        }
        let is_whole = |(rest, sum): &(&[u8], &[u8; 4])| checksum(rest).to_le_bytes() == **sum;
        let mut reader =
            Self(bytes.split_last_chunk().filter(is_whole).ok_or(LoadError::Damaged)?.0);
        reader.take::<3>()?;
        if reader.flag()? != is_timed {
            return Err(if is_timed { LoadError::Untimed } else { LoadError::Timed });
        }
        let value = read(&mut reader)?;
        require(reader.0.is_empty(), "length").map(|()| value)
    }

    pub(crate) fn take<const N: usize>(&mut self) -> Result<[u8; N], LoadError> {
        let (first, rest) = self.0.split_first_chunk().ok_or(LoadError::Impossible("length"))?;
        self.0 = rest;
        Ok(*first)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, LoadError> {
        self.take().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16, LoadError> {
        self.take().map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, LoadError> {
        self.take().map(u32::from_le_bytes)
    }

    pub(crate) fn flag(&mut self) -> Result<bool, LoadError> {
        self.one_of(&[false, true], "flags")
    }

    /// The value whose place in `all` the next byte gives.
    pub(crate) fn one_of<T: Copy>(
        &mut self,
        all: &[T],
        part: &'static str,
    ) -> Result<T, LoadError> {
        all.get(usize::from(self.u8()?)).copied().ok_or(LoadError::Impossible(part))
    }

    pub(crate) fn option<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, LoadError>,
    ) -> Result<Option<T>, LoadError> {
        self.flag()?.then(|| read(self)).transpose()
    }

    pub(crate) fn list<T, const N: usize>(
        &mut self,
        part: &'static str,
        read: impl Fn(&mut Self) -> Result<T, LoadError>,
    ) -> Result<Vec<T, N, u8>, LoadError> {
        let len = self.u8()?;
        require(usize::from(len) <= N, part)?;
        (0..len).map(|_| read(self)).collect()
    }
}
