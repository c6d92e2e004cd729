//! The back end for small chips: a row and a bit at a time.
//!
//! On an 8-bit chip, even a sum of 32 bits is longer than a call. The compiler does not know that,
//! and so is told what not to inline.

use crate::Piece;
use crate::time::{Span, Timer};

/// The rows of a board, bottom first; bit 0 is the left column.
pub(crate) type Rows = [u16; 40];

/// Row `y`, or an empty one above the board.
#[inline(never)]
pub(crate) fn row(rows: &Rows, y: u8) -> u16 {
    rows.get(usize::from(y)).copied().unwrap_or(0)
}

/// Whether `piece`, with its corner at `x`, `y` and between the walls, is on a cell of `rows`.
pub(crate) fn overlaps(rows: &Rows, piece: &Piece, x: u8, y: u8) -> bool {
    let above = &rows[y.into()..];
    above.iter().zip(&piece.rows).any(|(row, &cells)| row & (u16::from(cells) << x) != 0)
}

/// The row at which `piece` comes to rest if it falls from row `y`, where it fits.
#[inline(always)]
pub(crate) fn fall(rows: &Rows, piece: &Piece, mut y: u8) -> u8 {
    while y > 0 && !overlaps(rows, piece, piece.x, y - 1) {
        y -= 1;
    }
    y
}

/// Adds the cells of a piece that fits. Returns a bit for each of its rows, from its bottom, that
/// it has made `full`.
pub(crate) fn add(rows: &mut Rows, piece: &Piece, full: u16) -> u8 {
    let mut filled = 0;
    for up in (0..piece.height).rev() {
        let (row, cells) = (&mut rows[usize::from(piece.y + up)], piece.rows[usize::from(up)]);
        *row += u16::from(cells) << piece.x;
        filled = filled * 2 + u8::from(cells != 0 && *row == full);
    }
    filled
}

/// Takes one of the bits out of `bag`, and returns its place. `choose` is told how many there are,
/// and says how many of the lowest to skip.
pub(crate) fn take(bag: &mut u32, choose: impl FnOnce(u8) -> u8) -> u8 {
    let (mut left, mut rest) = (0, *bag);
    while rest != 0 {
        rest &= rest - 1;
        left += 1;
    }
    let mut skip = choose(left);
    let (mut place, mut bit) = (0, 1);
    loop {
        if *bag & bit != 0 {
            if skip == 0 {
                *bag ^= bit;
                return place;
            }
            skip -= 1;
        }
        place += 1;
        bit <<= 1;
    }
}

/// What the first `attempt` finds, of those numbered 0 to `last`.
pub(crate) fn first<T>(last: u8, attempt: impl Fn(u8) -> Option<T>) -> Option<T> {
    let mut number = 0;
    loop {
        let found = attempt(number);
        if found.is_some() || number == last {
            return found;
        }
        number += 1;
    }
}

/// The least of 1, 3, 7, .. that is at least `number`, which is not 0.
pub(crate) fn mask_over(number: u8) -> u8 {
    let mut mask = 1;
    while mask < number {
        mask = mask * 2 + 1;
    }
    mask
}

/// Adds to a counter, which stops at its limit.
#[inline(never)]
pub(crate) fn count_up(counter: &mut u32, by: u32) {
    *counter = counter.saturating_add(by);
}

/// Copies bytes of a table, from `at` on. The table can be had as `all` of it, or a `byte` at a
/// time, which is the only way to reach an AVR's program memory.
#[inline(never)]
pub(crate) fn read<'a>(
    into: &mut [u8],
    at: u16,
    _all: impl Fn() -> &'a [u8],
    byte: impl Fn(u16) -> u8,
) {
    for (slot, at) in into.iter_mut().zip(at..) {
        *slot = byte(at);
    }
}

/// The form in which a caller's closure is passed down. As `dyn`, it leaves a program one copy of
/// the engine however many closures it passes.
pub(crate) fn listener<E>(closure: &mut impl FnMut(E)) -> &mut dyn FnMut(E) {
    closure
}

/// Each [`Timer`], as the time that it has left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Timers([u32; 3]);

impl Timers {
    const OFF: u32 = u32::MAX;
    pub(crate) const STOPPED: Self = Self([Self::OFF; 3]);

    /// No span reaches the top byte of `OFF`, so that byte is enough.
    #[inline(always)]
    const fn is_on(left: u32) -> bool {
        left.to_be_bytes()[0] != u8::MAX
    }

    #[inline(always)]
    pub(crate) fn start(&mut self, timer: Timer, span: Span) {
        self.0[timer as usize] = span.0;
    }

    #[inline(always)]
    pub(crate) fn stop(&mut self, timer: Timer) {
        self.0[timer as usize] = Self::OFF;
    }

    #[inline(always)]
    pub(crate) fn is_running(&self, timer: Timer) -> bool {
        Self::is_on(self.0[timer as usize])
    }

    /// The time until one is due, if it is running.
    pub(crate) fn left(&self, timer: Timer) -> Option<Span> {
        self.is_running(timer).then(|| Span(self.0[timer as usize]))
    }

    /// The first that has no time left.
    #[inline(never)]
    pub(crate) fn due(&self) -> Option<Timer> {
        match self.0 {
            [0, _, _] => Some(Timer::Lock),
            [_, 0, _] => Some(Timer::Fall),
            [_, _, 0] => Some(Timer::Repeat),
            _ => None,
        }
    }

    /// The time until the first is due. One must be running.
    #[inline(never)]
    pub(crate) fn earliest(&self) -> Span {
        Span(self.0[0].min(self.0[1]).min(self.0[2]))
    }

    /// Lets time pass, no further than [`earliest`](Self::earliest).
    #[inline(never)]
    pub(crate) fn pass(&mut self, time: Span) {
        for left in &mut self.0 {
            if Self::is_on(*left) {
                *left -= time.0;
            }
        }
    }
}
