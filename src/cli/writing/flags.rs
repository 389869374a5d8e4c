//! The flags that say what to write, and where.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use super::order::SortKey;
use super::pattern::Field;
use crate::{Booklet, Format, Paper, Result};

#[derive(Args, Clone)]
pub struct WritingFlags {
    /// The format to write [default: the one that the output's extension names, or json]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Format::all().map(Format::name)).try_map(|name| name.parse::<Format>()))]
    pub to: Option<Format>,
    /// Write to this file, whose name may hold the fields of --title; several puzzles are numbered, unless it ends in
    /// .jsonl, .sdm or .pdf
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write into this folder, naming each output after its input, or as -o says
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// Include the solution; in a PDF, as an answers section [default: only hidden in a link to play]
    #[arg(long, visible_alias = "answers")]
    pub solution: bool,
    /// Leave the hidden solution out of a link, which then cannot tell a wrong grid from a right one
    #[arg(long, conflicts_with = "solution")]
    pub no_solution: bool,
    /// Set the title, which may hold {caption}, {number}, {grade}, {difficulty}, {name}, {page} and {index}
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Put the puzzles in this order
    #[arg(long, value_name = "KEY", value_enum, ignore_case = true)]
    pub sort: Option<SortKey>,
    /// Number the puzzles from this, in the order in which they are written
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).map(|number| number as usize))]
    pub first_number: Option<usize>,
    /// Print no messages but faults and doubts
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub printing: PrintingFlags,
}

impl WritingFlags {
    /// The output, unless it is standard output.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Whether the title or the output's name holds the field.
    fn uses(&self, field: Field) -> bool {
        let patterns = [self.title.as_deref(), self.file().and_then(Path::to_str)];
        patterns.into_iter().flatten().any(|pattern| field.is_in(pattern))
    }

    pub fn needs_grades(&self) -> bool {
        self.sort == Some(SortKey::Grade) || self.uses(Field::Grade) || self.uses(Field::Difficulty)
    }

    pub fn needs_headings(&self, format: Format) -> bool {
        // JSON keeps the printed number, whatever its title.
        let keeps_them = format == Format::Json || format.holds_title() && self.title.is_none();
        let sorts_by_them = matches!(self.sort, Some(SortKey::Number | SortKey::Title));
        keeps_them || sorts_by_them || self.uses(Field::Caption) || self.uses(Field::Number)
    }

    /// Whether each puzzle must have a number, which takes a look at them all.
    pub fn needs_numbers(&self) -> bool {
        self.first_number.is_some() || self.uses(Field::Number)
    }
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct PrintingFlags {
    /// The puzzles on each page of a PDF: 1, 2, 4 or 6 [default: 1]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// The paper of a PDF [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Paper::NAMES).try_map(|name| name.parse::<Paper>()))]
    paper: Option<Paper>,
    /// Widen a PDF's inner margins for binding, by 0 to 25 millimetres [default: 6 on a5 and 6x9, and otherwise 0]
    #[arg(long, value_name = "MM")]
    gutter: Option<f32>,
    /// Start a PDF with a page that bears this title
    #[arg(long, value_name = "TEXT")]
    title_page: Option<String>,
}

impl PrintingFlags {
    pub fn empty_booklet(&self) -> Result<Booklet> {
        let mut booklet = Booklet::new(self.paper.unwrap_or_default(), self.per_page.unwrap_or(1))?;
        if let Some(millimetres) = self.gutter {
            booklet = booklet.with_gutter(millimetres)?;
        }
        if let Some(title) = &self.title_page {
            booklet = booklet.with_title_page(title);
        }
        Ok(booklet)
    }
}
