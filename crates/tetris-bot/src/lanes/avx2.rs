//! The lanes as one AVX2 vector.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Lanes, Row};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: `Avx2` is private, and only `run` hands it to a kernel, on a processor that
        // has AVX2. Nothing here touches memory, and a `Row` and a vector are both any 32 bytes.
        unsafe { $instructions }
    };
}

operators! { Avx2:
    BitAnd bitand |a, b| Self(avx2!(_mm256_and_si256(a.0, b.0)));
    BitOr bitor |a, b| Self(avx2!(_mm256_or_si256(a.0, b.0)));
    BitXor bitxor |a, b| Self(avx2!(_mm256_xor_si256(a.0, b.0)));
}

#[rustfmt::skip]
impl Lanes for Avx2 {
    #[inline(always)] fn load(row: &Row) -> Self { Self(avx2!(transmute::<Row, __m256i>(*row))) }
    #[inline(always)] fn row(self) -> Row { avx2!(transmute::<__m256i, Row>(self.0)) }
    #[inline(always)] fn splat(value: u16) -> Self { Self(avx2!(_mm256_set1_epi16(value as i16))) }
    #[inline(always)] fn without(self, other: Self) -> Self { Self(avx2!(_mm256_andnot_si256(other.0, self.0))) }
    #[inline(always)] fn plus(self, other: Self) -> Self { Self(avx2!(_mm256_add_epi16(self.0, other.0))) }
    #[inline(always)] fn minus(self, other: Self) -> Self { Self(avx2!(_mm256_sub_epi16(self.0, other.0))) }
    #[inline(always)] fn times(self, other: Self) -> Self { Self(avx2!(_mm256_mullo_epi16(self.0, other.0))) }
    #[inline(always)] fn min(self, other: Self) -> Self { Self(avx2!(_mm256_min_epu16(self.0, other.0))) }
    #[inline(always)] fn equals(self, other: Self) -> Self { Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0))) }
    #[inline(always)] fn shl(self, columns: u32) -> Self { Self(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(columns as i32)))) }
    #[inline(always)] fn shr(self, columns: u32) -> Self { Self(avx2!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(columns as i32)))) }
    #[inline(always)] fn any(self) -> bool { avx2!(_mm256_testz_si256(self.0, self.0)) == 0 }

    /// Looks each nibble up in a table, and adds the four.
    #[inline(always)]
    fn count(self) -> Self {
        let nibbles = Self::splat(0x0F0F);
        let (low, high) = (self & nibbles, self.shr(4) & nibbles);
        Self(avx2!({
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let bytes = _mm256_add_epi8(_mm256_shuffle_epi8(table, low.0), _mm256_shuffle_epi8(table, high.0));
            _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1))
        }))
    }
}
