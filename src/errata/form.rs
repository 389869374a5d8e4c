//! The corrections form, for a person to fill in.

use std::collections::BTreeMap;

use super::contents::Contents;
use super::corrections::{Applied, digest, on_one_line};
use super::finding::{Finding, Kind};
use super::findings::Findings;
use crate::puzzle::{Cell, Cells, Puzzle};
use crate::report::{Choice, ChoiceKind, ProblemKind, Record, RepairKind};

pub const SIGNATURE: &str = "# Corrections for cagescan validate --book";
/// What follows the signature.
pub const HEAD: &str = "\
#
# Under each heading, write what the page shows after \"=\". A line that is left blank changes nothing.
# The report shows each grid beside our reading. Once the two agree in full, change \"confirm no\" to \"confirm yes\".
# Then run the same command again, with --corrections and the name of this file.
#
#   set r1c1=17        the sum of the cage that holds this cell
#   given r5c5=7       a printed digit; 0 is none
#   wall r4c1-r5c1=1   a cage's wall between two cells; 0 is none
#   diagonals yes      it is a Killer X
#   puzzle FILE        the whole puzzle, typed: a file beside this one, or a link
#   number 17          this puzzle's number, whatever was read
#   ignore             it is neither one of the book's puzzles nor an answer
";

/// A section for each grid with a doubt or an inference that has none yet.
pub fn sections(book: &Contents, findings: &Findings, applied: &Applied) -> Vec<String> {
    let mut open: BTreeMap<usize, Vec<&Finding>> = BTreeMap::new();
    for finding in findings.of_kind(Kind::Doubt).iter().chain(findings.of_kind(Kind::Inference)) {
        if !applied.listed.contains(&finding.at) {
            open.entry(finding.at).or_default().push(finding);
        }
    }
    open.iter().map(|(&at, findings)| section(book, at, &applied.readings[at], findings)).collect()
}

fn section(book: &Contents, at: usize, first_reading: &str, findings: &[&Finding]) -> String {
    let record = &book.records[at];
    let origin = &record.origin;
    let mut lines = vec![format!("[{}, page {}, grid {}]", origin.source, origin.page, origin.index)];
    lines.push(format!("# {}", book.subject(at)));
    lines.extend(findings.iter().flat_map(|finding| &finding.details).map(|detail| format!("# {detail}")));
    // The record as it is printed may be read back in place of the page, so both are known.
    let mut readings = vec![first_reading.to_owned(), digest(record)];
    readings.dedup();
    lines.push(format!("reading {}", readings.join(" ")));
    match &record.puzzle {
        Some(puzzle) => {
            lines.extend(blanks(record, puzzle));
            lines.push("confirm no".to_owned());
        }
        None => lines.extend(["puzzle".to_owned(), "ignore no".to_owned()]),
    }
    lines.iter().fold("\n".to_owned(), |text, line| text + &on_one_line(line) + "\n")
}

/// A line to fill in for each clue in doubt.
fn blanks(record: &Record, puzzle: &Puzzle) -> Vec<String> {
    let choices: Vec<&Choice> = record.problems.iter().flat_map(|problem| &problem.choices).collect();
    let mut places: Vec<(ChoiceKind, Cells)> = choices.iter().map(|choice| (choice.kind, choice.cells)).collect();
    for repair in record.repairs.iter().filter(|repair| !repair.by_user) {
        let kind = match repair.kind() {
            RepairKind::Sum => ChoiceKind::Sum,
            RepairKind::Wall => ChoiceKind::Wall,
            _ => ChoiceKind::Digit,
        };
        places.push((kind, repair.cells.iter().copied().collect()));
    }
    let covered: Cells = places.iter().map(|&(_, cells)| cells).collect();
    for cell in (record.cells_at_fault() - covered).iter() {
        let has_digit = record.number.is_none() || record.unclear.contains(cell) || digit_at(record, cell).is_some();
        let kind = if has_digit || puzzle.cage_of(cell).is_none() { ChoiceKind::Digit } else { ChoiceKind::Sum };
        places.push((kind, Cells::of(cell)));
    }

    let mut lines: Vec<String> = Vec::new();
    let mut named = Vec::new();
    for (kind, cells) in places {
        let Some((name, read)) = blank(record, puzzle, kind, cells).filter(|(name, _)| !named.contains(name)) else {
            continue;
        };
        let choice = choices.iter().find(|choice| (choice.kind, choice.cells) == (kind, cells));
        let others = choice.iter().flat_map(|choice| &choice.values).filter(|&&value| Some(value) != read);
        let others: String = others.map(|value| format!(", or {value}")).collect();
        let read = read.map_or("nothing".to_owned(), |value| value.to_string());
        lines.push(format!("{:22} # read as {read}{others}", format!("{name}=")));
        named.push(name);
    }
    if record.has(ProblemKind::UnclearDiagonals) {
        lines.push(format!("{:22} # read as {}", "diagonals", if puzzle.diagonals() { "yes" } else { "no" }));
    }
    lines
}

/// The start of the line that sets a place, and the value that was read there.
fn blank(record: &Record, puzzle: &Puzzle, kind: ChoiceKind, cells: Cells) -> Option<(String, Option<u32>)> {
    let cell = cells.first()?;
    Some(match kind {
        ChoiceKind::Sum => {
            let cage = puzzle.cage_of(cell)?;
            (format!("set {}", cage.head()), cage.sum())
        }
        ChoiceKind::Wall => {
            let other = cells.iter().nth(1)?;
            (format!("wall {cell}-{other}"), Some(u32::from(puzzle.cage_of(cell) != puzzle.cage_of(other))))
        }
        _ => (format!("given {cell}"), digit_at(record, cell).map(u32::from)),
    })
}

fn digit_at(record: &Record, cell: Cell) -> Option<u8> {
    record.puzzle.as_ref()?.given(cell).or(record.entries.get(&cell).copied())
}
