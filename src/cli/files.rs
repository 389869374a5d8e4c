//! Writing files so that nothing is ever lost.

use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// A temporary file beside `path`, to be renamed over it once it is whole.
pub(crate) fn draft_for(path: &Path) -> Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // The usual permissions of a new file, less the umask, and not a temporary file's private ones.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(".cagescan-").tempfile_in(folder).map_err(|error| cannot_write(path, error.kind().into()))
}

pub(crate) fn publish(draft: NamedTempFile, path: &Path) -> Result<()> {
    draft.persist(path).map(drop).map_err(|failure| cannot_write(path, failure.error))
}

pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> Result<()> {
    // Renaming over a device or a pipe would replace it.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, content).map_err(|error| cannot_write(path, error));
    }
    let mut draft = draft_for(path)?;
    draft.write_all(content).map_err(|error| cannot_write(path, error))?;
    publish(draft, path)
}

pub(crate) fn cannot_write(path: &Path, error: std::io::Error) -> Error {
    Error::from(error).at(format_args!("cannot write {}", path.display()))
}
