//! Output files: numbered when there are several, and never over an input.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::batch::Job;
use super::failure::fail;
use super::files::{Identity, check_writable, write_atomically};
use super::print;
use super::source::Source;
use crate::{Annotations, Page, Picture, Result, annotate};

/// The files that a command reads.
pub struct InputFiles(HashSet<Identity>);

impl InputFiles {
    pub fn of(sources: &[Source]) -> InputFiles {
        let identity = |source: &Source| match source {
            Source::Stdin => Identity::of(Path::new("/dev/stdin")),
            _ => Identity::of(source.path()?),
        };
        InputFiles(sources.iter().filter_map(identity).collect())
    }

    pub fn refuse(&self, output: &Path) -> Result<()> {
        if Identity::of(output).is_some_and(|output| self.0.contains(&output)) {
            fail!(Usage, "{} is an input and will not be overwritten; choose another output", output.display());
        }
        Ok(())
    }

    /// Writes a file, unless it is one of these.
    pub fn save(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.refuse(path)?;
        write_atomically(path, content)
    }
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

/// Where overlays go.
pub struct Overlays<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    extension: &'a str,
    inputs: InputFiles,
}

impl<'a> Overlays<'a> {
    pub fn new(path: &'a Path, sources: &[Source]) -> Result<Overlays<'a>> {
        let inputs = InputFiles::of(sources);
        if path == Path::new("-") {
            if std::io::stdout().is_terminal() {
                fail!(Usage, "a picture cannot be shown in the terminal; name a file with -o, or pipe it");
            }
            return Ok(Overlays { path: None, extension: "png", inputs });
        }
        inputs.refuse(path)?;
        check_writable(path)?;
        let extension = path.extension().and_then(|extension| extension.to_str());
        match extension.filter(|extension| Picture::can_encode(extension)) {
            Some(extension) => Ok(Overlays { path: Some(path), extension, inputs }),
            None => fail!(Usage, "{} must end in .png, .jpg, .webp, .gif, .bmp or .tif", path.display()),
        }
    }

    pub fn take_standard_output(&self) -> bool {
        self.path.is_none()
    }

    /// Draws a job's page with each record's marks, unless there is nothing on it to mark.
    pub fn save(&self, job: &Job, page: &Page, marks: impl Iterator<Item = Annotations>) -> Result<()> {
        if self.take_standard_output() && !job.is_alone {
            fail!(Usage, "standard output takes one picture; name a file with -o, or choose with --page or --index");
        }
        if page.records.iter().all(|record| record.puzzle.is_none()) {
            return Ok(());
        }
        let image = annotate(page.picture.as_ref(), page.records.iter().zip(marks))?.encode(self.extension)?;
        match self.path {
            None => print::result_or_go_on(image, true),
            Some(path) if job.is_alone => self.inputs.save(path, &image),
            Some(path) => self.inputs.save(&numbered(path, job.number + 1), &image),
        }
    }
}
