//! Puzzles on their way to their destination, and the account of what became of them.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::destination::{Destination, Receipt};
use super::export::{Exported, Exporter};
use super::item::Item;
use super::order;
use crate::base::prose::{count, list};
use crate::cli::batch::in_order;
use crate::cli::failure::fail;
use crate::cli::outputs::InputFiles;
use crate::cli::{Exit, print};
use crate::{Error, ErrorKind, Result, Status};

/// A remark, said once for all the puzzles that it concerns.
struct Remark {
    /// Its place among the remarks.
    rank: usize,
    first_place: String,
    others: usize,
}

pub struct Outlet<'a> {
    exporter: Exporter<'a>,
    destination: Destination,
    remarks: HashMap<String, Remark>,
    refused: usize,
    exit: Exit,
}

impl<'a> Outlet<'a> {
    /// `inputs` are the names that outputs take after, by their items' `input`.
    pub fn new(exporter: Exporter<'a>, inputs: &[PathBuf], input_files: InputFiles) -> Result<Outlet<'a>> {
        if exporter.flags.solution && !exporter.format.holds_solution() {
            fail!(
                Unsupported,
                "the {} format cannot hold a solution; use json, text or sudokupad, which can",
                exporter.format
            );
        }
        let destination = Destination::new(exporter.flags, exporter.format, inputs, input_files)?;
        Ok(Outlet { exporter, destination, remarks: HashMap::new(), refused: 0, exit: Exit::Success })
    }

    /// Sorts and numbers a whole collection, and writes it.
    pub fn deliver_all(&mut self, mut items: Vec<Item>, threads: usize) -> Result<()> {
        let (exporter, flags) = (self.exporter, self.exporter.flags);
        // Before the numbering, in which a refused puzzle would leave a gap.
        items.retain(|item| exporter.check(&item.record).map_err(|error| self.refuse(item, error)).is_ok());
        if let Some(key) = flags.sort {
            let lacking = key.sort(&mut items);
            if lacking > 0 && !flags.quiet {
                let puzzles = count(lacking, "puzzle");
                print::message(format_args!("put last, for want of a {}: {puzzles}", key.name()));
            }
        }
        if flags.needs_numbers() {
            order::number(&mut items, flags.first_number);
        }
        let export = |item| (item, exporter.export(item));
        in_order(items.iter(), threads, export, |(item, exported)| self.deliver(item, exported))
    }

    pub fn deliver(&mut self, item: &Item, exported: Result<Exported>) -> Result<()> {
        let Exported { piece, remarks } = match exported {
            Ok(exported) => exported,
            Err(error) => {
                self.refuse(item, error);
                return Ok(());
            }
        };
        if item.record.status == Status::Uncertain {
            self.exit.note(Status::Uncertain);
            let (place, cause) = (&item.place, item.record.cause());
            print::message(format_args!("{place}: it is written with its doubts, and stays uncertain. {cause}"));
        }
        for remark in item.record.repairs.iter().map(|repair| &repair.reason).chain(&remarks) {
            self.remark(&item.place, remark);
        }
        self.destination.add(item, piece)
    }

    /// Says why a puzzle is not written.
    pub fn refuse(&mut self, item: &Item, error: Error) {
        self.refused += 1;
        if error.kind() == ErrorKind::Unsure {
            self.exit.note(Status::Uncertain);
            print::message(format_args!(
                "{}: not written, since the reading is uncertain. {} Correct it, or check it and pass --confirm; \
                 json and text can hold it with its doubts.",
                item.place,
                item.record.cause()
            ));
        } else {
            self.exit = Exit::Failure;
            print::message(error.at(&item.place));
        }
    }

    pub fn remark(&mut self, place: &str, text: impl Display) {
        let rank = self.remarks.len();
        let entry = self.remarks.entry(text.to_string()).and_modify(|remark| remark.others += 1);
        entry.or_insert_with(|| Remark { rank, first_place: place.to_owned(), others: 0 });
    }

    /// Writes what remains, and sums up. `left_out` counts what never came here, as in "2 duplicates".
    pub fn finish(self, mut left_out: Vec<String>) -> Result<Exit> {
        let receipt = self.destination.finish()?;
        if let Some(shortfall) = &receipt.shortfall {
            print::message(shortfall);
        }
        if !self.exporter.flags.quiet {
            print_remarks(self.remarks);
            // One puzzle that went where it was sent, or was refused, needs no summary.
            let is_plain = receipt.files.iter().all(|file| Some(&**file) == self.exporter.flags.file());
            if receipt.puzzles + self.refused > 1 || !left_out.is_empty() || !is_plain {
                left_out.extend((self.refused > 0).then(|| count(self.refused, "refused puzzle")));
                print::message(summary(&receipt, &left_out));
            }
        }
        Ok(if receipt.has_failed { Exit::Failure } else { self.exit })
    }
}

fn print_remarks(remarks: HashMap<String, Remark>) {
    let mut remarks = Vec::from_iter(remarks);
    remarks.sort_by_key(|(_, remark)| remark.rank);
    for (text, Remark { first_place, others, .. }) in remarks {
        match others {
            0 => print::message(format_args!("{first_place}: {text}")),
            _ => print::message(format_args!("{first_place}, and {others} more: {text}")),
        }
    }
}

/// Such as "wrote 40 puzzles to book.pdf; left out 39 answers and 1 duplicate".
fn summary(receipt: &Receipt, left_out: &[String]) -> String {
    let name = |path: &Path| path.display().to_string();
    let mut text = format!("wrote {}", count(receipt.puzzles, "puzzle"));
    match &receipt.files[..] {
        [] => {}
        [only] => text += &format!(" to {}", name(only)),
        [first, .., last] => {
            text += &format!(" to {} files, from {} to {}", receipt.files.len(), name(first), name(last));
        }
    }
    if !left_out.is_empty() {
        text += &format!("; left out {}", list(left_out, "and"));
    }
    text
}
