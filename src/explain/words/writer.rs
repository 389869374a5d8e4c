//! The phrases that many sentences share: a sum's name and arithmetic, its combinations, and a conclusion.

use super::glossary::{self, Term};
use super::grounds::{Grounds, grounds};
use super::notation::{self, Remark, any_of, braced, equation, joined, left_side, less, worked};
use crate::explain::logic::candidates::{Effect, SumId};
use crate::explain::logic::sums::SumSource;
use crate::explain::logic::view::View;
use crate::explain::step::Step;
use crate::explain::workings::CellSum;
use crate::puzzle::digits::{ALL_DIGITS, Digits};
use crate::puzzle::{Cage, Cell, Cells};

/// From this size, it is easier to say which digits a cage lacks.
pub const LARGE_CAGE: usize = 6;

/// What a sentence must show.
pub struct Claim {
    pub wanted: Effect,
    /// The cell that this leaves with one candidate, which the same sentence places.
    pub settles: Option<Cell>,
    /// The only cell whose digit may be given away, in a hint.
    pub focus: Option<Cell>,
}

/// A sentence without its capital and full stop, and all that it shows.
pub struct Clause {
    pub text: String,
    pub effect: Effect,
}

/// How a sentence brings up its sum.
pub enum Opening {
    Name(String),
    Statement(String),
    /// The last sentence was about the same sum.
    Again,
}

impl Opening {
    /// With a predicate, such as "holds {89}".
    pub fn that(&self, predicate: &str) -> String {
        match self {
            Opening::Name(name) => format!("{name} {predicate}"),
            Opening::Statement(statement) => joined(statement, &format!("that sum {predicate}")),
            Opening::Again => format!("it {predicate}"),
        }
    }

    /// With a reason, which may be empty, and what follows.
    pub fn reasoning(&self, reason: &str, conclusion: &str) -> String {
        match (self, reason) {
            (Opening::Name(name), "") => format!("{name} means that {conclusion}"),
            (Opening::Statement(statement), "") => format!("{statement}, so {conclusion}"),
            (Opening::Again, "") => format!("so {conclusion}"),
            (Opening::Name(name), _) => format!("in {name}: {reason}, so {conclusion}"),
            (Opening::Statement(statement), _) => joined(statement, &format!("{reason}, so {conclusion}")),
            (Opening::Again, _) => format!("{reason}, so {conclusion}"),
        }
    }
}

/// The sum that a sentence was about, and the sets that it showed.
#[derive(Clone)]
pub struct Visit {
    pub sum: SumId,
    pub sets: Option<Vec<Digits>>,
}

/// What a contradiction has beside its text.
pub struct Supposition {
    pub supposed: (Cell, u8),
    pub lines: Vec<String>,
    pub steps: Vec<Step>,
}

pub struct Writer<'a> {
    pub view: View<'a>,
    /// The sums, beside the cages, that the reader knows, each with the cells that were open when it was stated.
    pub stated: &'a [(SumId, Cells)],
    /// The visit that this sentence carries on, and then its own.
    pub visit: Option<Visit>,
    /// The terms that the sentence uses.
    pub terms: Vec<Term>,
    /// Set by the sentences of a contradiction.
    pub supposition: Option<Supposition>,
}

impl Writer<'_> {
    pub fn is_new(&self, id: SumId) -> bool {
        !self.view.facts.is_cage(id) && self.stated.iter().all(|&(stated, _)| stated != id)
    }

    fn open_part(&self, id: SumId) -> CellSum {
        self.view.sum(id).over(self.view.position, self.view.position.open)
    }

    /// "the 17 cage at r1c3".
    pub fn cage_name(&self, id: SumId) -> String {
        Cage::over(Some(self.view.sum(id).total as u32), self.view.sum(id).plus).name()
    }

    /// A known sum's name, and whether digits have been placed in it since it got that name.
    pub fn known_as(&mut self, id: SumId) -> (String, bool) {
        let (sum, open) = (self.view.sum(id), self.view.position.open);
        if self.view.facts.is_cage(id) {
            let is_whole = open.covers(sum.plus);
            return (if is_whole { self.cage_name(id) } else { format!("the {} cage", sum.total) }, !is_whole);
        }
        let then = self.stated.iter().find(|&&(stated, _)| stated == id).map_or(open, |&(_, then)| then);
        let noun = if sum.is_plain(then) { "split cage" } else { "sum" };
        self.terms.extend(sum.is_plain(then).then_some(glossary::SPLIT_CAGE));
        let whose = if let SumSource::Kept = sum.source { "your" } else { "the" };
        let name = format!("{whose} {noun} {}", equation(&sum.over(self.view.position, then)));
        (name, sum.cells().meets(then - open))
    }

    /// A known sum as a noun.
    pub fn name(&mut self, id: SumId) -> String {
        match self.known_as(id) {
            (name, false) => name,
            (name, true) => format!("the rest of {name} ({})", equation(&self.open_part(id))),
        }
    }

    /// A sum that has just been brought up, in the fewest words.
    pub fn label(&self, id: SumId) -> String {
        let is_whole_cage = self.view.facts.is_cage(id) && self.view.position.open.covers(self.view.sum(id).plus);
        if is_whole_cage { self.cage_name(id) } else { left_side(&self.open_part(id)) }
    }

    /// A new sum with the arithmetic that gives it.
    pub fn derivation(&mut self, id: SumId) -> String {
        let (view, sum, part) = (self.view, self.view.sum(id), self.open_part(id));
        match sum.source {
            SumSource::Region { region, ref cages, reversed } => {
                let cages: Vec<i32> = cages.iter().map(|&cage| view.sum(cage).total).collect();
                let placed: Vec<i32> = sum.placed(view.position, view.position.open).collect();
                let arithmetic = notation::houses_less_cages(region, &cages, reversed) + &less("placed", &placed);
                let technique = sum.technique(view.position.open);
                self.terms.extend(glossary::used_by(technique));
                self.terms.extend((!placed.is_empty()).then_some(glossary::PLACED));
                notation::rule_of_45(technique, region, &part, &arithmetic)
            }
            SumSource::Split { whole, part: inner } => {
                let [outer, less] = [whole, inner].map(|id| view.sum(id).remaining(view.position));
                let arithmetic = format!("{outer} - {less}");
                format!("{} without {} leaves {}", self.name(whole), self.name(inner), worked(&part, &arithmetic))
            }
            SumSource::Cage | SumSource::Kept => equation(&part),
        }
    }

    pub fn opening(&mut self, id: SumId) -> Opening {
        if self.visit.as_ref().is_some_and(|visit| visit.sum == id) {
            return Opening::Again;
        }
        self.visit = Some(Visit { sum: id, sets: None });
        if self.is_new(id) {
            return Opening::Statement(self.derivation(id));
        }
        match self.known_as(id) {
            (name, false) => Opening::Name(name),
            (name, true) => Opening::Statement(format!("{name} leaves {}", equation(&self.open_part(id)))),
        }
    }

    /// "{15/24}", or for a large cage "all but {13}".
    pub fn sets(&mut self, sets: &[Digits]) -> String {
        self.terms.push(glossary::COMBINATIONS);
        if sets.iter().all(|set| (LARGE_CAGE..9).contains(&(set.count_ones() as usize))) {
            self.terms.push(glossary::ALL_BUT);
            return format!("all but {}", braced(sets.iter().map(|set| ALL_DIGITS ^ set)));
        }
        braced(sets.iter().copied())
    }

    /// Why a sum has no sets beyond those `listed`, apart from any that `is_beside_the_point`.
    pub fn why_only(&self, id: SumId, listed: &[Digits], is_beside_the_point: impl Fn(Digits) -> bool) -> Grounds {
        let is_covered = |set: &Digits| listed.contains(set) || is_beside_the_point(*set);
        grounds(&self.view, id, None, |view| view.sets(id).is_some_and(|sets| sets.iter().all(is_covered)))
    }

    /// A predicate with its grounds: "cannot take 4, and so holds {39/57}", or "holds {39/57}, as r1c1 is {35}".
    pub fn grounded(&mut self, predicate: &str, grounds: &Grounds) -> String {
        match grounds.lacking {
            0 => format!("{predicate}{}", self.because(grounds)),
            lacking => format!("cannot take {}, and so {predicate}", any_of(lacking)),
        }
    }

    /// Grounds that follow their claim: nothing, ", as it cannot take 4" or ", as r1c1 is {35}".
    pub fn because(&mut self, grounds: &Grounds) -> String {
        match grounds.lacking {
            _ if grounds.is_empty() => String::new(),
            0 => format!(", as {}", self.reason(grounds)),
            lacking => format!(", as it cannot take {}", any_of(lacking)),
        }
    }

    /// Grounds that come before their claim.
    pub fn reason(&mut self, grounds: &Grounds) -> String {
        let mut parts = Vec::new();
        if grounds.lacking != 0 {
            parts.push(format!("no cell can be {}", any_of(grounds.lacking)));
        }
        if !grounds.ruled_out.is_empty() {
            parts.push(format!("{} is ruled out", self.sets(&grounds.ruled_out)));
        }
        if !grounds.remarks.is_empty() {
            parts.push(self.remarks(&grounds.remarks));
        }
        parts.join(", and ")
    }

    pub fn remarks(&mut self, remarks: &[(Cell, Remark)]) -> String {
        self.terms.extend(remarks.iter().filter_map(|(_, remark)| match remark {
            Remark::Is(digits) if digits.count_ones() > 1 => Some(glossary::CANDIDATES),
            Remark::Sees(_) => Some(glossary::SEES),
            _ => None,
        }));
        notation::remarks(remarks.iter().copied())
    }

    /// "r1c1 {35}".
    pub fn cell_with_candidates(&mut self, cell: Cell) -> String {
        self.terms.push(glossary::CANDIDATES);
        format!("{cell} {}", braced([self.view.digits(cell)]))
    }

    /// The digit that a claim leaves in the cell that it settles.
    pub fn digit_left(&self, claim: &Claim, cell: Cell) -> String {
        any_of(self.view.digits(cell) & !claim.wanted.lost_by(cell))
    }

    /// A clause, and then "That leaves r1c1 only 4" if the claim settles a cell.
    pub fn leaving(&self, clause: &str, claim: &Claim) -> String {
        let left = claim.settles.map(|cell| format!("that leaves {cell} only {}", self.digit_left(claim, cell)));
        joined(clause, &left.unwrap_or_default())
    }

    /// The claim's removals and no others.
    pub fn conclusion(&mut self, claim: &Claim) -> String {
        let mut removed = claim.wanted.removed.clone();
        removed.sort_by_key(|&(cell, _)| (claim.settles == Some(cell), cell));
        let losses: Vec<_> = removed.iter().map(|&(cell, digits)| (cell, Remark::IsNot(digits))).collect();
        let clause = self.remarks(&losses);
        self.leaving(&clause, claim)
    }

    /// A reason, and the claim that follows from it.
    pub fn concluding(&mut self, reason: &str, claim: &Claim) -> Clause {
        Clause { text: format!("{reason}, so {}", self.conclusion(claim)), effect: claim.wanted.clone() }
    }

    /// All of an effect that may be shown: the claim, and whatever else gives away no other cell's digit.
    pub fn widened(&self, claim: &Claim, mut whole: Effect) -> Effect {
        whole.removed.retain(|&(cell, lost)| {
            claim.focus.is_none_or(|focus| focus == cell) || (self.view.digits(cell) & !lost).count_ones() > 1
        });
        whole.absorb(&claim.wanted);
        whole
    }
}
