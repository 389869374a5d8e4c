//! Run-time choice of instructions, threads and page size, so that one binary is both portable and fast.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Level, dispatch};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` compiled for the widest vectors that the processor has.
///
/// Only code that is inlined into `work` benefits, so mark the closure and its callees `#[inline(always)]`.
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _ => work())
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Maps `items` in order on up to `threads` threads.
pub(crate) fn parallel_map<T: Sync, R: Send>(threads: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if threads > 1
        && items.len() > 1
        && let Some(pool) = pool(threads)
    {
        return pool.install(|| items.par_iter().map(&work).collect());
    }
    items.iter().map(work).collect()
}

/// The pool of that size, started when first needed. `None` if the system gives no threads.
fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    static POOLS: Mutex<BTreeMap<usize, Option<Arc<ThreadPool>>>> = Mutex::new(BTreeMap::new());
    let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    pools.entry(threads).or_insert_with(start).clone()
}

/// A zeroed buffer that asks for huge pages. Faulting in small ones is a fifth of the time to decode a large photo.
pub(crate) fn large_buffer(len: usize) -> Vec<u8> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut buffer = vec![0u8; len];
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = buffer.as_ptr().align_offset(HUGE_PAGE).min(len);
        let aligned = &mut buffer[skipped..];
        // SAFETY: the range lies within the buffer, and the advice does not change its content.
        unsafe {
            libc::madvise(aligned.as_mut_ptr().cast(), aligned.len() / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE)
        };
    }
    buffer
}
