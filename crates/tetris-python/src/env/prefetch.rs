//! A hint to the processor. Thousands of games do not fit in its cache, and waiting for each in turn
//! takes longer than stepping it.

/// Starts bringing `value` into the cache.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    prefetch_start(value, size_of_val(value));
}

/// The same for only its first so many `bytes`.
#[inline(always)]
pub fn prefetch_start<T: ?Sized>(value: &T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..bytes.div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(64 * line);
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(line);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (value, bytes);
}
