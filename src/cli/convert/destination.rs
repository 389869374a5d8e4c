//! Where converted puzzles go: all into one file or stream, or each into its own.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::arguments::Convert;
use super::export::Piece;
use super::extension::{self, is_drawing};
use super::names::{Inputs, Names};
use crate::cli::failure::fail;
use crate::cli::files::{cannot_write, check_writable, is_stream};
use crate::cli::outputs::{InputFiles, numbered};
use crate::cli::print;
use crate::{Booklet, Format, Result};

enum Target<'a> {
    Stdout,
    File(&'a Path),
    Folder(Names),
}

/// The puzzles that share an output's name: all of them, or in a folder those of one input.
#[derive(Default)]
struct NameSharers {
    input: usize,
    /// Where each was found.
    places: Vec<String>,
    /// What is not written yet. A first puzzle waits here to learn whether it needs a number.
    waiting: Vec<u8>,
    booklet: Option<Booklet>,
}

pub struct Destination<'a> {
    target: Target<'a>,
    format: Format,
    input_files: InputFiles,
    empty_booklet: Booklet,
    group: NameSharers,
    /// Whether the outputs could be mixed up, and the user wants to hear which is which.
    tells_places: bool,
    is_quiet: bool,
    has_failed: bool,
}

impl<'a> Destination<'a> {
    pub fn new(arguments: &'a Convert, format: Format, inputs: &Inputs) -> Result<Destination<'a>> {
        let input_files = InputFiles::of(&inputs.sources);
        let target = match (&arguments.out_dir, arguments.output.as_deref().filter(|path| *path != Path::new("-"))) {
            (Some(folder), _) if folder.is_file() => fail!(Usage, "{} is a file, not a folder", folder.display()),
            (Some(folder), _) => {
                std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
                Target::Folder(Names::new(inputs, folder, format.extension()))
            }
            (None, Some(path)) if path.is_dir() => fail!(Usage, "{} is a folder; use --out-dir", path.display()),
            (None, Some(path)) => {
                input_files.refuse(path)?;
                check_writable(path)?;
                Target::File(path)
            }
            (None, None) if matches!(format, Format::Png | Format::Pdf) && std::io::stdout().is_terminal() => {
                fail!(Usage, "a {} cannot be shown in the terminal; name a file with -o", format.name().to_uppercase())
            }
            (None, None) => Target::Stdout,
        };
        Ok(Destination {
            target,
            format,
            input_files,
            empty_booklet: Booklet::new(arguments.paper.unwrap_or_default(), arguments.per_page.unwrap_or(1))?,
            group: NameSharers::default(),
            tells_places: inputs.sources.len() > 1,
            is_quiet: arguments.quiet,
            has_failed: false,
        })
    }

    pub fn add(&mut self, input: usize, place: String, piece: Piece) -> Result<()> {
        if matches!(self.target, Target::Folder(_)) && input != self.group.input {
            self.close_group()?;
            self.group.input = input;
        }
        match piece {
            Piece::Printed(position, answer) => {
                let booklet = self.group.booklet.get_or_insert_with(|| self.empty_booklet.clone());
                if let Err(error) = booklet.add(*position, answer) {
                    return self.survive(Err(error.at(place)));
                }
            }
            Piece::Bytes(content) if self.is_shared() => self.append(&content)?,
            Piece::Bytes(content) => {
                self.write_waiting(true)?;
                self.group.waiting = content;
            }
        }
        self.group.places.push(place);
        Ok(())
    }

    /// Writes what remains, and says whether everything was written.
    pub fn finish(mut self) -> Result<bool> {
        self.close_group()?;
        Ok(!self.has_failed)
    }

    /// Whether a group's puzzles go into one output.
    fn is_shared(&self) -> bool {
        match self.target {
            _ if self.format == Format::Pdf => true,
            Target::Stdout => true,
            Target::File(path) => extension::of(path) == "jsonl" || is_stream(path),
            Target::Folder(_) => false,
        }
    }

    fn append(&mut self, content: &[u8]) -> Result<()> {
        let is_first = self.group.places.is_empty();
        if is_drawing(self.format) && !is_first {
            fail!(Usage, "there are several puzzles; name a file with -o, or choose one with --page and --index");
        }
        if self.format == Format::Text && !is_first {
            self.group.waiting.push(b'\n');
        }
        self.group.waiting.extend(content);
        if matches!(self.target, Target::Stdout) && !is_drawing(self.format) {
            print::result(std::mem::take(&mut self.group.waiting))?;
        }
        Ok(())
    }

    fn close_group(&mut self) -> Result<()> {
        if let Some(booklet) = self.group.booklet.take().filter(|_| !self.group.places.is_empty()) {
            self.group.waiting = booklet.to_pdf();
        }
        let has_several = self.group.places.len() > 1;
        self.write_waiting(has_several && !self.is_shared())?;
        if has_several && self.is_shared() && self.tells_places && !matches!(self.target, Target::Folder(_)) {
            for (place, number) in self.group.places.iter().zip(1..) {
                self.tell(format_args!("{place} -> puzzle {number}"));
            }
        }
        self.group = NameSharers::default();
        Ok(())
    }

    fn write_waiting(&mut self, is_numbered: bool) -> Result<()> {
        let content = std::mem::take(&mut self.group.waiting);
        if content.is_empty() {
            return Ok(());
        }
        let number = is_numbered.then_some(self.group.places.len());
        let path = match &mut self.target {
            Target::Stdout => return print::result(content),
            Target::File(path) => number.map_or(path.to_path_buf(), |number| numbered(path, number)),
            Target::Folder(names) => names.of(self.group.input, number),
        };
        let saved = self.save(path, &content, is_numbered);
        self.survive(saved)
    }

    fn save(&self, path: PathBuf, content: &[u8], is_numbered: bool) -> Result<()> {
        let is_in_folder = matches!(self.target, Target::Folder(_));
        if let Some(folder) = path.parent().filter(|_| is_in_folder) {
            std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
        }
        self.input_files.save(&path, content)?;
        match &self.group.places[..] {
            _ if !is_in_folder && !is_numbered => {}
            [first, .., last] if !is_numbered => self.tell(format_args!("{first} to {last} -> {}", path.display())),
            [.., place] => self.tell(format_args!("{place} -> {}", path.display())),
            [] => {}
        }
        Ok(())
    }

    /// One output's failure costs no other.
    fn survive(&mut self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if error != print::reader_left() => {
                print::message(error);
                self.has_failed = true;
                Ok(())
            }
            other => other,
        }
    }

    fn tell(&self, text: std::fmt::Arguments) {
        if !self.is_quiet {
            print::message(text);
        }
    }
}
