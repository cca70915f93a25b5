//! Speed that depends on the machine. All of the library's `unsafe` is here.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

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
    if !cfg!(debug_assertions) && x86::is_modern() {
        // SAFETY: `is_modern` found every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    baseline(work)
}

/// Out of line on x86-64, so that callers do not pay for a stack frame that they never use.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn baseline<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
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

    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Starts to load `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect on memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// The bytes of `file`, which the system reads as they are touched and shares among processes.
pub(crate) fn map_file(file: &std::fs::File) -> std::io::Result<memmap2::Mmap> {
    // SAFETY: the file must not change while it is mapped. The library maps only endgame tables,
    // which it writes under another name and then never touches; the manual asks the same of users.
    unsafe { memmap2::Mmap::map(file) }
}

/// Zeroed buckets of `N` atomic words for a hash table. Pages cost nothing until they are touched,
/// and are huge where the system allows, which saves a TLB miss on most probes.
pub(crate) struct Buckets<const N: usize> {
    _pages: MmapMut,
    first: *const [AtomicU64; N],
    len: usize,
    _words: PhantomData<[AtomicU64; N]>,
}

// SAFETY: `first` points into `_pages`, which is owned, and is only used to reach atomics.
unsafe impl<const N: usize> Send for Buckets<N> {}
// SAFETY: as above.
unsafe impl<const N: usize> Sync for Buckets<N> {}

impl<const N: usize> Buckets<N> {
    /// As many buckets as fit in `bytes`, and at least one.
    pub fn zeroed(bytes: usize) -> std::io::Result<Self> {
        let len = (bytes / size_of::<[AtomicU64; N]>()).max(1);
        let mut pages = MmapMut::map_anon(len * size_of::<[AtomicU64; N]>())?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let first = pages.as_mut_ptr().cast_const().cast();
        Ok(Self { _pages: pages, first, len, _words: PhantomData })
    }
}

impl<const N: usize> Deref for Buckets<N> {
    type Target = [[AtomicU64; N]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the mapping is page-aligned, holds `len` buckets and lives as long as `self`,
        // and any bits are a valid `AtomicU64`.
        unsafe { std::slice::from_raw_parts(self.first, self.len) }
    }
}
