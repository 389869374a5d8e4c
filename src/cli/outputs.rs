//! Output files: numbered when there are several, and never over an input.

use std::path::{Path, PathBuf};

use super::batch::{Job, Source};
use super::failure::fail;
use super::files::write_atomically;
use crate::{Annotations, Page, Picture, Result, annotate};

/// What tells one file from another, whatever names it goes by.
#[cfg(unix)]
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().filter(|file| file.is_file()).map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    path.canonicalize().ok()
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

pub fn refuse_inputs(output: &Path, sources: &[Source]) -> Result<()> {
    let path_of = |source| if matches!(source, &Source::Stdin) { Some(Path::new("/dev/stdin")) } else { source.path() };
    if output.exists() && sources.iter().filter_map(path_of).any(|input| is_same_file(output, input)) {
        fail!(Usage, "{} is an input and will not be overwritten; choose another output", output.display());
    }
    Ok(())
}

/// "solved.png" becomes "solved-2.png".
pub fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

pub fn save(path: &Path, content: &[u8], sources: &[Source]) -> Result<()> {
    refuse_inputs(path, sources)?;
    write_atomically(path, content)
}

/// Where overlays go.
pub struct Overlays<'a> {
    path: &'a Path,
    extension: &'a str,
    sources: &'a [Source],
}

impl<'a> Overlays<'a> {
    pub fn new(path: &'a Path, sources: &'a [Source]) -> Result<Overlays<'a>> {
        refuse_inputs(path, sources)?;
        let extension = path.extension().and_then(|extension| extension.to_str());
        match extension.filter(|extension| Picture::can_encode(extension)) {
            Some(extension) => Ok(Overlays { path, extension, sources }),
            None => fail!(Usage, "{} must end in .png, .jpg, .webp, .gif, .bmp or .tif", path.display()),
        }
    }

    /// Draws a job's page with each record's marks, unless there is nothing on it to mark.
    pub fn save(&self, job: &Job, page: &Page, marks: impl Iterator<Item = Annotations>) -> Result<()> {
        if page.records.iter().all(|record| record.puzzle.is_none()) {
            return Ok(());
        }
        let image = annotate(page.picture.as_ref(), page.records.iter().zip(marks))?;
        let path = if job.is_alone { self.path.to_owned() } else { numbered(self.path, job.number + 1) };
        save(&path, &image.encode(self.extension)?, self.sources)
    }
}
