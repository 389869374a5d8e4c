//! One record in the chosen format, with the title, digits and solution that were asked for.

use std::path::Path;

use super::arguments::Convert;
use super::extension::is_drawing;
use crate::cli::failure::fail;
use crate::cli::print::count;
use crate::{Booklet, Cells, Format, Options, Position, Puzzle, Record, Result, Solution, Status, Verdict};

pub enum Piece {
    /// A whole file, or a puzzle's lines in one.
    Bytes(Vec<u8>),
    /// A puzzle for a booklet, and its answer.
    Printed(Box<Position>, Option<Solution>),
}

pub struct Exported {
    pub piece: Piece,
    /// What was left out.
    pub remarks: Vec<String>,
}

pub struct Exporter<'a> {
    pub arguments: &'a Convert,
    pub format: Format,
    pub options: Options,
}

impl Exporter<'_> {
    pub fn export(&self, record: &Record) -> Result<Exported> {
        let Some(mut position) = record.position() else { fail!(Usage, "there is no puzzle") };
        if !self.arguments.progress {
            position = position.puzzle.into();
        }
        if let Some(title) = &self.arguments.title {
            position.puzzle = position.puzzle.with_title(Some(filled_in(title, record)));
        }
        let mut solution = record.solution;
        if self.arguments.drop_givens {
            let (bare, only) = self.without_givens(position.puzzle)?;
            position.puzzle = bare;
            solution = (record.status != Status::Uncertain).then_some(only);
        }
        if self.arguments.solution && solution.is_none() {
            fail!(Usage, "there is no single solution to include: its status is {}", record.status);
        }
        let solution = solution.filter(|_| self.arguments.solution);

        let remarks = self.left_out(record, &position.puzzle);
        let piece = match self.format {
            Format::Pdf => Piece::Printed(Box::new(position), solution),
            Format::Text => Piece::Bytes(self.format.write_doubtful(&position, solution.as_ref(), &doubts(record))?),
            _ => Piece::Bytes(self.format.write_position(&position, solution.as_ref())?),
        };
        Ok(Exported { piece, remarks })
    }

    fn without_givens(&self, mut puzzle: Puzzle) -> Result<(Puzzle, Solution)> {
        for (cell, _) in puzzle.givens().collect::<Vec<_>>() {
            puzzle = puzzle.without_given(cell);
        }
        // The corrections are in the puzzle already, and would put their givens back.
        let mut limits = Options::default();
        limits.time_limit = self.options.time_limit;
        match crate::solve(&puzzle, &limits) {
            Verdict::Unique(solution) => Ok((puzzle, solution)),
            Verdict::Multiple(..) => fail!(Usage, "its givens cannot be dropped: it would have several solutions"),
            Verdict::None => fail!(Usage, "its givens cannot be dropped: it has no solution, with them or without"),
            _ => fail!(Usage, "its givens cannot be dropped: the search ran out of time; raise --time-limit"),
        }
    }

    fn left_out(&self, record: &Record, puzzle: &Puzzle) -> Vec<String> {
        let mut remarks = Vec::new();
        match puzzle.title() {
            Some(_) if !self.format.holds_title() => {
                remarks.push(format!("the title is left out, since the {} format has no place for one", self.format));
            }
            Some(title) if is_drawing(self.format) && !Booklet::can_print(title) => {
                remarks.push("the title is not printed: the typeface has Latin, Greek and Cyrillic only".to_owned());
            }
            _ => {}
        }
        let played = record.entries.len() + record.marks.len();
        if played > 0 && !self.arguments.progress {
            let cells = count(played, "cell");
            remarks.push(format!("what the player wrote in {cells} is left out; add --progress to keep it"));
        }
        if !record.unclear.is_empty() && self.arguments.progress {
            remarks.push(format!("the digits in {} are unclear, and are left out", record.unclear.named()));
        }
        remarks
    }
}

/// A title with `{name}`, `{page}` and `{index}` replaced by where the puzzle was found.
fn filled_in(title: &str, record: &Record) -> String {
    let origin = &record.origin;
    let name = Path::new(&origin.source).file_stem().unwrap_or_default().to_string_lossy();
    title
        .replace("{page}", &origin.page.to_string())
        .replace("{index}", &origin.index.to_string())
        .replace("{name}", &name)
}

/// The places to check in a reading: those in doubt, and those that were inferred.
fn doubts(record: &Record) -> Vec<(Cells, &str)> {
    let problems = record.problems.iter().filter(|_| record.status == Status::Uncertain);
    let problems = problems.map(|problem| (&problem.cells, &problem.message));
    let inferred = record.repairs.iter().filter(|repair| !repair.by_user).map(|repair| (&repair.cells, &repair.reason));
    problems.chain(inferred).map(|(cells, note)| (cells.iter().copied().collect(), &note[..])).collect()
}
