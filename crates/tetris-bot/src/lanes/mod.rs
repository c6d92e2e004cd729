//! Sixteen `u16`s worked on at once: the same row of sixteen boards.
//!
//! Kernels are written once against [`Lanes`], and compiled for AVX2, for WebAssembly's vectors,
//! and as plain loops, which the compiler turns into whatever vectors the target always has.

use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) const LANES: usize = 16;

/// Lanes in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Row(pub(crate) [u16; LANES]);

/// Lanes in registers. Arithmetic wraps, and a comparison gives all ones or all zeros.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Towards higher columns, by less than 16.
    fn shl(self, columns: u32) -> Self;
    fn shr(self, columns: u32) -> Self;
    /// The number of bits in each lane.
    fn count(self) -> Self;
    fn any(self) -> bool;
}

/// Work that is generic over the lanes. `run` and all that it calls must be `#[inline(always)]`,
/// and hold no closures, or it is compiled without the caller's processor features.
pub(crate) trait Kernel: Sized {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;

    /// What runs when there is no AVX2.
    #[inline(always)]
    fn run_portably(self) -> Self::Output {
        run_anywhere(self)
    }
}

#[cfg(target_arch = "wasm32")]
pub(crate) use simd128::run as run_anywhere;

/// Runs a kernel with only what every processor of the target has.
#[cfg(not(target_arch = "wasm32"))]
#[inline(always)]
pub(crate) fn run_anywhere<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Row>()
}

/// Which instructions the kernels use. Only [`Instructions::best`] can choose AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instructions {
    avx2: bool,
}

impl Instructions {
    pub(crate) const PORTABLE: Self = Self { avx2: false };

    pub(crate) fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self { avx2: avx2::is_available() };
        #[cfg(not(target_arch = "x86_64"))]
        Self::PORTABLE
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[allow(unsafe_code)]
            // SAFETY: `avx2` is only ever set after the processor has been asked for the features.
            return unsafe { avx2::run(kernel) };
        }
        kernel.run_portably()
    }
}

impl Row {
    /// All ones in the first `count` lanes.
    #[inline(always)]
    pub(crate) fn first(count: usize) -> Self {
        let mut row = Self::default();
        for (place, lane) in (0..).zip(&mut row.0) {
            *lane = if place < count as i16 { u16::MAX } else { 0 };
        }
        row
    }

    #[inline(always)]
    fn zip(mut self, other: Self, each: impl Fn(u16, u16) -> u16) -> Self {
        for (lane, other) in self.0.iter_mut().zip(other.0) {
            *lane = each(*lane, other);
        }
        self
    }
}

macro_rules! operators {
    ($lanes:ty: $($operator:ident $method:ident |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl $operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        }
    )*};
}

operators! { Row:
    BitAnd bitand |a, b| a.zip(b, u16::bitand);
    BitOr bitor |a, b| a.zip(b, u16::bitor);
    BitXor bitxor |a, b| a.zip(b, u16::bitxor);
}

#[rustfmt::skip]
impl Lanes for Row {
    #[inline(always)] fn load(row: &Row) -> Self { *row }
    #[inline(always)] fn row(self) -> Row { self }
    #[inline(always)] fn splat(value: u16) -> Self { Self([value; LANES]) }
    #[inline(always)] fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
    #[inline(always)] fn plus(self, other: Self) -> Self { self.zip(other, u16::wrapping_add) }
    #[inline(always)] fn minus(self, other: Self) -> Self { self.zip(other, u16::wrapping_sub) }
    #[inline(always)] fn times(self, other: Self) -> Self { self.zip(other, u16::wrapping_mul) }
    #[inline(always)] fn min(self, other: Self) -> Self { self.zip(other, Ord::min) }
    #[inline(always)] fn equals(self, other: Self) -> Self { self.zip(other, |a, b| u16::from(a == b).wrapping_neg()) }
    #[inline(always)] fn shl(self, columns: u32) -> Self { self.zip(self, |a, _| a.wrapping_shl(columns)) }
    #[inline(always)] fn shr(self, columns: u32) -> Self { self.zip(self, |a, _| a.wrapping_shr(columns)) }
    #[inline(always)] fn count(self) -> Self { self.zip(self, |a, _| a.count_ones() as u16) }
    #[inline(always)] fn any(self) -> bool { self.0.iter().fold(0, |all, lane| all | lane) != 0 }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
mod simd128;
