//! The corrections file on disk. What a person has filled in is never lost.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::failure::fail;
use crate::cli::files::write_atomically;
use crate::cli::outputs::numbered;
use crate::cli::print::{self, count};
use crate::cli::source::Source;
use crate::cli::validate::run::Run;
use crate::errata::{Book, Corrections, FORM_HEAD, FORM_SIGNATURE};
use crate::{Position, Result};

const MAX_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> Result<Corrections> {
    let text = text_of(path).map_err(|error| error.at(path.display()))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    Corrections::parse(&path.display().to_string(), &text, |puzzle| typed(puzzle, folder))
}

fn text_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if std::fs::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        fail!(TooLarge, "the corrections are past the limit of {} MiB", MAX_BYTES >> 20);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A puzzle string or link, or the name of a puzzle file beside the corrections.
fn typed(text: &str, folder: &Path) -> Result<Position> {
    let source = match Source::of_argument(text.as_ref()) {
        Source::Literal(text) => Source::Literal(text),
        _ => Source::File(folder.join(text)),
    };
    match source.open().map_err(|error| error.at(source.name()))? {
        document if document.is_text() && document.len() == 1 => document.position(1).cloned(),
        _ => fail!(Usage, "{} must hold one typed puzzle", source.name()),
    }
}

/// Writes a section for each doubt and inference that has none yet. A failure costs only the form.
pub fn offer(run: &Run, book: &Book) {
    let sections = book.open_sections();
    if sections.is_empty() {
        return;
    }
    match save(run, &sections.concat()) {
        Ok(path) => {
            let (grids, path) = (count(sections.len(), "place"), path.display());
            run.remark(format_args!("to settle {grids}, fill in {path} and run again with --corrections {path}"));
        }
        Err(error) => print::message(error),
    }
}

fn save(run: &Run, sections: &str) -> Result<PathBuf> {
    if let Some(path) = run.arguments.corrections.as_ref().filter(|path| path.is_file()) {
        write_atomically(path, format!("{}\n{sections}", text_of(path)?.trim_end()).as_bytes())?;
        return Ok(path.clone());
    }
    let first_choice = match &run.arguments.report {
        Some(report) => report.with_extension("corrections.txt"),
        None => PathBuf::from(format!("{}.corrections.txt", run.name())),
    };
    let (mut path, mut copy) = (first_choice.clone(), 1);
    while path.exists() && !is_blank_form(&path) {
        copy += 1;
        path = numbered(&first_choice, copy);
    }
    write_atomically(&path, format!("{FORM_SIGNATURE}\n{FORM_HEAD}{sections}").as_bytes())?;
    Ok(path)
}

fn is_blank_form(path: &Path) -> bool {
    let is_ours = path.is_file() && text_of(path).is_ok_and(|text| text.starts_with(FORM_SIGNATURE));
    is_ours && read(path).is_ok_and(|corrections| corrections.is_blank())
}
