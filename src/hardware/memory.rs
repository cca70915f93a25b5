//! Memory for large tables.
#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

pub use memmap2::Mmap as MappedFile;
use memmap2::MmapMut;

const CACHE_LINE_WORDS: usize = 8;

/// Saturates, so that too large a size is refused where addresses have 32 bits.
pub fn megabytes_to_bytes(megabytes: usize) -> usize {
    megabytes.saturating_mul(1 << 20)
}

/// The bytes of `file`, which the system reads as they are touched and shares among processes.
pub fn map_file(file: &std::fs::File) -> io::Result<MappedFile> {
    // SAFETY: the file must not change while it is mapped. The library maps only endgame tables,
    // which it writes under another name and then never touches; the manual asks the same of users.
    unsafe { MappedFile::map(file) }
}

/// Zeroed buckets of `N` atomic words for a hash table. The first begins a cache line.
pub struct Buckets<const N: usize> {
    _memory: Memory,
    first: *const [AtomicU64; N],
    len: usize,
}

// SAFETY: `first` points into `_memory`, which is owned, and is only used to reach atomics.
unsafe impl<const N: usize> Send for Buckets<N> {}
// SAFETY: as above.
unsafe impl<const N: usize> Sync for Buckets<N> {}

impl<const N: usize> Buckets<N> {
    /// As many buckets as fit in `bytes`, and at least one.
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let len = (bytes / size_of::<[AtomicU64; N]>()).max(1);
        let mut memory = Memory::zeroed(len * N)?;
        Ok(Self { first: memory.first_word().cast(), len, _memory: memory })
    }
}

impl<const N: usize> Deref for Buckets<N> {
    type Target = [[AtomicU64; N]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the memory is aligned, holds `len` buckets from `first` on, never moves and lives
        // as long as `self`, and any bits are a valid `AtomicU64`.
        unsafe { std::slice::from_raw_parts(self.first, self.len) }
    }
}

enum Memory {
    /// Pages cost nothing until they are touched, and are huge where the system allows, which saves
    /// a TLB miss on most probes.
    Mapped(MmapMut),
    /// Costs its whole size at once. It has spare words, so that a table can begin a cache line.
    Heap(Vec<AtomicU64>),
}

impl Memory {
    fn zeroed(words: usize) -> io::Result<Self> {
        if super::is_browser() {
            let mut heap = Vec::new();
            heap.try_reserve_exact(words + CACHE_LINE_WORDS)?;
            heap.resize_with(words + CACHE_LINE_WORDS, AtomicU64::default);
            return Ok(Self::Heap(heap));
        }
        let pages = MmapMut::map_anon(words * size_of::<AtomicU64>())?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(pages))
    }

    fn first_word(&mut self) -> *const AtomicU64 {
        match self {
            Self::Mapped(pages) => pages.as_mut_ptr().cast_const().cast(),
            Self::Heap(heap) => {
                let word = heap.as_ptr().addr() / size_of::<AtomicU64>();
                heap[word.wrapping_neg() % CACHE_LINE_WORDS..].as_ptr()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::hardware::as_in_a_browser;

    #[test]
    fn a_browsers_buckets_are_on_the_heap_zeroed_and_aligned() {
        for bytes in [0, 40, 4000, 1 << 20] {
            let buckets = as_in_a_browser(|| Buckets::<5>::zeroed(bytes)).unwrap();
            let Memory::Heap(heap) = &buckets._memory else { panic!("the memory is mapped") };
            let words = buckets.as_flattened();
            assert_eq!((buckets.len(), words.as_ptr().addr() % 64), ((bytes / 40).max(1), 0));
            assert!(words.as_ptr_range().end <= heap.as_ptr_range().end);
            assert!(words.iter().all(|word| word.load(Relaxed) == 0));
        }
        assert!(as_in_a_browser(|| Buckets::<5>::zeroed(usize::MAX)).is_err());
    }
}
