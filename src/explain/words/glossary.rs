//! The terms that the steps use.

use serde::Serialize;

use crate::explain::technique::Technique;

/// A word or a notation, for a reader who has not met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Term {
    /// As the steps write it.
    pub term: &'static str,
    /// What it means.
    pub meaning: &'static str,
}

const fn term(term: &'static str, meaning: &'static str) -> Term {
    Term { term, meaning }
}

pub const CELL: Term = term("r2c3", "row 2, column 3; boxes count from the top left");
pub const COMBINATIONS: Term = term("holds {15/24}", "has the combination 1 and 5, or 2 and 4");
pub const ALL_BUT: Term = term("all but {13}", "has every digit but 1 and 3, since all nine add to 45");
pub const CANDIDATES: Term = term("is {35}", "has only the candidates 3 and 5");
pub const SEES: Term = term("sees", "shares a row, column, box or cage with");
pub const SPLIT_CAGE: Term = term("split cage", "cells whose sum we have worked out");
pub const SINGLES: Term = term(
    "singles",
    "a cell's last candidate, a (cage)'s last cell, or a digit's last place in a (row), (column) or (box)",
);
pub const PLACED: Term = term("placed", "known digits among the innies and outies, moved to the right-hand side");
pub const REPEATS: Term = term("repeats", "a sum's cells may hold the same digit unless they see each other");
const RULE_OF_45: Term = term("45", "the sum of any row, column or box");
const INNIES: Term = term("innies", "the cells of an area that its whole cages leave over");
const OUTIES: Term = term("outies", "the cells by which an area's cages stick out of it");
const OVERLAP: Term = term("overlap", "the rule of 45 on areas that cross, whose shared cells count twice");

/// The terms that a technique's sentences use, whatever else they say.
pub fn used_by(technique: Technique) -> &'static [Term] {
    match technique {
        Technique::Innies => &[RULE_OF_45, INNIES],
        Technique::Outies => &[RULE_OF_45, OUTIES],
        Technique::OutiesMinusInnies => &[RULE_OF_45, INNIES, OUTIES],
        Technique::Overlap => &[RULE_OF_45, OVERLAP],
        _ => &[],
    }
}

impl Technique {
    /// What it is, in a line.
    pub fn meaning(self) -> &'static str {
        definition(self).meaning
    }
}

fn definition(technique: Technique) -> Term {
    match technique {
        Technique::NakedSingle => term("naked single", "a cell with one candidate left"),
        Technique::HiddenSingle => term("hidden single", "a digit with one place left in a row, column or box"),
        Technique::CageRemainder => term("cage remainder", "the last cell of a cage makes up its sum"),
        Technique::ForcedCage => term("forced cage", "a cage that only one set of digits can make"),
        Technique::CageCombinations => term("cage combinations", "the sets of digits that can make a cage's sum"),
        Technique::CageComplement => term("cage complement", "the digits that a large cage leaves out of 45"),
        Technique::RequiredDigit => term("required digit", "a digit that is in every combination of a cage"),
        Technique::CageHiddenSingle => term("cage hidden single", "a digit that a cage needs has one place in it"),
        Technique::CagePlacement => term("cage placement", "a digit needs partners in its cage's other cells"),
        Technique::Intersection => term("intersection", "a cell that sees every place for a digit cannot hold it"),
        Technique::CageIntersection => term("cage intersection", "a cage that covers every place for a digit holds it"),
        Technique::NakedSubset => term("naked subset", "two to four cells that use up as many digits"),
        Technique::HiddenSubset => term("hidden subset", "two to four digits that fit in only as many cells"),
        Technique::CageSubset => term("cage subset", "cages and cells that use up some digits between them"),
        Technique::ConflictingCombination => {
            term("conflicting combination", "one that would leave nothing for another cage or cell")
        }
        Technique::CageBlocker => term("cage blocker", "a digit nearby that would leave no way to fill a cage"),
        Technique::SplitCage => SPLIT_CAGE,
        Technique::Fish => term("fish", "a digit's places in some rows lie in as many columns, or the other way round"),
        Technique::Wing => term("wing", "three cells, one of which must hold a certain digit"),
        Technique::Chain => term("chain", "a line of consequences, one of whose two ends is true"),
        Technique::Contradiction => term("contradiction", "a candidate that would lead to something impossible"),
        Technique::Innies => INNIES,
        Technique::Outies => OUTIES,
        Technique::OutiesMinusInnies => {
            term("outies minus innies", "the rule of 45 for cells outside less cells inside")
        }
        Technique::Overlap => OVERLAP,
    }
}

/// What a technique's name means, unless the terms that it uses say so.
pub fn name_of(technique: Technique) -> Option<Term> {
    used_by(technique).is_empty().then(|| definition(technique))
}

/// Those of `terms` that are not yet `explained`, which they then are.
pub fn first_met(explained: &mut Vec<Term>, terms: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let before = explained.len();
    for term in terms {
        if !explained.contains(&term) {
            explained.push(term);
        }
    }
    explained[before..].to_vec()
}
