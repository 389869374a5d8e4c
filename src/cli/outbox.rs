//! Results that come in a rush go out in bursts. Waking a pipe's reader for each takes a fifth of the time to solve an
//! everyday puzzle.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;

/// The longest that a result waits, however slow the next one is.
const PAUSE: Duration = Duration::from_millis(10);
/// A pipe takes a write of this size whole or not at all, so an interrupt leaves no half of a result.
const WHOLE_WRITE_BYTES: usize = 4096;
/// They fill half of a pipe, so that a burst need not wait for the reader.
const WRITES_IN_A_BURST: usize = 8;

struct State {
    write: Box<dyn Fn(String) -> Result<()> + Send>,
    /// The results of each write.
    waiting: Vec<String>,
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
        match state.waiting.last_mut() {
            Some(last) if last.len() + result.len() <= WHOLE_WRITE_BYTES => *last += &result,
            _ => state.waiting.push(result),
        }
        let is_in_a_rush = state.last_written.is_some_and(|written| written.elapsed() < PAUSE);
        if is_in_a_rush && !state.is_timer_running {
            state.is_timer_running = self.start_the_timer();
        }
        let may_wait = state.is_timer_running && state.waiting.len() < WRITES_IN_A_BURST;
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
        for results in self.waiting.drain(..) {
            if self.outcome.is_ok() {
                self.outcome = (self.write)(results);
            }
            self.last_written = Some(Instant::now());
        }
        self.outcome.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::ErrorKind;

    #[test]
    fn every_result_is_written_whole_and_in_order_though_nothing_follows_it() {
        let (sender, written) = mpsc::channel();
        let outbox = Outbox::new(move |results| sender.send(results).map_err(|error| ErrorKind::Io.because(error)));
        (0..1000).for_each(|number| outbox.send(format!("{number:>300}\n")).unwrap());
        let mut numbers: Vec<usize> = Vec::new();
        while numbers.len() < 1000 {
            let results = written.recv_timeout(Duration::from_secs(60)).unwrap();
            assert!(results.len() <= WHOLE_WRITE_BYTES && results.ends_with('\n'));
            numbers.extend(results.split_whitespace().map(|number| number.parse::<usize>().unwrap()));
        }
        assert!(numbers.into_iter().eq(0..1000));
    }

    #[test]
    fn a_failed_write_is_reported_and_ends_the_writing() {
        let (sender, written) = mpsc::channel();
        let outbox = Outbox::new(move |results| match &results[..] {
            "second" => Err(ErrorKind::Io.because("the disk is full")),
            _ => sender.send(results).map_err(|error| ErrorKind::Io.because(error)),
        });
        for result in ["first", "second", "third"] {
            _ = outbox.send(result.to_owned());
            _ = outbox.flush();
        }
        assert_eq!(outbox.flush(), Err(ErrorKind::Io.because("the disk is full")));
        assert_eq!(written.try_iter().collect::<Vec<_>>(), ["first"]);
    }
}
