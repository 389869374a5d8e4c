//! Reading every page of a run in order, or taking it from the journal, under a progress bar.

use std::sync::Arc;

use indicatif::ProgressBar;

use super::journal::{Journal, Key, Row};
use super::run::Run;
use crate::cli::batch::{Job, Selection, for_each};
use crate::cli::print::{Crowd, count};
use crate::cli::progress;
use crate::{Document, Result};

/// One page, read now or in an earlier run.
pub struct Finished {
    pub key: Key,
    pub rows: Vec<Row>,
    pub is_new: bool,
    pub crowd: Crowd,
    /// Its document, if that came from a stream and so cannot be opened again.
    pub stream: Option<Arc<Document>>,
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
        (Finished { key, rows, is_new: place.is_none(), crowd: job.crowd(), stream }, place, job.siblings)
    };

    let (bar, mut records) = (progress::over_files(run.sources.len(), run.arguments.quiet), 0);
    let outcome =
        for_each(&run.sources, Selection::default(), run.options.threads, work, |(mut page, place, siblings)| {
            if let Some(place) = place {
                page.rows = journal.rows_at(place)?;
            }
            records += page.rows.len();
            progress::add_page(&bar, siblings);
            bar.set_message(count(records, "record") + ",");
            report(page, journal, &bar)
        });
    bar.finish_and_clear();
    outcome
}
