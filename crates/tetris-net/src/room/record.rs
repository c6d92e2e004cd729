//! A match's record: every input and ruling, in one order, as the text that is sent.

use crate::Line;
use crate::protocol::{self, Notice, Ruling};

/// The most that one frame takes of it, but for the rest of a line.
const CHUNK: usize = 16 << 10;
/// The room that any line fits in, with few exceptions.
const SPARE: usize = 256;

/// Each reader has only its place in this, so one that falls behind costs no memory.
#[derive(Debug, Default)]
pub(super) struct Record(String);

impl Record {
    pub(super) fn add(&mut self, line: Line) {
        line.write(self.with_room());
    }

    pub(super) fn rule(&mut self, ruling: Ruling) {
        protocol::write(self.with_room(), &Notice::Ruling(ruling));
    }

    pub(super) const fn len(&self) -> usize {
        self.0.len()
    }

    /// The place after so many lines, if there are so many.
    pub(super) fn place_after(&self, lines: usize) -> Option<usize> {
        let ends = self.0.match_indices('\n').map(|(at, _)| at + 1);
        std::iter::once(0).chain(ends).nth(lines)
    }

    /// Whole lines from `place` on.
    pub(super) fn chunk_at(&self, place: usize) -> &str {
        let rest = &self.0[place..];
        let end = rest.bytes().skip(CHUNK).position(|byte| byte == b'\n');
        end.map_or(rest, |end| &rest[..=CHUNK + end])
    }

    /// It is most of a room's memory, so it grows by a quarter rather than doubling.
    fn with_room(&mut self) -> &mut String {
        if self.0.capacity() - self.0.len() < SPARE {
            self.0.reserve_exact(self.0.len() / 4 + 8 * SPARE);
        }
        &mut self.0
    }
}
