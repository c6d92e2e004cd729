//! Kick tables: where a turning piece looks for room.

use super::List;
use crate::{Rotation, Turn};

/// The `(right, up)` offsets that one turn tries, in order. Each is within -7 to 7.
pub type KickList = List<(i8, i8), 8>;

/// A [`KickList`] for each turn from each rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kicks([[KickList; 3]; 4]);

impl Kicks {
    /// A turn happens in place or not at all.
    pub const NONE: Self = Self::all(&[(0, 0)]);

    /// The Super Rotation System, for every piece but I.
    pub const SRS: Self = Self::srs([
        [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ]);

    /// The Super Rotation System, for I.
    pub const SRS_LONG: Self = Self::srs([
        [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
        [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    ]);

    /// The same list for every turn.
    pub(super) const fn all(kicks: &[(i8, i8)]) -> Self {
        Self([[List::of(kicks); 3]; 4])
    }

    /// The same but for one turn, which has a list for each rotation that it is made from.
    pub(super) const fn with(mut self, turn: Turn, lists: [&[(i8, i8)]; 4]) -> Self {
        let mut from = 0;
        while from < 4 {
            self.set(Rotation::ALL[from], turn, List::of(lists[from]));
            from += 1;
        }
        self
    }

    /// What a piece that points `from` tries when it makes `turn`.
    pub const fn get(&self, from: Rotation, turn: Turn) -> &KickList {
        &self.0[from as usize][turn as usize - 1]
    }

    /// Replaces one list.
    pub const fn set(&mut self, from: Rotation, turn: Turn, kicks: KickList) {
        self.0[from as usize][turn as usize - 1] = kicks;
    }

    pub(super) const fn lists(&self) -> &[KickList] {
        self.0.as_flattened()
    }

    /// Fills a table from its clockwise turns. Turning back tries the same offsets reversed, and a
    /// half turn tries in place, then one cell the way the piece pointed.
    const fn srs(clockwise: [[(i8, i8); 5]; 4]) -> Self {
        const AHEAD: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        let mut kicks = Self::NONE;
        let mut index = 0;
        while index < 4 {
            let from = Rotation::ALL[index];
            let mut back = clockwise[index];
            let mut kick = 0;
            while kick < back.len() {
                back[kick] = (-back[kick].0, -back[kick].1);
                kick += 1;
            }
            kicks.set(from, Turn::Clockwise, List::of(&clockwise[index]));
            kicks.set(from.turned(Turn::Clockwise), Turn::CounterClockwise, List::of(&back));
            kicks.set(from, Turn::Half, List::of(&[(0, 0), AHEAD[index]]));
            index += 1;
        }
        kicks
    }
}
