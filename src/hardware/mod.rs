//! What depends on the machine: its processor, clock, memory and threads.
//!
//! The rest of the library reaches these only through this module, which also holds all of its
//! `unsafe`. WebAssembly in a browser has no threads and cannot map memory. There, tables are on
//! the heap and all work is done on the calling thread.

#[cfg(any(target_family = "wasm", clippy))]
mod browser;
mod busy_moves;
mod memory;
#[cfg(feature = "learn")]
mod pool;
mod processor;
pub(crate) mod threads;
#[cfg(feature = "learn")]
pub(crate) mod vectors;

use std::cell::Cell;

pub(crate) use busy_moves::{BusyGuard, BusyMoves};
pub(crate) use memory::{Buckets, MappedFile, map_file, megabytes_to_bytes};
#[cfg(feature = "learn")]
pub(crate) use pool::{ThreadPool, parallel_map};
pub use processor::accelerated;
pub(crate) use processor::{prefetch, prefetch_address};
pub(crate) use threads::usable_threads;
#[doc(hidden)]
pub use threads::{SMALL_STACK_BYTES, cores, fork_join, spawn, with_workers};

cfg_select! {
    target_family = "wasm" => {
        #[doc(hidden)]
        pub use browser::Instant;
        pub(crate) use browser::is_interrupted;
    }
    _ => {
        #[doc(hidden)]
        pub use std::time::Instant;

        /// Only a browser ends work without raising its stop handle.
        #[inline(always)]
        pub(crate) fn is_interrupted() -> bool {
            false
        }
    }
}

thread_local! {
    static IMITATES_BROWSER: Cell<bool> = const { Cell::new(false) };
}

/// Whether there are neither threads nor mapped memory.
fn is_browser() -> bool {
    cfg!(target_family = "wasm") || IMITATES_BROWSER.get()
}

/// For tests: runs `work` as a browser would, with no new threads and with tables on the heap.
#[doc(hidden)]
pub fn as_in_a_browser<R>(work: impl FnOnce() -> R) -> R {
    let before = IMITATES_BROWSER.replace(true);
    let result = work();
    IMITATES_BROWSER.set(before);
    result
}
