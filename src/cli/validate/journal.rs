//! Every finished page, on disk: what `--resume` and `--corrections` go on from, and reports are written from.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
#[cfg(unix)]
use std::{
    fs::Permissions,
    os::unix::fs::{OpenOptionsExt, PermissionsExt},
};

use serde::{Deserialize, Serialize};

use super::arguments::Validate;
use crate::cli::batch::Job;
use crate::cli::failure::fail;
use crate::cli::files::{cannot_write, is_same_file};
use crate::cli::print;
use crate::{ErrorKind, Options, Record, Result};

const SIGNATURE: &str = "cagescan journal";
/// How long a journal stays in the cache after its last new page.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// Names one page of one version of a file.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key {
    source: String,
    part: usize,
    /// The file's size and time. A stream has none, and is never taken as done.
    stamp: Option<(u64, SystemTime)>,
}

impl Key {
    pub fn of(job: &Job) -> Key {
        let file = job
            .source
            .path()
            .and_then(|path| path.metadata().ok())
            .filter(|file| file.is_file() && job.content.is_ok());
        Key {
            source: job.source.name(),
            part: job.part,
            stamp: file.and_then(|file| Some((file.len(), file.modified().ok()?))),
        }
    }
}

/// A record as the journal keeps it.
#[derive(Serialize, Deserialize)]
pub struct Row {
    pub record: Record,
    /// The grid with its faults marked, as a data URL.
    pub crop: Option<String>,
}

#[derive(Deserialize)]
struct Entry {
    key: Key,
    rows: Vec<Row>,
}

/// A header line, then one line of JSON for each page.
pub struct Journal {
    path: PathBuf,
    /// `None` if there is no report and nowhere to write; the run then cannot be resumed.
    file: Option<File>,
    /// Where this run's entries start.
    start: u64,
    earlier: HashMap<Key, u64>,
}

/// Beside a collection's report, or else in the user's cache under a name made from the command.
fn location(arguments: &Validate) -> PathBuf {
    if let Some(report) = arguments.report.as_ref().filter(|_| !arguments.book) {
        return report.with_added_extension("journal");
    }
    let mut hasher = DefaultHasher::new();
    (std::env::current_dir().ok(), &arguments.paths, arguments.book).hash(&mut hasher);
    cache().join(format!("{:016x}.journal", hasher.finish()))
}

fn cache() -> PathBuf {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].iter().filter_map(std::env::var_os).find(|path| !path.is_empty());
    let cache = named.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".cache")));
    cache.unwrap_or_else(std::env::temp_dir).join("cagescan")
}

/// Makes the cache, and clears it of old journals. A run can do without it.
fn tidy_cache() {
    _ = std::fs::create_dir_all(cache());
    // An earlier release left its journals for anyone to read.
    #[cfg(unix)]
    {
        _ = std::fs::set_permissions(cache(), Permissions::from_mode(0o700));
    }
    for entry in std::fs::read_dir(cache()).into_iter().flatten().flatten() {
        let age = entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
        if age > Some(KEPT_FOR) && entry.path().extension().is_some_and(|extension| extension == "journal") {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A journal holds every puzzle and answer of an unpublished book, so only its owner may read it.
fn open_privately(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    options.read(true).append(true).create(true).open(path)
}

impl Journal {
    pub fn open(arguments: &Validate, options: &Options) -> Result<Journal> {
        let path = location(arguments);
        if path.starts_with(cache()) {
            tidy_cache();
        }
        let mut settings = options.clone();
        settings.threads = 0;
        // A book is graded after its pages are read, and its report is not written from the journal.
        let (holds_grades, holds_report) =
            (arguments.grade && !arguments.book, arguments.report.is_some() && !arguments.book);
        let header = format!("{SIGNATURE} {} {settings:?} {holds_grades}\n", env!("CARGO_PKG_VERSION"));
        let opened = open_privately(&path);
        // Another run of the same command may hold it.
        let file = match opened.and_then(|file| file.try_lock().map(|()| file).map_err(std::io::Error::from)) {
            Ok(file) => file,
            Err(error) if holds_report || arguments.resume => return Err(cannot_write(&path, error)),
            Err(_) => return Ok(Journal { path, file: None, start: 0, earlier: HashMap::new() }),
        };
        let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
        reader.read_until(b'\n', &mut line)?;
        if !line.is_empty() && !line.starts_with(SIGNATURE.as_bytes()) {
            fail!(Usage, "{} is in the way of the run's journal; move it", path.display());
        }
        // One that was there already keeps its mode when it is opened. Some file systems have none to set.
        #[cfg(unix)]
        {
            _ = file.set_permissions(Permissions::from_mode(0o600));
        }
        let (mut start, mut earlier) = (0, HashMap::new());
        if arguments.resume && line.is_empty() {
            print::message("there is no interrupted run to resume, so this one starts from the beginning");
        } else if arguments.resume && line != header.as_bytes() {
            fail!(
                Usage,
                "the interrupted run had other options or another version; repeat them, or leave out --resume"
            );
        } else if line == header.as_bytes() && (arguments.resume || arguments.corrections.is_some()) {
            start = line.len() as u64;
            // A line that the interrupt tore is dropped.
            while let Some((Entry { key, .. }, length)) = next_entry(&mut reader) {
                earlier.extend(key.stamp.is_some().then_some((key, start)));
                start += length;
            }
        }
        file.set_len(start)?;
        if start == 0 {
            (&file).write_all(header.as_bytes()).map_err(|error| cannot_write(&path, error))?;
        }
        Ok(Journal { path, start: start.max(header.len() as u64), file: Some(file), earlier })
    }

    /// Whether a file is the journal of this command.
    pub fn is_at(path: &Path, arguments: &Validate) -> bool {
        path.extension().is_some_and(|extension| extension == "journal") && is_same_file(path, &location(arguments))
    }

    /// Where each page of the interrupted run is kept.
    pub fn take_earlier(&mut self) -> HashMap<Key, u64> {
        std::mem::take(&mut self.earlier)
    }

    fn entries_from(&mut self, place: u64) -> io::Result<impl Iterator<Item = Entry>> {
        let mut reader = self.file.as_ref().map(BufReader::new);
        if let Some(reader) = &mut reader {
            reader.seek(SeekFrom::Start(place))?;
        }
        Ok(std::iter::from_fn(move || Some(next_entry(reader.as_mut()?)?.0)))
    }

    pub fn rows_at(&mut self, place: u64) -> Result<Vec<Row>> {
        let entry = self.entries_from(place)?.next();
        entry
            .map(|entry| entry.rows)
            .ok_or_else(|| ErrorKind::Io.because("the journal changed while it was being read"))
    }

    pub fn append(&mut self, key: &Key, rows: &[Row]) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        #[derive(Serialize)]
        struct Borrowed<'a> {
            key: &'a Key,
            rows: &'a [Row],
        }
        file.write_all(print::json_line(&Borrowed { key, rows }).as_bytes())
            .map_err(|error| cannot_write(&self.path, error))
    }

    /// This run's rows, in order.
    pub fn rows(&mut self) -> io::Result<impl Iterator<Item = Row>> {
        Ok(self.entries_from(self.start)?.flat_map(|entry| entry.rows))
    }

    pub fn discard(self) {
        if self.file.is_some() {
            _ = std::fs::remove_file(&self.path);
        }
    }
}

/// The next whole entry and its length in bytes.
fn next_entry(reader: &mut impl BufRead) -> Option<(Entry, u64)> {
    let mut line = Vec::new();
    reader.read_until(b'\n', &mut line).ok().filter(|_| line.ends_with(b"\n"))?;
    Some((serde_json::from_slice(&line).ok()?, line.len() as u64))
}
