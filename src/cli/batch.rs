//! Many inputs: opened one at a time, worked on in parallel, and reported in order.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use rayon::ThreadPoolBuilder;
use walkdir::WalkDir;

use super::failure::fail;
use super::files::{cannot_write, write_atomically};
use crate::{Document, Error, ErrorKind, Options, Page, Record, Result, STACK_BYTES, Scanner, is_puzzle_string};

/// How many results, for each thread, may wait behind a slow one. It bounds the memory.
const BACKLOG: usize = 8;
const MAX_FOLDER_DEPTH: usize = 64;

pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    /// A link or string given in place of a file.
    Literal(String),
    Unreadable(PathBuf, Error),
}

impl Source {
    pub fn of_argument(argument: &OsStr) -> Source {
        match argument.to_str() {
            Some("-") => Source::Stdin,
            Some(text) if !Path::new(text).exists() && is_puzzle_string(text) => Source::Literal(text.to_owned()),
            _ => Source::File(argument.into()),
        }
    }

    /// The source itself, or every file in and below a folder, in order of name.
    pub fn expanded(self) -> Vec<Source> {
        let Source::File(root) = &self else { return vec![self] };
        if !root.is_dir() {
            return vec![self];
        }
        let refuse =
            |path: &Path, cause: &dyn std::fmt::Display| Source::Unreadable(path.into(), ErrorKind::Io.because(cause));
        let walk = WalkDir::new(root).follow_links(true).max_depth(MAX_FOLDER_DEPTH).sort_by_file_name();
        let found = walk.into_iter().filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_file() => Some(Source::File(entry.into_path())),
            Ok(entry) if !entry.file_type().is_dir() => Some(refuse(entry.path(), &"it is not a regular file")),
            Ok(entry) => (entry.depth() == MAX_FOLDER_DEPTH)
                .then(|| refuse(entry.path(), &format_args!("it is more than {MAX_FOLDER_DEPTH} folders deep"))),
            Err(error) => Some(refuse(error.path().unwrap_or(root), &error)),
        });
        let found: Vec<Source> = found.collect();
        if found.is_empty() { vec![refuse(root, &"the folder holds no files")] } else { found }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = self { Some(path) } else { None }
    }

    pub fn name(&self) -> String {
        const LONGEST_LITERAL: usize = 40;
        match self {
            Source::File(path) | Source::Unreadable(path, _) => path.display().to_string(),
            Source::Stdin => "-".to_owned(),
            Source::Literal(text) => text.chars().take(LONGEST_LITERAL).chain("...".chars()).collect(),
        }
    }

    fn open(&self) -> Result<Document> {
        match self {
            Source::File(path) if path.is_dir() => fail!(Io, "it is a folder; `cagescan validate` takes folders"),
            Source::File(path) => Document::from_path(path),
            Source::Stdin => Document::from_reader(std::io::stdin()),
            Source::Literal(text) => Document::open(text.as_bytes()),
            Source::Unreadable(_, error) => Err(error.clone()),
        }
    }
}

/// The page and the puzzle on it that the user chose, both from 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Selection {
    pub page: Option<usize>,
    pub index: Option<usize>,
}

impl Selection {
    fn parts(self, document: &Document) -> Result<std::ops::Range<usize>> {
        if document.is_text() && self.page > Some(1) {
            fail!(Usage, "a puzzle file has one page; choose among its puzzles with --index");
        }
        let (chosen, what) = if document.is_text() { (self.index, "puzzle") } else { (self.page, "page") };
        match chosen {
            None => Ok(0..document.len()),
            Some(number) if (1..=document.len()).contains(&number) => Ok(number - 1..number),
            Some(number) => fail!(Usage, "there is no {what} {number}; the last is {}", document.len()),
        }
    }
}

/// One page of a document, or one puzzle of a text.
pub(crate) struct Job<'a> {
    pub source: &'a Source,
    pub document: Result<Arc<Document>>,
    /// From 0.
    pub part: usize,
    /// How many jobs its source has.
    pub siblings: usize,
    /// Its place among all jobs, from 0.
    pub number: usize,
    /// Whether there is no other job.
    pub is_alone: bool,
    index: Option<usize>,
}

impl Job<'_> {
    /// Reads and solves it. A lone job may use all the threads that the options allow.
    pub fn read(&self, options: &Options, debug: Option<&Path>) -> Page {
        let mut page = match &self.document {
            Ok(document) => self.scanner(options, debug).page(document, self.part + 1),
            Err(error) => Page::of_error(error),
        };
        if let Some(index) = self.index.filter(|_| page.picture.is_some()) {
            keep_only(&mut page.records, index);
        }
        let source = self.source.name();
        for record in &mut page.records {
            record.origin.source.clone_from(&source);
        }
        page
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
    let jobs = sources.iter().flat_map(move |source| {
        let opened = source.open().and_then(|document| Ok((selection.parts(&document)?, Arc::new(document))));
        let parts = opened.as_ref().map_or(0..1, |(parts, _)| parts.clone());
        let (siblings, document) = (parts.len(), opened.map(|(_, document)| document));
        let is_alone = sources.len() == 1 && siblings == 1;
        parts.map(move |part| Job {
            source,
            document: document.clone(),
            part,
            siblings,
            number: 0,
            is_alone,
            index: selection.index,
        })
    });
    jobs.enumerate().map(|(number, job)| Job { number, ..job })
}

/// Runs `work` on every job on up to `threads` threads, and hands the results to `report` in order.
pub(crate) fn for_each<T: Send>(
    sources: &[Source],
    selection: Selection,
    threads: usize,
    work: impl Fn(&Job) -> T + Sync,
    mut report: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut jobs = jobs(sources, selection).peekable();
    if threads == 1 || jobs.peek().is_some_and(|job| job.is_alone) {
        return jobs.try_for_each(|job| report(work(&job)));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| ErrorKind::Io.because(format_args!("cannot start {threads} threads: {error}")))?;
    let is_over = AtomicBool::new(false);
    let (work, is_over) = (&work, &is_over);
    pool.in_place_scope_fifo(|scope| {
        let start = |job| {
            let (send, result) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                if !is_over.load(Ordering::Relaxed) {
                    _ = send.send(work(&job));
                }
            });
            result
        };
        let outcome = report_in_order(jobs.map(start), threads * BACKLOG, report);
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
