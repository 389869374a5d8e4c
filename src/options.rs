//! How to read and solve.

mod corrections;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::puzzle::Cell;

/// How to read and solve. Start from `Options::default()` and change the fields that you need.
///
/// | Fields | What they say |
/// |---|---|
/// | `diagonals`, `allow_repeats` | Rules that hold whatever the puzzle shows |
/// | `strict`, `headings` | How to read a picture |
/// | `sums`, `givens`, `entries`, `walls`, `confirm` | What a person found on checking one puzzle |
/// | `time_limit`, `threads`, `cancel` | Limits on the work |
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Take every puzzle as a Killer X, whatever it shows.
    pub diagonals: bool,
    /// Let a digit repeat in a cage, whatever the puzzle says.
    pub allow_repeats: bool,

    /// Make no repairs: a picture that would need one is `Uncertain`.
    pub strict: bool,
    /// Read the heading of each grid in a picture. On by default; a program that has no use for them can save the time.
    pub headings: bool,

    /// Sums to use in place of those read, each for the cage that holds the cell.
    pub sums: Vec<(Cell, u32)>,
    /// Givens to use in place of those read; 0 erases one.
    pub givens: Vec<(Cell, u8)>,
    /// A player's digits to use in place of those read; 0 erases one.
    pub entries: Vec<(Cell, u8)>,
    /// Neighbouring cells, and whether there is a wall between them.
    ///
    /// In a typed puzzle, cages that are joined add their sums, and a piece that is cut off has none until `sums`
    /// gives it one.
    pub walls: Vec<(Cell, Cell, bool)>,
    /// A person has compared the reading, as corrected, with the original. It settles every doubt.
    pub confirm: bool,

    /// The time for each puzzle's search; 30 seconds by default.
    pub time_limit: Duration,
    /// The threads that one page may use; 0, the default, means one for each core.
    pub threads: usize,
    /// Once another thread sets this, every search ends as if its time had run out.
    pub cancel: Option<Arc<AtomicBool>>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            diagonals: false,
            allow_repeats: false,
            strict: false,
            headings: true,
            sums: Vec::new(),
            givens: Vec::new(),
            entries: Vec::new(),
            walls: Vec::new(),
            confirm: false,
            time_limit: Duration::from_secs(30),
            threads: 0,
            cancel: None,
        }
    }
}

impl Options {
    /// The same limits, with no rules or corrections: for a puzzle that has had those already.
    pub(crate) fn limits(&self) -> Options {
        Options {
            time_limit: self.time_limit,
            threads: self.threads,
            cancel: self.cancel.clone(),
            ..Options::default()
        }
    }

    /// `threads`, or the number of cores if that is 0.
    pub(crate) fn thread_count(&self) -> usize {
        if self.threads == 0 { crate::base::cpu::cores() } else { self.threads }
    }
}
