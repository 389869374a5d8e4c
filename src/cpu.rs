//! Run-time choice of instructions, threads and page size, so that one binary is both portable and fast.

use std::num::NonZero;

/// Runs `work` compiled for AVX2 and BMI where the processor has them.
///
/// Only code that is inlined into `work` benefits, so mark the closure and its callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        use std::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: every feature that `with_avx2` enables was just detected.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Maps `items` in order on up to `threads` threads.
pub(crate) fn parallel_map<T: Sync, R: Send>(threads: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut chunks = items.chunks(items.len().div_ceil(threads.max(1)).max(1));
    let map = |chunk: &[T]| chunk.iter().map(&work).collect::<Vec<R>>();
    std::thread::scope(|scope| {
        let own = chunks.next().unwrap_or_default();
        let others: Vec<_> = chunks.map(|chunk| scope.spawn(move || map(chunk))).collect();
        let mut results = map(own);
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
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
