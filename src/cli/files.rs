//! Writing files so that nothing is ever lost.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::failure::fail;
use super::print;
use crate::{Error, Result};

/// A longer chain of symbolic links is a loop.
const MOST_LINKS: usize = 40;

/// What tells one file from another, whatever names it goes by.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl Identity {
    /// `None` unless it is a regular file.
    pub fn of(path: &Path) -> Option<Identity> {
        let file = path.metadata().ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        #[cfg(not(unix))]
        let identity = path.canonicalize().ok()?;
        file.is_file().then_some(Identity(identity))
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    Identity::of(a).is_some_and(|a| Some(a) == Identity::of(b))
}

pub fn is_standard_output(path: &Path) -> bool {
    is_same_file(path, Path::new("/dev/stdout"))
}

/// Whether a path names a pipe, a device or standard output, which renaming a file over would replace.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|existing| !existing.is_file()) || is_standard_output(path)
}

pub fn write_atomically(path: &Path, content: &[u8]) -> Result<()> {
    write_with(path, |out| out.write_all(content))
}

/// Writes a file piece by piece. It takes the place of an earlier one only once it is whole.
pub fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let buffered = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let written = match draft_for(path)? {
        Some((draft, target)) => buffered(draft.as_file()).and_then(|()| Ok(draft.persist(target).map(drop)?)),
        None => OpenOptions::new().append(true).open(path).and_then(|stream| buffered(&stream)),
    };
    written.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => print::reader_left(),
        _ => cannot_write(path, error),
    })
}

/// Refuses now, and not after a long run, a file that cannot be written.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_for(path).map(drop)
}

/// A temporary file, and the file to rename it over. `None` for a stream.
fn draft_for(path: &Path) -> Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = path.metadata().ok();
    match &existing {
        Some(folder) if folder.is_dir() => fail!(Io, "cannot write {}: it is a folder", path.display()),
        Some(_) if is_stream(path) => return Ok(None),
        Some(file) if file.permissions().readonly() => fail!(Io, "cannot write {}: it is read-only", path.display()),
        _ => {}
    }
    let target = through_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        fail!(Io, "cannot write {}: there is no folder {}", path.display(), folder.display());
    }
    let mut builder = tempfile::Builder::new();
    // The usual permissions of a new file, less the umask, and not a temporary file's private ones.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder.prefix(".cagescan-").tempfile_in(folder);
    let draft = draft.map_err(|error| cannot_write(path, error.kind().into()))?;
    if let Some(file) = existing {
        // Some file systems have no modes to keep.
        _ = draft.as_file().set_permissions(file.permissions());
    }
    Ok(Some((draft, target)))
}

/// The file that a symbolic link names, whether or not it exists yet.
fn through_links(path: &Path) -> Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target = target.parent().unwrap_or(Path::new("")).join(next),
            Err(_) => return Ok(target),
        }
    }
    fail!(Io, "cannot write {}: its symbolic links form a loop", path.display())
}

pub fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::from(error).at(format_args!("cannot write {}", path.display()))
}
