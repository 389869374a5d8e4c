//! Reading every page of a run in order, or taking it from the journal, under a progress bar.

use std::io::IsTerminal;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::journal::{Journal, Key, Row};
use super::run::Run;
use crate::Result;
use crate::cli::batch::{Job, Selection, for_each};
use crate::cli::print::{Crowd, count};
use crate::cli::source::Opened;

/// A file's pages are not known until it is opened, so the bar counts files in fine steps.
const STEPS_A_FILE: u64 = 100_000;

/// One page, read now or in an earlier run.
pub struct Finished {
    pub key: Key,
    pub rows: Vec<Row>,
    pub is_new: bool,
    pub crowd: Crowd,
    /// Its document, if that came from a stream and so cannot be opened again.
    pub stream: Option<Arc<Opened>>,
}

pub fn read_all(
    run: &Run,
    journal: &mut Journal,
    examine: impl Fn(&Job) -> Vec<Row> + Sync,
    mut report: impl FnMut(Finished, &mut Journal, &ProgressBar) -> Result<()>,
) -> Result<()> {
    let earlier = journal.take_earlier();
    let work = |job: &Job| {
        let key = Key::of(job);
        let place = earlier.get(&key).copied();
        let rows = if place.is_some() { Vec::new() } else { examine(job) };
        let is_file = job.source.path().is_some_and(|path| path.is_file());
        let stream = job.content.clone().ok().filter(|_| !is_file);
        (Finished { key, rows, is_new: place.is_none(), crowd: job.crowd(), stream }, place, job.siblings as u64)
    };

    let (bar, mut records) = (progress_bar(run), 0);
    let selection = Selection { takes_records: true, ..Selection::default() };
    let outcome = for_each(&run.sources, selection, run.options.threads, work, |(mut page, place, siblings)| {
        if let Some(place) = place {
            page.rows = journal.rows_at(place)?;
        }
        records += page.rows.len();
        bar.inc(STEPS_A_FILE / siblings);
        bar.set_message(count(records, "record"));
        report(page, journal, &bar)
    });
    bar.finish_and_clear();
    outcome
}

fn progress_bar(run: &Run) -> ProgressBar {
    if run.arguments.quiet || !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(run.sources.len() as u64 * STEPS_A_FILE).with_style(style)
}
