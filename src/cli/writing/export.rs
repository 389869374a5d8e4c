//! One puzzle in the chosen format, with the title and the solution that were asked for.

use super::extension::is_drawing;
use super::flags::WritingFlags;
use super::item::Item;
use super::order::SortKey;
use super::pattern;
use crate::base::prose::capitalised;
use crate::cli::failure::fail;
use crate::{Booklet, Cells, Format, Position, Puzzle, Record, Result, Solution, Status};

pub enum Piece {
    /// A whole file, or a puzzle's lines in one.
    Bytes(Vec<u8>),
    Printed(Box<Printed>),
}

/// A puzzle for a booklet.
pub struct Printed {
    position: Position,
    answer: Option<Solution>,
    section: Option<String>,
    /// The number that the user's count gives it.
    number: Option<usize>,
}

impl Printed {
    /// Adds it to a booklet, which it starts if there is none.
    pub fn add_to(self, booklet: &mut Option<Booklet>, empty: &Booklet) -> Result<()> {
        let booklet = booklet.get_or_insert_with(|| match self.number {
            Some(number) => empty.clone().with_first_number(number),
            None => empty.clone(),
        });
        if let Some(section) = &self.section {
            booklet.start_section(section);
        }
        booklet.add(self.position, self.answer)
    }
}

pub struct Exported {
    pub piece: Piece,
    /// What was left out.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Exporter<'a> {
    pub flags: &'a WritingFlags,
    pub format: Format,
}

impl Exporter<'_> {
    /// Whether the solution is written where there is one.
    pub fn wants_solution(&self) -> bool {
        self.flags.solution || self.format.needs_solution() && !self.flags.no_solution
    }

    /// Refuses a puzzle that cannot be written as asked.
    pub fn check(&self, record: &Record) -> Result<()> {
        let Some(position) = record.position() else { fail!(Usage, "there is no puzzle") };
        self.format.check_holds(&position, None)?;
        if self.format == Format::Pdf {
            self.flags.printing.empty_booklet()?.add(position, None)?;
        }
        match record.status {
            _ if !self.flags.solution || record.solution.is_some() => Ok(()),
            Status::Uncertain => fail!(Unsure, "the reading is uncertain, so it has no solution to include"),
            status => fail!(Usage, "there is no single solution to include: its status is {status}"),
        }
    }

    pub fn export(&self, item: &Item) -> Result<Exported> {
        let record = &item.record;
        self.check(record)?;
        let mut position = record.position().unwrap_or_default();
        let title = match &self.flags.title {
            Some(pattern) => Some(pattern::title(pattern, item)),
            // A caption that the format has no place for is no loss to speak of.
            None if !self.format.holds_title() => {
                item.title().filter(|&title| record.caption.as_deref() != Some(title)).map(str::to_owned)
            }
            None => item.title().map(str::to_owned),
        };
        position.puzzle = position.puzzle.with_title(title).with_number(item.number);
        let solution = record.solution.filter(|_| self.wants_solution());

        let remarks = self.left_out(item, &position.puzzle);
        let piece = match self.format {
            Format::Pdf => Piece::Printed(Box::new(self.printed(item, position, solution))),
            _ => Piece::Bytes(self.format.write_annotated(&position, solution.as_ref(), &inferences(record))?),
        };
        Ok(Exported { piece, remarks })
    }

    fn printed(&self, item: &Item, position: Position, answer: Option<Solution>) -> Printed {
        let difficulty = capitalised(item.record.difficulty.as_deref().unwrap_or("ungraded"));
        let section = (self.flags.sort == Some(SortKey::Grade)).then_some(difficulty);
        Printed { position, answer, section, number: self.flags.first_number.and(item.number) }
    }

    fn left_out(&self, item: &Item, puzzle: &Puzzle) -> Vec<String> {
        let format = self.format;
        let no_place = |what| format!("the {what} is left out, since the {format} format has no place for one");
        let mut remarks = Vec::new();
        match puzzle.title() {
            Some(_) if !format.holds_title() => remarks.push(no_place("title")),
            Some(title) if is_drawing(format) && !Booklet::can_print(title) => {
                remarks.push("the title is not printed: the typeface has Latin, Greek and Cyrillic only".to_owned());
            }
            _ => {}
        }
        if !format.holds_rules() {
            remarks.extend(puzzle.author().map(|_| no_place("author")));
            remarks.extend(puzzle.rules().map(|_| no_place("rules text")));
        }
        for field in pattern::unknown_fields(self.flags.title.as_deref().unwrap_or_default(), item) {
            remarks.push(format!("{} is not known, and is left out of the title", field.mark()));
        }
        let lacks_solution = self.wants_solution() && item.record.solution.is_none();
        if let Some(loss) = format.lost_without_solution().filter(|_| lacks_solution) {
            remarks.push(format!("its status is {}, so the link holds no solution. {loss}", item.record.status));
        }
        remarks
    }
}

/// The clues that were inferred, which are worth a look.
fn inferences(record: &Record) -> Vec<(Cells, &str)> {
    let inferred = record.repairs.iter().filter(|repair| !repair.by_user);
    inferred.map(|repair| (repair.cells.iter().copied().collect(), &repair.reason[..])).collect()
}
