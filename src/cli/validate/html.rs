//! A collection's report as one self-contained page: totals, then the problems, then every record.

use std::io::{self, Write};

use minijinja::context;

use super::journal::{Journal, Row};
use super::tally::Tally;
use crate::cli::print::{count, place};
use crate::errata::Template;

pub fn write(out: &mut dyn Write, tally: &Tally, journal: &mut Journal) -> io::Result<()> {
    let mut page = Template::start(out, include_str!("report.html"), include_str!("report.css"), "Validation report")?;
    let groups: Vec<_> = tally.groups().collect();
    page.write("totals", context! { records => count(tally.records, "record"), groups })?;

    for (group, count) in tally.groups().filter(|(group, count)| *count > 0 && group.side != "good") {
        page.write("group", context! { group, count })?;
        for Row { record, crop } in journal.rows()?.filter(|row| (group.holds)(&row.record)) {
            let first = record.duplicate_of.as_ref().map(place);
            page.write("card", context! { side => group.side, record, crop, first })?;
        }
    }

    page.write("table", context! { has_grades => tally.graded > 0 })?;
    for Row { record, .. } in journal.rows()? {
        let values = context! {
            origin => record.origin,
            status => record.status,
            grade => record.grade.map(|grade| format!("{grade:.1}")),
            difficulty => record.difficulty,
            by_logic => record.solved_by_logic,
        };
        page.write("row", values)?;
    }
    page.write("end", context! {})
}
