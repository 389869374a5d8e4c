//! Many inputs: opened one at a time, worked on in parallel, and reported in order.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use walkdir::WalkDir;

use crate::contain::contained;
use crate::error::{Error, ErrorKind, Result, fail};
use crate::format::is_puzzle_string;
use crate::input::{Bytes, Document};
use crate::limits::{MAX_FOLDER_DEPTH, STACK_BYTES};
use crate::options::Options;
use crate::record::Record;
use crate::scan::{Part, read_part};

/// How many results, for each thread, may wait behind a slow one. It bounds the memory.
const BACKLOG: usize = 8;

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
        let bytes = match self {
            Source::File(path) => Bytes::of_file(path)?,
            Source::Stdin => Bytes::of_stream(std::io::stdin(), 0)?,
            Source::Literal(text) => Bytes::Owned(text.clone().into_bytes()),
            Source::Unreadable(_, error) => return Err(error.clone()),
        };
        contained(|| Document::open(bytes))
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
        let (chosen, what) = match document {
            Document::Puzzles(_) if self.page > Some(1) => {
                fail!(Usage, "a puzzle file has one page; choose among its puzzles with --index")
            }
            Document::Puzzles(_) => (self.index, "puzzle"),
            Document::Pages(_) => (self.page, "page"),
        };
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
    pub fn read(&self, options: &Options, debug: Option<&Path>) -> Part {
        let options = Options { threads: if self.is_alone { options.threads } else { 1 }, ..options.clone() };
        let debug =
            debug.map(
                |folder| if self.is_alone { folder.to_owned() } else { folder.join(format!("{:04}", self.number + 1)) },
            );
        let mut part = match &self.document {
            Ok(document) => read_part(document, self.part, &options, debug),
            Err(error) => Part { records: vec![Record::of_error(error)], picture: None },
        };
        if let Some(index) = self.index.filter(|_| part.picture.is_some()) {
            let (page, count) = (part.records[0].origin.page, part.records.len());
            part.records.retain(|record| record.origin.index == index);
            if part.records.is_empty() {
                let mut record = Record::of_error(
                    &ErrorKind::Usage
                        .because(format_args!("there is no puzzle {index} on page {page}; the last is {count}")),
                );
                record.origin.page = page;
                part.records.push(record);
            }
        }
        for record in &mut part.records {
            record.origin.source = self.source.name();
        }
        part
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
    // A worker needs a ticket to take a job, and tickets come back only as results are reported.
    let (return_ticket, tickets) = mpsc::channel();
    (0..threads * BACKLOG).for_each(|_| _ = return_ticket.send(()));
    let queue = Mutex::new((tickets, jobs));
    let next_job = || {
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        queue.0.recv().ok().and_then(|()| queue.1.next())
    };
    std::thread::scope(|scope| {
        let (return_ticket, (send, results)) = (return_ticket, mpsc::channel());
        for send in vec![send; threads] {
            let (next_job, work) = (&next_job, &work);
            let worker = move || while next_job().is_some_and(|job| send.send((job.number, work(&job))).is_ok()) {};
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker)?;
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (number, result) in results {
            waiting.insert(number, result);
            while let Some(result) = waiting.remove(&due) {
                report(result)?;
                due += 1;
                _ = return_ticket.send(());
            }
        }
        Ok(())
    })
}
