//! The time. WebAssembly has no clock of its own, so it asks its host.

#[cfg(all(target_family = "wasm", feature = "app"))]
pub(crate) use host::Instant;
#[cfg(not(all(target_family = "wasm", feature = "app")))]
pub(crate) use web_time::Instant;

/// The app's worker gives the time directly, so that its build needs no generated JavaScript.
#[cfg(all(target_family = "wasm", feature = "app"))]
mod host {
    use std::time::Duration;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Milliseconds since the worker started.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub fn now() -> Instant {
            Instant(Duration::from_secs_f64(now() / 1000.0))
        }

        pub fn checked_add(&self, duration: Duration) -> Option<Instant> {
            self.0.checked_add(duration).map(Instant)
        }
    }
}
