//! Deductions as steps, with those that are one idea merged.

use super::glossary::{self, Term};
use super::notation::sentence;
use super::on_impasses::Consequence;
use super::placement::placement;
use super::writer::{Claim, Clause, Supposition, Visit, Writer};
use super::{on_cells, on_impasses, on_sums, outline};
use crate::explain::logic::candidates::{Candidates, Effect, SumId};
use crate::explain::logic::contradiction::shortened;
use crate::explain::logic::moves::{Found, Line, Move};
use crate::explain::logic::route::{self, Deduction};
use crate::explain::logic::sums::{Facts, SumSource};
use crate::explain::logic::view::View;
use crate::explain::step::Step;
use crate::explain::technique::Technique;
use crate::puzzle::House;
use crate::puzzle::digits::{each, lowest};
use crate::puzzle::{Cell, Cells, Marks};

/// The share of its effort that a move costs when it carries on an idea.
const FOLLOWING_ON: f32 = 0.4;

/// A step, with what a hint or a lesson needs to know about it.
pub struct Told {
    pub step: Step,
    /// The question that leads to it.
    pub idea: String,
    pub effort: f32,
    pub terms: Vec<Term>,
    /// For a single, its place in a run of them, such as "r1c1=4 (row)".
    pub as_single: Option<String>,
}

fn clause(writer: &mut Writer, claim: &Claim, pattern: &Move) -> Clause {
    match *pattern {
        Move::NakedSingle(cell) => on_cells::naked_single(writer, claim, cell),
        Move::HiddenSingle { house, digit } => on_cells::hidden_single(writer, claim, house, digit),
        Move::Intersection { house, digit } => on_cells::intersection(writer, claim, house, digit),
        Move::NakedSubset(cells) => on_cells::naked_subset(writer, claim, cells),
        Move::HiddenSubset { house, digits } => on_cells::hidden_subset(writer, claim, house, digits),
        Move::Combinations(sum) if claim.settles.is_none() => on_sums::combinations(writer, claim, sum),
        Move::Combinations(sum) | Move::Fit(sum) => placement(writer, claim, sum),
        Move::Required { sum, .. } => on_sums::required(writer, claim, sum),
        Move::HouseFillsSum { house, digit, sum } => on_sums::house_fills_sum(writer, claim, sum, house, digit),
        Move::Conflict { sum, with } => on_sums::conflict(writer, claim, sum, with),
        Move::SharedSubset { digits, ref holders } => on_sums::shared_subset(writer, claim, digits, holders),
        Move::Blocker { sum, cell } => on_sums::blocker(writer, claim, sum, cell),
        Move::Fish { digit, houses } => on_cells::fish(writer, claim, digit, houses),
        Move::Wing { pivot, pincers } => on_cells::wing(writer, claim, pivot, pincers),
        Move::Chain(ref links) => on_cells::chain(writer, claim, links),
        Move::Contradiction(ref line) => contradiction(writer, claim, line),
        Move::Impasse(impasse) => Clause { text: on_impasses::impasse(writer, impasse), effect: Effect::default() },
    }
}

/// Tells what would follow from a supposition, and leaves those steps and their lines with the writer.
fn contradiction(writer: &mut Writer, claim: &Claim, line: &Line) -> Clause {
    let view = writer.view;
    let line = line.retraced(&view).and_then(|line| shortened(&view, line)).unwrap_or_else(|| line.clone());
    let moves: Vec<Found> = line.moves.iter().map(|next| Found { pattern: next.clone(), effort: 1.0 }).collect();
    let (facts, position, stated) = (view.facts, line.start(&view), writer.stated.to_vec());
    let deductions = route::deductions(facts, &position, &moves);
    let mut narrator = Narrator { facts, position, stated, focus: None, visit: None, told: Vec::new() };
    narrator.tell_to_impasse(&deductions);

    let lines =
        on_impasses::lines(writer, claim, line.supposed, &Vec::from_iter(narrator.told.iter().map(consequence)));
    let text = lines.join(" ").trim_end_matches('.').to_owned();
    let reasoned = narrator.told.iter().filter(|told| told.as_single.is_none());
    writer.terms.extend(reasoned.flat_map(|told| &told.terms));
    let steps = narrator.told.into_iter().map(|told| told.step).collect();
    writer.supposition = Some(Supposition { supposed: line.supposed, lines, steps });
    Clause { text, effect: claim.wanted.clone() }
}

fn consequence(told: &Told) -> Consequence<'_> {
    told.as_single.as_deref().map_or(Consequence::Sentence(&told.step.text), Consequence::Single)
}

fn as_single(pattern: &Move, kind: Technique, effect: &Effect) -> Option<String> {
    let (cell, digit) = effect.placed?;
    match (pattern, kind) {
        (Move::NakedSingle(_), _) => Some(format!("{cell}={digit}")),
        (&Move::HiddenSingle { house, .. }, _) => Some(format!("{cell}={digit} ({})", House(house).kind())),
        (_, Technique::CageRemainder) => Some(format!("{cell}={digit} (cage)")),
        _ => None,
    }
}

fn candidates_of(view: &View, cells: Cells) -> Marks {
    cells.iter().map(|cell| (cell, each(view.digits(cell)).collect())).collect()
}

/// Adds to a step the next sentence of the same idea.
fn carry_on(told: &mut Told, next: Told) {
    let (step, more) = (&mut told.step, next.step);
    step.text = format!("{} {}", step.text, more.text);
    step.placed = more.placed;
    for (cell, digits) in more.removed {
        let removed = step.removed.entry(cell).or_default();
        removed.extend(digits);
        removed.sort_unstable();
    }
    step.removed.retain(|cell, _| !step.placed.contains_key(cell));
    for (cell, digits) in more.candidates {
        step.candidates.entry(cell).or_insert(digits);
    }
    step.cells = step.cells.iter().chain(&more.cells).copied().collect::<Cells>().to_vec();
    extend_with_new(&mut step.houses, more.houses);
    extend_with_new(&mut step.cages, more.cages);
    extend_with_new(&mut step.sums, more.sums);
    told.effort += next.effort * FOLLOWING_ON;
    told.terms.extend(next.terms);
}

fn extend_with_new<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

struct Narrator<'a> {
    facts: &'a Facts,
    position: Candidates,
    stated: Vec<(SumId, Cells)>,
    focus: Option<Cell>,
    /// The sum that the last step is about, while it can be carried on.
    visit: Option<Visit>,
    told: Vec<Told>,
}

impl Narrator<'_> {
    fn view(&self) -> View<'_> {
        View { facts: self.facts, position: &self.position }
    }

    fn writer(&self) -> Writer<'_> {
        Writer {
            view: self.view(),
            stated: &self.stated,
            visit: self.visit.clone(),
            terms: Vec::new(),
            supposition: None,
        }
    }

    /// States a sum in a step of its own, unless the reader knows it.
    fn introduce(&mut self, id: SumId, effort: f32) {
        if !self.writer().is_new(id) {
            return;
        }
        self.introduce_parents(id, effort);
        let (mut writer, pattern) = (self.writer(), Move::Fit(id));
        let mut step = outline::figure(&writer, &[&pattern], self.facts.sums[id].technique(self.position.open));
        step.text = sentence(&writer.derivation(id));
        let told = Told { step, idea: outline::idea(&writer, &pattern), effort, terms: writer.terms, as_single: None };
        self.told.push(told);
        self.stated.push((id, self.position.open));
        self.visit = None;
    }

    fn introduce_parents(&mut self, id: SumId, effort: f32) {
        if let SumSource::Split { whole, part } = self.facts.sums[id].source
            && self.writer().is_new(id)
        {
            self.introduce(whole, effort);
            self.introduce(part, effort);
        }
    }

    /// The cages at the head of the list whose sums alone keep out the same one or two digits.
    fn cages_lacking(&self, deductions: &[Deduction]) -> Vec<SumId> {
        let digits = deductions[0].wanted.lost_digits();
        let lacking = |deduction: &Deduction| match deduction.found.pattern {
            Move::Combinations(id) if self.facts.is_cage(id) && deduction.wanted.lost_digits() == digits => {
                let is_news = !deduction.wanted.new_to(&self.position).is_empty();
                (is_news && on_sums::grounds_for_lacking(&self.view(), id, digits).is_empty()).then_some(id)
            }
            _ => None,
        };
        let may_be_several = deductions.get(1).is_some_and(|next| next.wanted.lost_digits() == digits);
        if may_be_several && (1..=2).contains(&digits.count_ones()) {
            return deductions.iter().map_while(lacking).collect();
        }
        Vec::new()
    }

    /// Tells deductions that start from a false digit. A sentence may show more than is wanted of it, and so bring
    /// an impasse about sooner than they do.
    fn tell_to_impasse(&mut self, mut deductions: &[Deduction]) {
        while let Some(next) = deductions.first() {
            if let Some(impasse) = next.found.pattern.impasse_before(&self.view()) {
                let (mut writer, pattern) = (self.writer(), Move::Impasse(impasse));
                let mut step = outline::figure(&writer, &[&pattern], Technique::Contradiction);
                let lead_in = if self.told.is_empty() { "" } else { "but then " };
                step.text = sentence(&format!("{lead_in}{}", on_impasses::impasse(&mut writer, impasse)));
                step.candidates = candidates_of(&writer.view, pattern.cells_read(&writer.view));
                let told = Told { step, idea: String::new(), effort: 0.0, terms: writer.terms, as_single: None };
                return self.told.push(told);
            }
            deductions = &deductions[self.tell(deductions)..];
        }
    }

    /// Tells the first deduction and any that merge with it, and returns how many those are.
    fn tell(&mut self, deductions: &[Deduction]) -> usize {
        let Deduction { found, wanted } = &deductions[0];
        let (pattern, mut wanted) = (&found.pattern, wanted.new_to(&self.position));
        // An earlier sentence may have shown more than was wanted of it, and left a set no longer possible.
        let is_possible =
            |view: View, id, set| view.sets(id).is_some_and(|sets| sets.contains(&(set & !view.placed_in(id))));
        wanted.ruled_out.retain(|&(id, set)| is_possible(self.view(), id, set));
        if wanted.is_empty() {
            return 1;
        }
        for id in pattern.sums() {
            match pattern.subject() == Some(id) {
                true => self.introduce_parents(id, found.effort),
                false => self.introduce(id, found.effort),
            }
        }
        let lacking = self.cages_lacking(deductions);
        let carries_on =
            lacking.len() < 2 && self.visit.as_ref().is_some_and(|visit| pattern.subject() == Some(visit.sum));
        if !carries_on {
            self.visit = None;
        }
        let settles = match deductions.get(1).map(|next| &next.found.pattern) {
            Some(&Move::NakedSingle(cell)) if wanted.lost_by(cell) != 0 => {
                (self.view().digits(cell) != wanted.lost_by(cell)).then_some(cell)
            }
            _ => None,
        };
        let claim = Claim { wanted, settles, focus: self.focus };
        let mut writer = self.writer();
        let (Clause { text, mut effect }, count, kind) = match lacking.len() {
            0 | 1 => (clause(&mut writer, &claim, pattern), 1, outline::technique(&writer, pattern, &claim.wanted)),
            count => {
                let clause = on_sums::all_lacking(&mut writer, &lacking, deductions[0].wanted.lost_digits());
                (clause, count, Technique::CageCombinations)
            }
        };
        let patterns: Vec<&Move> = deductions[..count].iter().map(|deduction| &deduction.found.pattern).collect();
        let mut step = outline::figure(&writer, &patterns, kind);
        let as_single = as_single(pattern, kind, &effect);
        let view = writer.view;
        // The last cell of a sum follows from arithmetic alone.
        if effect.placed.is_none() || !matches!(pattern, Move::Combinations(_)) {
            let shown = patterns.iter().map(|pattern| pattern.cells_read(&view)).collect::<Cells>() | effect.losers();
            step.candidates = candidates_of(&view, shown);
        }
        if let Some(cell) = settles {
            effect.placed = Some((cell, lowest(view.digits(cell) & !effect.lost_by(cell))));
            effect.removed.retain(|&(loser, _)| loser != cell);
        }
        step.text = sentence(&text);
        step.placed = effect.placed.into_iter().collect();
        step.removed = effect.removed.iter().map(|&(cell, digits)| (cell, each(digits).collect())).collect();
        let effort = found.effort * (1.0 + FOLLOWING_ON * (count - 1) as f32);
        let (idea, new_sum) = (outline::idea(&writer, pattern), pattern.subject().filter(|&id| writer.is_new(id)));
        let Writer { visit, mut terms, supposition, .. } = writer;
        if let Some(Supposition { supposed, lines, steps }) = supposition {
            (step.supposed, step.lines, step.consequences) = ([supposed].into(), lines, steps);
        }
        terms.extend(glossary::used_by(kind));
        let told = Told { step, idea, effort, terms, as_single };
        match self.told.last_mut().filter(|_| carries_on) {
            Some(last) => carry_on(last, told),
            None => self.told.push(told),
        }
        self.stated.extend(new_sum.map(|id| (id, self.position.open)));
        self.visit = visit.filter(|_| effect.placed.is_none());
        self.position.apply(&self.facts.peers, &effect);
        count
    }
}

/// The deductions in words, for a reader who knows the `known` sums. With a `focus`, no other digit is given away.
pub fn narrate(
    facts: &Facts,
    start: &Candidates,
    known: &[SumId],
    mut deductions: &[Deduction],
    focus: Option<Cell>,
) -> Vec<Told> {
    let stated = known.iter().map(|&id| (id, start.open)).collect();
    let mut narrator = Narrator { facts, position: start.clone(), stated, focus, visit: None, told: Vec::new() };
    while !deductions.is_empty() {
        deductions = &deductions[narrator.tell(deductions)..];
    }
    narrator.told
}

/// The first of the steps that take the most effort.
pub fn hardest<'a>(told: impl DoubleEndedIterator<Item = &'a Told>) -> Option<&'a Told> {
    told.rev().max_by(|a, b| a.effort.total_cmp(&b.effort))
}

/// Whether it is the kind of step that every solver takes without being told.
pub fn is_routine(told: &Told) -> bool {
    use Technique::*;
    told.as_single.is_some()
        || matches!(
            told.step.kind,
            ForcedCage | CageCombinations | CageComplement | RequiredDigit | CageHiddenSingle | CagePlacement
        )
}

/// The step whose idea unlocks the others: the hardest that is not routine, or else the last.
pub fn leading(told: &[Told]) -> Option<&Told> {
    hardest(told.iter().filter(|told| !is_routine(told))).or(told.last())
}
