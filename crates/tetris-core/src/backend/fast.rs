//! The back end for machines with room for it. Each function returns what its twin in [`small`]
//! does.

use core::hash::{Hash, Hasher};

use super::small;
use crate::Piece;
use crate::time::{Span, Timer};

/// With four that stay empty, so that a [`Window`] can start on any row.
pub(crate) type Rows = [u16; 40 + 4];

/// The first four of `rows`, the lowest in the lowest bits.
#[inline(always)]
fn four(rows: &[u16]) -> u64 {
    (0..4).map(|up| u64::from(rows[up]) << (16 * up)).fold(0, |four, row| four | row)
}

/// As many rows as a piece can span, as two numbers, so that a piece meets the stack with no loop.
#[derive(Clone, Copy)]
struct Window {
    lower: u64,
    top: u16,
}

impl Window {
    #[inline]
    fn at(rows: &Rows, y: u8) -> Self {
        let rows = &rows[y.into()..][..5];
        Self { lower: four(rows), top: rows[4] }
    }

    /// The cells of `piece` at column `x`, where it must be between the walls.
    #[inline]
    fn of(piece: &Piece, x: u8) -> Self {
        let cells = piece.rows.map(u16::from);
        Self { lower: four(&cells) << x, top: cells[4] << x }
    }

    #[inline]
    fn overlaps(self, other: Self) -> bool {
        self.lower & other.lower | u64::from(self.top & other.top) != 0
    }
}

#[inline]
pub(crate) fn row(rows: &Rows, y: u8) -> u16 {
    rows.get(usize::from(y)).copied().unwrap_or(0)
}

#[inline]
pub(crate) fn overlaps(rows: &Rows, piece: &Piece, x: u8, y: u8) -> bool {
    Window::at(rows, y).overlaps(Window::of(piece, x))
}

/// Tries eight rows at once, since the end of a loop over them would be hard to foresee.
#[inline(always)]
pub(crate) fn fall(rows: &Rows, piece: &Piece, mut y: u8) -> u8 {
    let cells = piece.rows.map(|cells| (u64::from(cells) << piece.x) * 0x0001_0001_0001_0001);
    // For each of the first four of `rows`, in 16 bits: the cells that the piece would hit there.
    let hits = |rows: &[u16]| (0..5).fold(0, |hits, up| hits | four(&rows[up..]) & cells[up]);
    while y > 0 {
        let lowest = y.saturating_sub(8);
        let rows = &rows[lowest.into()..][..12];
        let all = u128::from(hits(rows)) + (u128::from(hits(&rows[4..])) << 64);
        let under = all << (16 * (8 + lowest - y));
        if under != 0 || lowest == 0 {
            return y.saturating_sub(under.leading_zeros() as u8 / 16);
        }
        y = lowest;
    }
    0
}

#[inline(always)]
pub(crate) fn add(rows: &mut Rows, piece: &Piece, full: u16) -> u8 {
    let (stack, cells) = (Window::at(rows, piece.y), Window::of(piece, piece.x));
    let row = |y: u8| ((stack.lower + cells.lower) >> (16 * y)) as u16;
    let joined = [row(0), row(1), row(2), row(3), stack.top + cells.top];
    rows[usize::from(piece.y)..][..5].copy_from_slice(&joined);
    if joined.iter().all(|&row| row != full) {
        return 0;
    }
    (0..5).map(|y| u8::from(joined[y] == full && piece.rows[y] != 0) << y).sum()
}

/// A bag of up to eight is spread over the bytes of a `u64`, which leaves no branch to mispredict.
#[inline]
pub(crate) fn take(bag: &mut u32, choose: impl FnOnce(u8) -> u8) -> u8 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let Ok(bits) = u8::try_from(*bag) else { return small::take(bag, choose) };
    // Byte n of the result is how many of bytes 0 to n have their highest bit set.
    let running_count = |bytes: u64| (bytes >> 7 & EACH).wrapping_mul(EACH);
    let own_bits = (u64::from(bits) * EACH) & 0x8040_2010_0804_0201;
    let left_up_to = running_count(own_bits + 0x7F * EACH);
    let skip = choose((left_up_to >> 56) as u8);
    // The places before the one taken are those up to which no more than `skip` are left.
    let place = (running_count(u64::from(skip + 0x80) * EACH - left_up_to) >> 56) as u8;
    *bag ^= 1 << place;
    place
}

/// The first try nearly always works, so it gets code of its own.
#[inline(always)]
pub(crate) fn first<T>(last: u8, attempt: impl Fn(u8) -> Option<T>) -> Option<T> {
    let (mut found, mut number) = (attempt(0), 0);
    while found.is_none() && number < last {
        core::hint::cold_path();
        number += 1;
        found = attempt(number);
    }
    found
}

#[inline]
pub(crate) fn mask_over(number: u8) -> u8 {
    u8::MAX >> number.leading_zeros()
}

#[inline]
pub(crate) fn count_up(counter: &mut u32, by: u32) {
    *counter = counter.saturating_add(by);
}

#[inline(always)]
pub(crate) fn read<'a>(
    into: &mut [u8],
    at: u16,
    all: impl Fn() -> &'a [u8],
    _: impl Fn(u16) -> u8,
) {
    into.copy_from_slice(&all()[at.into()..][..into.len()]);
}

/// As itself, so that an event which it ignores is never made.
#[inline]
pub(crate) fn listener<E, F: FnMut(E)>(closure: &mut F) -> &mut F {
    closure
}

/// Each timer as the moment at which it is due, so that passing time changes only the clock.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Timers {
    clock: u64,
    due: [u64; 3],
}

/// Only the time that is left counts, since a loaded game's clock starts again.
impl PartialEq for Timers {
    fn eq(&self, other: &Self) -> bool {
        Timer::ALL.iter().all(|&timer| self.left(timer) == other.left(timer))
    }
}

impl Hash for Timers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Timer::ALL.map(|timer| self.left(timer)).hash(state);
    }
}

impl Timers {
    const NEVER: u64 = u64::MAX;
    pub(crate) const STOPPED: Self = Self { clock: 0, due: [Self::NEVER; 3] };

    #[inline]
    pub(crate) fn start(&mut self, timer: Timer, span: Span) {
        self.due[timer as usize] = self.clock + u64::from(span.0);
    }

    #[inline]
    pub(crate) fn stop(&mut self, timer: Timer) {
        self.due[timer as usize] = Self::NEVER;
    }

    #[inline]
    pub(crate) fn is_running(&self, timer: Timer) -> bool {
        self.due[timer as usize] != Self::NEVER
    }

    #[inline]
    pub(crate) fn left(&self, timer: Timer) -> Option<Span> {
        self.is_running(timer).then(|| Span((self.due[timer as usize] - self.clock) as u32))
    }

    #[inline]
    pub(crate) fn due(&self) -> Option<Timer> {
        Timer::ALL.into_iter().find(|&timer| self.due[timer as usize] == self.clock)
    }

    #[inline]
    pub(crate) fn earliest(&self) -> Span {
        Span((self.due[0].min(self.due[1]).min(self.due[2]) - self.clock) as u32)
    }

    #[inline]
    pub(crate) fn pass(&mut self, time: Span) {
        self.clock += u64::from(time.0);
    }
}
