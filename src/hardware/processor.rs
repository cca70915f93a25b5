//! Instructions that not every processor has.
#![allow(unsafe_code)]

/// Runs `work` compiled for the processor's bit and vector instructions, if it has them.
///
/// A default x86-64 build may not even assume `popcnt`. Only code that is inlined into `work`
/// gains, so mark the closure `#[inline(always)]` and what it calls `#[inline]`. Searches already
/// call a game's methods this way.
///
/// ```
/// let stones = 0b1011_u64;
/// assert_eq!(plywise::hardware::accelerated(#[inline(always)] || stones.count_ones()), 3);
/// ```
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    // Debug builds compile the work only once, and so test the path of older processors.
    #[cfg(target_arch = "x86_64")]
    if !cfg!(debug_assertions) && x86::is_known_modern() {
        // SAFETY: `is_modern` has found every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    baseline(work)
}

/// The first call, and every call on an older processor. Out of line on x86-64, so that callers do
/// not pay for a stack frame that they never use.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn baseline<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if !cfg!(debug_assertions) && x86::is_modern() {
        // SAFETY: `is_modern` found every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::sync::LazyLock;

    static MODERN: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[inline(always)]
    pub fn is_modern() -> bool {
        *MODERN
    }

    /// False until `is_modern` has been asked. It calls nothing, so its caller saves no registers.
    #[inline(always)]
    pub fn is_known_modern() -> bool {
        LazyLock::get(&MODERN) == Some(&true)
    }

    // Not `#[inline]`: that would compile a recursive search once more for each codegen unit.
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Starts to load `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_address(value);
}

/// The same for any `address`, valid or not.
#[inline(always)]
pub fn prefetch_address<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect on memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
