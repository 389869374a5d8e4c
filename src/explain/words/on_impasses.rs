//! Sentences for a contradiction, from its supposition to its impasse.

use super::glossary;
use super::grounds::grounds;
use super::notation::{equation, sentence};
use super::writer::{Claim, Writer};
use crate::explain::logic::chains::Candidate;
use crate::explain::logic::impasse::Impasse;
use crate::explain::logic::view::View;
use crate::puzzle::house::house_name;

pub fn impasse(writer: &mut Writer, impasse: Impasse) -> String {
    let view = writer.view;
    match impasse {
        Impasse::Cell(cell) => format!("{cell} has no candidate left"),
        Impasse::Digit { house, digit } => format!("{} has no place left for {digit}", house_name(house)),
        Impasse::Sum(id) if view.cells_of(id).is_empty() => {
            let short = view.sum(id).remaining(view.position);
            format!("{} is {} by {}", writer.known_as(id).0, if short > 0 { "short" } else { "over" }, short.abs())
        }
        Impasse::Sum(id) if view.cells_of(id).len() == 1 => {
            let last = equation(&view.sum(id).over(view.position, view.position.open));
            format!("{} leaves {last}, which {} cannot be", writer.known_as(id).0, view.cells_of(id).join(""))
        }
        Impasse::Sum(id) => {
            let grounds = grounds(&view, id, None, |view: &View| impasse.holds(view));
            format!("{} cannot be made{}", writer.name(id), writer.because(&grounds))
        }
    }
}

/// What follows from a supposition: a sentence, or a single such as "r1c1=4 (row)".
pub enum Consequence<'a> {
    Sentence(&'a str),
    Single(&'a str),
}

/// A contradiction, line by line. Singles that follow one another share a line.
pub fn lines(
    writer: &mut Writer,
    claim: &Claim,
    (cell, digit): Candidate,
    consequences: &[Consequence],
) -> Vec<String> {
    let mut lines = vec![format!("If {cell} were {digit}, then:")];
    for run in consequences.chunk_by(|a, b| matches!((a, b), (Consequence::Single(_), Consequence::Single(_)))) {
        let texts: Vec<&str> =
            run.iter().map(|(Consequence::Sentence(text) | Consequence::Single(text))| *text).collect();
        if let Consequence::Single(_) = run[0] {
            writer.terms.push(glossary::SINGLES);
            lines.push(sentence(&texts.join(", ")));
        } else {
            lines.push(texts.concat());
        }
    }
    lines.push(sentence(&format!("so {}", writer.conclusion(claim))));
    lines
}
