//! The random generator. Stored seeds depend on every bit of it: see docs/rules.md.

use crate::backend;

/// A counter that steps by the golden ratio, scrambled by two multiplications. Its shifts are
/// whole bytes and it never divides, which keeps it small on 8-bit processors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Random(pub(crate) u32);

/// Separate sequences from one seed, so that garbage never changes which pieces are dealt.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Pieces = 0,
    Garbage = 1,
}

const fn scramble(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x7FEB_352D);
    x = (x ^ (x >> 16)).wrapping_mul(0x846C_A68B);
    x ^ (x >> 16)
}

impl Random {
    #[inline(always)]
    pub(crate) const fn new(seed: u64, stream: Stream) -> Self {
        let high = ((seed >> 32) as u32).wrapping_add(stream as u32);
        Self(seed as u32 ^ scramble(high))
    }

    /// An unbiased number below `bound`; 0, with nothing drawn, when there is no choice.
    #[inline]
    pub(crate) fn below(&mut self, bound: u8) -> u8 {
        if bound <= 1 {
            return 0;
        }
        let mask = backend::mask_over(bound - 1);
        loop {
            self.0 = self.0.wrapping_add(0x9E37_79B9);
            let candidate = scramble(self.0) as u8 & mask;
            if candidate < bound {
                return candidate;
            }
        }
    }
}
