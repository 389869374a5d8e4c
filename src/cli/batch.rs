//! Many inputs: opened one at a time, worked on in parallel, and reported in order.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::failure::fail;
use super::files::{cannot_write, write_atomically};
use super::print::Crowd;
use super::source::Source;
use crate::base::STACK_BYTES;
use crate::{Document, Error, ErrorKind, Options, Page, Record, Result, Scanner};

/// How many results, for each thread, may wait behind a slow one. It bounds the memory.
const BACKLOG: usize = 8;

/// The page and the puzzle on it that the user chose, both from 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Selection {
    pub page: Option<usize>,
    pub index: Option<usize>,
    /// Whether the user corrected the reading, which can be meant for only one puzzle.
    pub is_corrected: bool,
}

fn choose_one(puzzles: usize) -> Error {
    ErrorKind::Usage.because(format_args!("there are {puzzles} puzzles here; say which to correct with --index"))
}

impl Selection {
    fn parts(self, document: &Document) -> Result<std::ops::Range<usize>> {
        if document.is_text() && self.page > Some(1) {
            fail!(Usage, "a puzzle file has one page; choose among its puzzles with --index");
        }
        let (chosen, what) = if document.is_text() { (self.index, "puzzle") } else { (self.page, "page") };
        match chosen {
            None if self.is_corrected && document.is_text() && document.len() > 1 => Err(choose_one(document.len())),
            None => Ok(0..document.len()),
            Some(number) if (1..=document.len()).contains(&number) => Ok(number - 1..number),
            Some(number) => fail!(Usage, "there is no {what} {number}; the last is {}", document.len()),
        }
    }
}

/// One page of a document, or one puzzle of a text.
pub(crate) struct Job<'a> {
    pub source: &'a Source,
    /// The source's place among the sources, from 0.
    pub input: usize,
    pub content: Result<Arc<Document>>,
    /// From 0.
    pub part: usize,
    /// How many jobs its source has.
    pub siblings: usize,
    /// Its place among all jobs, from 0.
    pub number: usize,
    /// Whether there is no other job.
    pub is_alone: bool,
    selection: Selection,
}

impl Job<'_> {
    /// Reads and solves it. A lone job may use all the threads that the options allow.
    pub fn read(&self, options: &Options, debug: Option<&Path>) -> Page {
        let mut page = match self.content.as_deref() {
            Ok(document) => self.scanner(options, debug).page(document, self.part + 1),
            Err(error) => Page::of_error(error),
        };
        match self.selection.index {
            Some(index) if page.picture.is_some() => keep_only(&mut page.records, index),
            None if self.selection.is_corrected && page.records.len() > 1 => {
                page = Page::of_error(&choose_one(page.records.len()));
                page.records[0].origin.page = self.part + 1;
            }
            _ => {}
        }
        page.records.iter_mut().for_each(|record| self.name_source(record));
        page
    }

    /// A typed puzzle's record, with no search unless its doubts need one. `None` for anything else, or for a failure.
    pub fn unsolved(&self, options: &Options) -> Option<Record> {
        let mut record = self.document()?.typed(self.part + 1).ok()?.unsolved(self.part + 1, options).ok()?;
        self.name_source(&mut record);
        Some(record)
    }

    /// The record of an earlier run keeps the source that it names.
    fn name_source(&self, record: &mut Record) {
        if record.origin.source.is_empty() {
            record.origin.source = self.source.name();
        }
    }

    pub fn document(&self) -> Option<&Document> {
        self.content.as_deref().ok()
    }

    pub fn crowd(&self) -> Crowd {
        let long = self.document().filter(|document| document.len() > 1);
        Crowd {
            source: Some(self.source.name()),
            has_pages: long.is_some_and(|document| !document.is_text()),
            has_puzzles: long.is_some_and(Document::is_text),
        }
    }

    fn scanner(&self, options: &Options, debug: Option<&Path>) -> Scanner {
        let mut options = options.clone();
        if !self.is_alone {
            options.threads = 1;
        }
        let scanner = Scanner::new(options);
        let Some(folder) = debug else { return scanner };
        let folder = if self.is_alone { folder.to_owned() } else { folder.join(format!("{:04}", self.number + 1)) };
        scanner.with_debug(move |name, content| {
            std::fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, error))?;
            write_atomically(&folder.join(name), content)
        })
    }
}

/// Leaves the chosen puzzle of a page, or a record that says that there is none.
fn keep_only(records: &mut Vec<Record>, index: usize) {
    let (page, count) = (records[0].origin.page, records.len());
    records.retain(|record| record.origin.index == index);
    if records.is_empty() {
        let cause = format!("there is no puzzle {index} on page {page}; the last is {count}");
        let mut record = Record::of_error(&ErrorKind::Usage.because(cause));
        record.origin.page = page;
        records.push(record);
    }
}

fn jobs(sources: &[Source], selection: Selection) -> impl Iterator<Item = Job<'_>> + Send {
    let jobs = sources.iter().enumerate().flat_map(move |(input, source)| {
        let opened = source.open().and_then(|content| Ok((selection.parts(&content)?, Arc::new(content))));
        let parts = opened.as_ref().map_or(0..1, |(parts, _)| parts.clone());
        let (siblings, content) = (parts.len(), opened.map(|(_, content)| content));
        let is_alone = sources.len() == 1 && siblings == 1;
        parts.map(move |part| Job {
            source,
            input,
            content: content.clone(),
            part,
            siblings,
            number: 0,
            is_alone,
            selection,
        })
    });
    jobs.enumerate().map(|(number, job)| Job { number, ..job })
}

pub(crate) fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|error| ErrorKind::Io.because(format_args!("cannot start {threads} threads: {error}")))
}

/// Runs `work` on every job on up to `threads` threads, and hands the results to `report` in order.
pub(crate) fn for_each<T: Send>(
    sources: &[Source],
    selection: Selection,
    threads: usize,
    work: impl Fn(&Job) -> T + Sync,
    report: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut jobs = jobs(sources, selection).peekable();
    let threads = if jobs.peek().is_some_and(|job| job.is_alone) { 1 } else { threads };
    in_order(jobs, threads, |job| work(&job), report)
}

/// The same for any items.
pub(crate) fn in_order<I: Send, T: Send>(
    mut items: impl Iterator<Item = I>,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
    mut report: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    if threads == 1 || items.size_hint().1.is_some_and(|most| most <= 1) {
        return items.try_for_each(|item| report(work(item)));
    }
    let pool = pool(threads)?;
    let is_over = AtomicBool::new(false);
    let (work, is_over) = (&work, &is_over);
    pool.in_place_scope_fifo(|scope| {
        let start = |item| {
            let (send, result) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                if !is_over.load(Ordering::Relaxed) {
                    _ = send.send(work(item));
                }
            });
            result
        };
        let outcome = report_in_order(items.map(start), threads * BACKLOG, report);
        is_over.store(true, Ordering::Relaxed);
        outcome
    })
}

/// Keeps up to `backlog` jobs started, and reports each result once those before it are reported.
fn report_in_order<T>(
    started: impl Iterator<Item = mpsc::Receiver<T>>,
    backlog: usize,
    mut report: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    // Only a panic leaves a job without a result, and the pool then passes it on.
    let awaited = |result: mpsc::Receiver<T>| result.recv().map_err(|error| ErrorKind::Internal.because(error));
    let mut waiting = VecDeque::new();
    for result in started {
        waiting.push_back(result);
        if waiting.len() == backlog
            && let Some(oldest) = waiting.pop_front()
        {
            report(awaited(oldest)?)?;
        }
        while let Some(ready) = waiting.front().and_then(|oldest| oldest.try_recv().ok()) {
            waiting.pop_front();
            report(ready)?;
        }
    }
    waiting.into_iter().try_for_each(|result| report(awaited(result)?))
}
