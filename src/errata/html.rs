//! A book's report, to be sent to its publisher as it is.

use std::collections::HashMap;
use std::io::{self, Write};

use minijinja::{Value, context};

use super::contents::Contents;
use super::finding::{Finding, Illustration, Kind};
use super::findings::Findings;
use super::template::Template;
use crate::draw::{Cutting, crop};
use crate::report::ProblemKind;

/// The pictures of this many findings are cut together, and are all that is held in memory.
const FINDINGS_AT_ONCE: usize = 24;
/// In pixels, for a grid that is drawn afresh. It keeps a sum legible in print.
const REDRAWN_SIDE: usize = 624;
const SECTIONS: [(&str, Kind); 4] =
    [("errata", Kind::Erratum), ("doubts", Kind::Doubt), ("inferences", Kind::Inference), ("settled", Kind::Settled)];

pub fn write(
    out: &mut dyn Write,
    title: &str,
    date: &str,
    book: &Contents,
    findings: &Findings,
    mut cut: impl FnMut(&[usize]) -> Vec<Option<Cutting>>,
) -> io::Result<()> {
    let heading = format!("{title}: proof-reading report");
    let mut page = Template::start(out, include_str!("errata.html"), include_str!("errata.css"), &heading)?;
    let rows = |kind| findings.of_kind(kind).iter().map(|finding| described(book, finding)).collect::<Value>();
    let front = context! {
        title,
        date,
        contents => book.summary(),
        outcome => findings.summary(),
        errata => rows(Kind::Erratum),
        doubts => rows(Kind::Doubt),
        inferences => rows(Kind::Inference),
        has_printed_numbers => book.has_printed_numbers,
        example_pages => book.pages_with(|at, _| book.is_example(at)),
        other_grid_pages => book.pages_with(|_, record| record.has(ProblemKind::OtherGrid)),
        empty_pages => book.empty_pages(),
    };
    page.write("front", front)?;

    for (section, kind) in SECTIONS.into_iter().filter(|&(_, kind)| !findings.of_kind(kind).is_empty()) {
        page.write(section, context! {})?;
        let mut number = 0;
        for batch in findings.of_kind(kind).chunks(FINDINGS_AT_ONCE) {
            let places = wanted(book, batch);
            let cuttings: HashMap<usize, Cutting> =
                places.iter().zip(cut(&places)).filter_map(|(&at, cutting)| Some((at, cutting?))).collect();
            for finding in batch {
                number += 1;
                let figures = finding.figures.iter().filter_map(|figure| shown(book, figure, cuttings.get(&figure.at)));
                let figures: Value = figures.collect();
                page.write("finding", context! { section, number, figures, ..described(book, finding) })?;
            }
        }
    }
    page.write("end", context! { grades => grades(book) })
}

/// The records whose grids these findings show as they are printed, ascending.
pub fn wanted(book: &Contents, findings: &[Finding]) -> Vec<usize> {
    let figures = findings.iter().flat_map(|finding| &finding.figures).filter(|figure| !figure.is_reading);
    let mut places: Vec<usize> =
        figures.map(|figure| figure.at).filter(|&at| book.records[at].medium.is_some()).collect();
    places.sort_unstable();
    places.dedup();
    places
}

fn described(book: &Contents, finding: &Finding) -> Value {
    context! {
        subject => finding.subject(book),
        page => finding.page(book),
        summary => finding.summary,
        details => finding.details,
    }
}

/// `None` where there is neither a cutting nor a puzzle.
fn shown(book: &Contents, figure: &Illustration, cutting: Option<&Cutting>) -> Option<Value> {
    let record = &book.records[figure.at];
    let picture = match cutting.filter(|_| !figure.is_reading) {
        Some(cutting) => cutting.marked(&figure.marks),
        None => crop(None, record, &figure.marks, REDRAWN_SIDE).ok()?,
    };
    let is_redrawn = cutting.is_none() && !figure.is_reading && record.medium.is_some();
    Some(context! { caption => figure.caption, data_url => picture.data_url().ok()?, is_redrawn })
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
