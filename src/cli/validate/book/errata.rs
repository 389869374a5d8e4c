//! A book's report, to be sent to its publisher as it is.

use std::io::{self, Write};

use minijinja::{Value, context};

use super::contents::{Contents, subject};
use super::findings::{BookFinding, Findings, Illustration};
use super::pictures::Drawn;
use crate::cli::validate::template::Template;

/// The pictures of this many findings are drawn together, and are all that is held in memory.
const FINDINGS_AT_ONCE: usize = 24;

pub fn write(
    out: &mut dyn Write,
    title: &str,
    book: &Contents,
    findings: &Findings,
    draw: impl Fn(&[&Illustration]) -> Vec<Option<Drawn>>,
) -> io::Result<()> {
    let heading = format!("{title}: proof-reading report");
    let mut page = Template::start(out, include_str!("errata.html"), include_str!("errata.css"), &heading)?;
    let front = context! {
        title,
        date => chrono::Local::now().format("%-d %B %Y").to_string(),
        contents => book.summary(),
        outcome => findings.summary(),
        has_doubts => !findings.doubts.is_empty(),
        errata => findings.errata.iter().map(|finding| described(book, finding)).collect::<Value>(),
        empty_pages => book.empty_pages(),
    };
    page.write("front", front)?;

    let sections = [
        ("errata", &findings.errata),
        ("doubts", &findings.doubts),
        ("inferences", &findings.inferences),
        ("settled", &findings.settled),
    ];
    for (section, list) in sections.into_iter().filter(|(_, list)| !list.is_empty()) {
        page.write(section, context! {})?;
        let mut number = 0;
        for batch in list.chunks(FINDINGS_AT_ONCE) {
            let figures: Vec<&Illustration> = batch.iter().flat_map(|finding| &finding.figures).collect();
            let mut drawn = draw(&figures).into_iter();
            for finding in batch {
                number += 1;
                let figures = finding.figures.iter().zip(drawn.by_ref());
                let figures: Value = figures.filter_map(|(figure, drawn)| Some(shown(book, figure, drawn?))).collect();
                page.write("finding", context! { section, number, figures, ..described(book, finding) })?;
            }
        }
    }
    page.write("end", context! { grades => grades(book) })
}

fn described(book: &Contents, finding: &BookFinding) -> Value {
    context! {
        subject => subject(&book.records[finding.at]),
        page => book.page(finding.at),
        summary => finding.summary,
        details => finding.details,
    }
}

fn shown(book: &Contents, figure: &Illustration, drawn: Drawn) -> Value {
    let is_redrawn = !drawn.is_from_page && !figure.is_reading && book.records[figure.at].medium.is_some();
    context! { caption => figure.caption, data_url => drawn.data_url, is_redrawn }
}

fn grades(book: &Contents) -> Value {
    let graded = book.puzzles().filter_map(|(at, record)| {
        Some(context! {
            number => record.number,
            page => book.page(at),
            grade => format!("{:.1}", record.grade?),
            difficulty => record.difficulty,
            by_logic => record.solved_by_logic,
        })
    });
    graded.collect()
}
