//! What an argument names: a file, the files of a folder, standard input, or a puzzle itself.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::fail;
use crate::format::is_puzzle_string;
use crate::{Document, Error, ErrorKind, Result};

const MAX_FOLDER_DEPTH: usize = 64;
/// What file managers and archivers leave in folders, in lower case. So are names that start with "._".
const LITTER: [&str; 4] = [".ds_store", "thumbs.db", "desktop.ini", "__macosx"];

pub enum Source {
    File(PathBuf),
    Stdin,
    /// A link or string given in place of a file.
    Literal(String),
    Unreadable(PathBuf, Error),
}

/// The order of a folder's files.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    ByName,
    /// As pages run: "p9" comes before "p10".
    ByNumber,
}

impl Source {
    pub fn of_argument(argument: &OsStr) -> Source {
        match argument.to_str() {
            Some("-") => Source::Stdin,
            Some(text) if !Path::new(text).exists() && is_puzzle_string(text) => Source::Literal(text.to_owned()),
            _ => Source::File(argument.into()),
        }
    }

    /// The source itself, or every file in and below a folder.
    pub fn expanded(self, order: Order) -> Vec<Source> {
        let Some(root) = self.path().filter(|path| path.is_dir()) else { return vec![self] };
        let walk = WalkDir::new(root).follow_links(true).max_depth(MAX_FOLDER_DEPTH);
        let walk = match order {
            Order::ByName => walk.sort_by_file_name(),
            Order::ByNumber => walk.sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name())),
        };
        let entries = walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_litter(entry));
        let found: Vec<Source> = entries.filter_map(|entry| Source::of_entry(entry, root)).collect();
        if found.is_empty() { vec![Source::refused(root, "the folder holds no files")] } else { found }
    }

    /// `None` for a folder that the walk enters.
    fn of_entry(entry: walkdir::Result<DirEntry>, root: &Path) -> Option<Source> {
        match entry {
            Ok(entry) if entry.file_type().is_file() => Some(Source::File(entry.into_path())),
            Ok(entry) if !entry.file_type().is_dir() => Some(Source::refused(entry.path(), "it is not a regular file")),
            Ok(entry) if entry.depth() < MAX_FOLDER_DEPTH => None,
            Ok(entry) => Some(Source::refused(entry.path(), &format!("it is over {MAX_FOLDER_DEPTH} folders deep"))),
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                Some(match error.into_io_error() {
                    Some(error) => Source::Unreadable(path, error.into()),
                    None => Source::refused(&path, "it is a link to a folder that holds it"),
                })
            }
        }
    }

    fn refused(path: &Path, cause: &str) -> Source {
        Source::Unreadable(path.into(), ErrorKind::Io.because(cause))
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

    pub fn open(&self) -> Result<Document> {
        match self {
            Source::File(path) if path.is_dir() => {
                fail!(Io, "it is a folder; `cagescan validate` and `cagescan convert` take folders")
            }
            Source::File(path) => Document::from_path(path),
            Source::Stdin => Document::from_reader(std::io::stdin()),
            Source::Literal(text) => Document::open(text.as_bytes()),
            Source::Unreadable(_, error) => Err(error.clone()),
        }
    }
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with("._") || LITTER.contains(&&name[..])
}
