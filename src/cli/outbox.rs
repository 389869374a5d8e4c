//! Results that come in a rush go out in bursts. Waking a pipe's reader for each takes a fifth of the time to solve an
//! everyday puzzle.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;

/// The longest that a result waits, however slow the next one is.
const PAUSE: Duration = Duration::from_millis(10);
/// Half of what a pipe holds, so that a burst need not wait for the reader.
const BURST_BYTES: usize = 32 << 10;

struct State {
    write: Box<dyn Fn(String) -> Result<()> + Send>,
    waiting: Vec<String>,
    waiting_bytes: usize,
    is_timer_running: bool,
    last_written: Option<Instant>,
    /// It is kept, since a write that fails after the pause has nobody to tell.
    outcome: Result<()>,
}

#[derive(Clone)]
pub struct Outbox(Arc<Mutex<State>>);

impl Outbox {
    pub fn new(write: impl Fn(String) -> Result<()> + Send + 'static) -> Outbox {
        let state = State {
            write: Box::new(write),
            waiting: Vec::new(),
            waiting_bytes: 0,
            is_timer_running: false,
            last_written: None,
            outcome: Ok(()),
        };
        Outbox(Arc::new(Mutex::new(state)))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, result: String) -> Result<()> {
        let mut state = self.state();
        state.waiting_bytes += result.len();
        state.waiting.push(result);
        let is_in_a_rush = state.last_written.is_some_and(|written| written.elapsed() < PAUSE);
        if is_in_a_rush && !state.is_timer_running {
            state.is_timer_running = self.start_the_timer();
        }
        let may_wait = state.is_timer_running && state.waiting_bytes < BURST_BYTES;
        if may_wait { state.outcome.clone() } else { state.write_all() }
    }

    /// Whether a thread could be had for it.
    fn start_the_timer(&self) -> bool {
        let outbox = self.clone();
        let flush_after_the_pause = move || {
            thread::sleep(PAUSE);
            let mut state = outbox.state();
            state.is_timer_running = false;
            _ = state.write_all();
        };
        thread::Builder::new().spawn(flush_after_the_pause).is_ok()
    }

    /// Writes the results that are waiting.
    pub fn flush(&self) -> Result<()> {
        self.state().write_all()
    }
}

impl State {
    fn write_all(&mut self) -> Result<()> {
        for result in self.waiting.drain(..) {
            if self.outcome.is_ok() {
                self.outcome = (self.write)(result);
            }
            self.last_written = Some(Instant::now());
        }
        self.waiting_bytes = 0;
        self.outcome.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::ErrorKind;

    #[test]
    fn every_result_is_written_in_order_though_nothing_follows_it() {
        let (sender, written) = mpsc::channel();
        let outbox = Outbox::new(move |result| sender.send(result).map_err(|error| ErrorKind::Io.because(error)));
        (0..1000).for_each(|number| outbox.send(number.to_string()).unwrap());
        for number in 0..1000 {
            assert_eq!(written.recv_timeout(Duration::from_secs(60)), Ok(number.to_string()));
        }
    }

    #[test]
    fn a_failed_write_is_reported_and_ends_the_writing() {
        let (sender, written) = mpsc::channel();
        let outbox = Outbox::new(move |result| match &result[..] {
            "second" => Err(ErrorKind::Io.because("the disk is full")),
            _ => sender.send(result).map_err(|error| ErrorKind::Io.because(error)),
        });
        for result in ["first", "second", "third"] {
            _ = outbox.send(result.to_owned());
        }
        assert_eq!(outbox.flush(), Err(ErrorKind::Io.because("the disk is full")));
        assert_eq!(written.try_iter().collect::<Vec<_>>(), ["first"]);
    }
}
