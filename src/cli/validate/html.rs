//! The report as one self-contained page: totals, then the problems, then every record.

use std::io::Write;

use super::Row;
use super::journal::Journal;
use super::tally::Tally;
use crate::cli::print::{count, place};
use crate::{Record, Result};

pub const SIGNATURE: &str = "<meta name=\"generator\" content=\"cagescan\">";

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn write_card(out: &mut impl Write, Row { record, crop }: &Row) -> Result<()> {
    write!(out, "<article>")?;
    if let Some(crop) = crop {
        write!(
            out,
            "<img src=\"{}\" alt=\"The grid, with the cells in question outlined\" loading=\"lazy\">",
            escaped(crop)
        )?;
    }
    write!(
        out,
        "<div><h3>{}</h3><p class=\"where\">Page {}, puzzle {}</p><ul>",
        escaped(&record.origin.source),
        record.origin.page,
        record.origin.index
    )?;
    let problems = record.problems.iter().map(|problem| problem.message.clone());
    let repairs = record.repairs.iter().map(|repair| format!("Repaired: {}", repair.reason));
    let duplicate = record.duplicate_of.iter().map(|first| format!("The same as {}.", place(first)));
    for note in problems.chain(repairs).chain(duplicate) {
        write!(out, "<li>{}</li>", escaped(&note))?;
    }
    Ok(writeln!(out, "</ul></div></article>")?)
}

fn write_table_row(out: &mut impl Write, record: &Record) -> Result<()> {
    write!(
        out,
        "<tr><td>{}<td>{}<td>{}<td>{}",
        escaped(&record.origin.source),
        record.origin.page,
        record.origin.index,
        record.status
    )?;
    if let (Some(grade), Some(word), Some(logic)) = (record.grade, &record.difficulty, record.solved_by_logic) {
        write!(out, "<td>{grade:.1} {}<td>{}", escaped(word), if logic { "yes" } else { "no" })?;
    }
    Ok(writeln!(out)?)
}

pub fn write(out: &mut impl Write, tally: &Tally, journal: &mut Journal) -> Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{SIGNATURE}\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
         <title>Validation report</title>\n<style>{}</style>\n<h1>Validation report</h1>\n<p>{}.</p>\n<nav>",
        include_str!("report.css"),
        count(tally.records, "record"),
    )?;
    let anchor = |name: &str| name.replace(' ', "-");
    for (group, count) in tally.groups() {
        let link = if count > 0 { format!(" href=\"#{}\"", anchor(group.name)) } else { String::new() };
        writeln!(out, "<a class=\"{}\"{link}><b>{count}</b> {}</a>", group.side, group.name)?;
    }
    writeln!(out, "</nav>")?;
    for (group, count) in tally.groups().filter(|(group, count)| *count > 0 && group.side != "good") {
        writeln!(
            out,
            "<section id=\"{}\" class=\"{}\"><h2>{} ({count})</h2><p>{}.</p>",
            anchor(group.name),
            group.side,
            group.name,
            group.meaning
        )?;
        journal.rows()?.filter(|row| (group.holds)(&row.record)).try_for_each(|row| write_card(out, &row))?;
        writeln!(out, "</section>")?;
    }
    let grades = if tally.graded > 0 { "<th>Grade<th>By logic alone" } else { "" };
    writeln!(
        out,
        "<section id=\"unique\"><h2>All records</h2><table><tr><th>File<th>Page<th>Puzzle<th>Status{grades}"
    )?;
    journal.rows()?.try_for_each(|row| write_table_row(out, &row.record))?;
    Ok(writeln!(out, "</table></section>\n</html>")?)
}
