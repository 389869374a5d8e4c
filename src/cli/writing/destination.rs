//! Where puzzles go: all into one file or stream, or each into its own.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::export::Piece;
use super::extension::{is_drawing, is_list};
use super::flags::WritingFlags;
use super::item::Item;
use super::names::{Names, folded};
use super::pattern;
use crate::cli::failure::fail;
use crate::cli::files::{cannot_write, check_writable, is_stream};
use crate::cli::outputs::{InputFiles, numbered};
use crate::cli::print;
use crate::{Booklet, Format, Result};

enum Target {
    Stdout,
    File(PathBuf),
    /// The output of each input.
    AfterInputs(Vec<PathBuf>),
    /// A folder, and a name with fields in it.
    Patterned(PathBuf, String),
}

impl Target {
    fn of(flags: &WritingFlags, format: Format, inputs: &[PathBuf], names: &mut Names) -> Result<Target> {
        let folder = flags.out_dir.clone().unwrap_or_default();
        if folder.is_file() {
            fail!(Usage, "{} is a file, not a folder", folder.display());
        }
        if flags.out_dir.is_some() && flags.output.is_some() && flags.file().is_none_or(Path::has_root) {
            fail!(Usage, "with --out-dir, -o names a file within that folder");
        }
        make_folder(&folder)?;
        let Some(file) = flags.file() else {
            return Ok(match flags.out_dir {
                Some(_) => Target::AfterInputs(names.after_inputs(inputs, &folder, format.extension())),
                None => Target::Stdout,
            });
        };
        Ok(match file.to_str().filter(|name| pattern::has_fields(name)) {
            // A caption must not be able to choose the kind of file.
            Some(name) if file.extension().and_then(|ending| ending.to_str()).is_none_or(pattern::has_fields) => {
                Target::Patterned(folder, format!("{name}.{}", format.extension()))
            }
            Some(name) => Target::Patterned(folder, name.to_owned()),
            None => Target::File(folder.join(file)),
        })
    }

    /// Refuses now what would fail after a long run.
    fn check(&self, format: Format, input_files: &InputFiles) -> Result<()> {
        match self {
            Target::File(path) if path.is_dir() => fail!(Usage, "{} is a folder; use --out-dir", path.display()),
            Target::File(path) => input_files.refuse(path).and_then(|()| check_writable(path)),
            Target::Stdout if matches!(format, Format::Png | Format::Pdf) && std::io::stdout().is_terminal() => {
                fail!(Usage, "a {} cannot be shown in the terminal; name a file with -o", format.name().to_uppercase())
            }
            _ => Ok(()),
        }
    }

    fn path_for(&self, item: &Item) -> PathBuf {
        match self {
            Target::Stdout => PathBuf::new(),
            Target::File(path) => path.clone(),
            Target::AfterInputs(paths) => paths[item.input].clone(),
            Target::Patterned(folder, name) => folder.join(pattern::path(name, item)),
        }
    }
}

/// The puzzles that want one name. They share its file, or else are numbered.
#[derive(Default)]
struct Group {
    path: PathBuf,
    shares_file: bool,
    puzzles: usize,
    /// What is not written yet. A first puzzle waits here to learn whether it needs a number.
    waiting: Vec<u8>,
    booklet: Option<Booklet>,
}

/// What has been written.
#[derive(Default)]
pub struct Receipt {
    pub puzzles: usize,
    pub files: Vec<PathBuf>,
    /// How the booklets fall short of what printers ask.
    pub shortfall: Option<String>,
    pub has_failed: bool,
}

pub struct Destination {
    target: Target,
    format: Format,
    input_files: InputFiles,
    names: Names,
    empty_booklet: Booklet,
    /// By their folded paths.
    groups: BTreeMap<String, Group>,
    /// Whether an input's puzzles come together, so that its files can be finished when the next input starts.
    comes_by_input: bool,
    receipt: Receipt,
}

impl Destination {
    pub fn new(
        flags: &WritingFlags,
        format: Format,
        inputs: &[PathBuf],
        input_files: InputFiles,
    ) -> Result<Destination> {
        let (empty_booklet, mut names) = (flags.printing.empty_booklet()?, Names::default());
        let target = Target::of(flags, format, inputs, &mut names)?;
        target.check(format, &input_files)?;
        Ok(Destination {
            comes_by_input: matches!(target, Target::AfterInputs(_)) && flags.sort.is_none(),
            target,
            format,
            input_files,
            names,
            empty_booklet,
            groups: BTreeMap::new(),
            receipt: Receipt::default(),
        })
    }

    pub fn add(&mut self, item: &Item, piece: Piece) -> Result<()> {
        let path = self.target.path_for(item);
        let key = folded(&path);
        if self.comes_by_input && !self.groups.contains_key(&key) {
            self.close_groups()?;
        }
        let earlier = self.groups.remove(&key);
        let mut group =
            earlier.unwrap_or_else(|| Group { shares_file: self.is_shared(&path), path, ..Group::default() });
        match piece {
            Piece::Printed(printed) => printed.add_to(&mut group.booklet, &self.empty_booklet)?,
            Piece::Bytes(content) if group.shares_file => self.append(&mut group, &content)?,
            Piece::Bytes(content) => {
                self.write_waiting(&mut group, true)?;
                group.waiting = content;
            }
        }
        group.puzzles += 1;
        self.groups.insert(key, group);
        Ok(())
    }

    /// Writes what remains.
    pub fn finish(mut self) -> Result<Receipt> {
        self.close_groups()?;
        Ok(self.receipt)
    }

    fn is_shared(&self, path: &Path) -> bool {
        self.format == Format::Pdf || matches!(self.target, Target::Stdout) || is_list(path) || is_stream(path)
    }

    fn append(&self, group: &mut Group, content: &[u8]) -> Result<()> {
        if is_drawing(self.format) && group.puzzles > 0 {
            fail!(Usage, "there are several puzzles, and a drawing holds one; name a file with -o, or choose one");
        }
        if self.format == Format::Text && group.puzzles > 0 {
            group.waiting.push(b'\n');
        }
        group.waiting.extend(content);
        if matches!(self.target, Target::Stdout) && !is_drawing(self.format) {
            print::result(std::mem::take(&mut group.waiting))?;
        }
        Ok(())
    }

    fn close_groups(&mut self) -> Result<()> {
        for mut group in std::mem::take(&mut self.groups).into_values() {
            if let Some(booklet) = &group.booklet {
                group.waiting = booklet.to_pdf();
                self.receipt.shortfall = self.receipt.shortfall.take().or_else(|| booklet.shortfall());
            }
            let is_numbered = group.puzzles > 1 && !group.shares_file;
            self.write_waiting(&mut group, is_numbered)?;
        }
        Ok(())
    }

    /// One file's failure costs no other.
    fn write_waiting(&mut self, group: &mut Group, is_numbered: bool) -> Result<()> {
        if group.puzzles == 0 {
            return Ok(());
        }
        let content = std::mem::take(&mut group.waiting);
        let written = match self.target {
            Target::Stdout => print::result(content),
            _ if is_numbered => self.save(&numbered(&group.path, group.puzzles), false, &content),
            Target::Patterned(..) => self.save(&group.path, false, &content),
            _ => self.save(&group.path, true, &content),
        };
        match written {
            Ok(()) => self.receipt.puzzles += if group.shares_file { group.puzzles } else { 1 },
            Err(error) if error == print::reader_left() => return Err(error),
            Err(error) => {
                print::message(error);
                self.receipt.has_failed = true;
            }
        }
        Ok(())
    }

    fn save(&mut self, wanted: &Path, is_settled: bool, content: &[u8]) -> Result<()> {
        let path = if is_settled { wanted.to_owned() } else { self.names.claim(wanted) };
        make_folder(path.parent().unwrap_or(Path::new("")))?;
        self.input_files.save(&path, content)?;
        self.receipt.files.push(path);
        Ok(())
    }
}

fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))
}
