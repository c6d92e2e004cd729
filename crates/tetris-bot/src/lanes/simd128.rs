//! The lanes as two of WebAssembly's vectors, which browsers have had since 2023. The compiler does
//! not find them in the plain loops, and those are too slow for several bots between frames.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Lanes, Row};

#[target_feature(enable = "simd128")]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Simd128>()
}

#[derive(Clone, Copy)]
struct Simd128([v128; 2]);

/// Applies an instruction to both halves.
macro_rules! both {
    ($instruction:ident($($lanes:expr),* $(; $count:expr)?)) => {
        Simd128([$instruction($($lanes.0[0]),* $(, $count)?), $instruction($($lanes.0[1]),* $(, $count)?)])
    };
}

operators! { Simd128:
    BitAnd bitand |a, b| both!(v128_and(a, b));
    BitOr bitor |a, b| both!(v128_or(a, b));
    BitXor bitxor |a, b| both!(v128_xor(a, b));
}

#[rustfmt::skip]
impl Lanes for Simd128 {
    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: a `Row` and two vectors are both any 32 bytes.
        Self(unsafe { transmute::<Row, [v128; 2]>(*row) })
    }

    #[inline(always)]
    fn row(self) -> Row {
        // SAFETY: as for `load`.
        unsafe { transmute::<[v128; 2], Row>(self.0) }
    }

    #[inline(always)] fn splat(value: u16) -> Self { Self([u16x8_splat(value); 2]) }
    #[inline(always)] fn without(self, other: Self) -> Self { both!(v128_andnot(self, other)) }
    #[inline(always)] fn plus(self, other: Self) -> Self { both!(u16x8_add(self, other)) }
    #[inline(always)] fn minus(self, other: Self) -> Self { both!(u16x8_sub(self, other)) }
    #[inline(always)] fn times(self, other: Self) -> Self { both!(u16x8_mul(self, other)) }
    #[inline(always)] fn min(self, other: Self) -> Self { both!(u16x8_min(self, other)) }
    #[inline(always)] fn equals(self, other: Self) -> Self { both!(u16x8_eq(self, other)) }
    #[inline(always)] fn shl(self, columns: u32) -> Self { both!(u16x8_shl(self; columns)) }
    #[inline(always)] fn shr(self, columns: u32) -> Self { both!(u16x8_shr(self; columns)) }
    #[inline(always)] fn any(self) -> bool { v128_any_true(v128_or(self.0[0], self.0[1])) }

    #[inline(always)]
    fn count(self) -> Self {
        let bytes = both!(u8x16_popcnt(self));
        both!(u16x8_extadd_pairwise_u8x16(bytes))
    }
}
