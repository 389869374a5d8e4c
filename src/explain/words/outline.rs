//! What goes with a sentence: its technique, the idea that leads to it, and what to draw.

use std::collections::BTreeSet;

use super::writer::{LARGE_CAGE, Writer};
use crate::base::prose::list;
use crate::explain::logic::candidates::{Effect, SumId};
use crate::explain::logic::moves::Move;
use crate::explain::logic::sums::SumSource;
use crate::explain::step::Step;
use crate::explain::technique::Technique;
use crate::puzzle::House;
use crate::puzzle::digits::each;
use crate::puzzle::house::{Region, house_name};
use crate::puzzle::{Cage, Cells};

/// Past this many houses, shading them all shows less than the sum's own cells do.
const MOST_HOUSES_TO_LOOK_AT: usize = 3;

pub fn technique(writer: &Writer, pattern: &Move, effect: &Effect) -> Technique {
    let view = &writer.view;
    match *pattern {
        Move::Combinations(id) | Move::Fit(id) if writer.is_new(id) => view.sum(id).technique(view.position.open),
        Move::Combinations(id) | Move::Fit(id) if !view.facts.is_cage(id) => Technique::SplitCage,
        Move::Combinations(_) if effect.placed.is_some() => Technique::CageRemainder,
        Move::Combinations(id) if view.cells_of(id).len() >= LARGE_CAGE => Technique::CageComplement,
        Move::Combinations(id) if view.sets(id).is_some_and(|sets| sets.len() == 1) => Technique::ForcedCage,
        Move::Combinations(_) => Technique::CageCombinations,
        Move::Fit(_) => Technique::CagePlacement,
        Move::Required { .. } if effect.placed.is_some() => Technique::CageHiddenSingle,
        Move::Required { .. } => Technique::RequiredDigit,
        Move::NakedSingle(_) => Technique::NakedSingle,
        Move::HiddenSingle { .. } => Technique::HiddenSingle,
        Move::Intersection { .. } => Technique::Intersection,
        Move::NakedSubset(_) => Technique::NakedSubset,
        Move::HiddenSubset { .. } => Technique::HiddenSubset,
        Move::HouseFillsSum { .. } => Technique::CageIntersection,
        Move::Conflict { .. } => Technique::ConflictingCombination,
        Move::SharedSubset { .. } => Technique::CageSubset,
        Move::Blocker { .. } => Technique::CageBlocker,
        Move::Fish { .. } => Technique::Fish,
        Move::Wing { .. } => Technique::Wing,
        Move::Chain(_) => Technique::Chain,
        Move::Contradiction(_) | Move::Impasse(_) => Technique::Contradiction,
    }
}

fn short_name(writer: &Writer, id: SumId) -> String {
    match writer.view.facts.is_cage(id) {
        true => writer.cage_name(id),
        false if writer.view.cells_of(id).len() == 1 => {
            format!("the sum with {} in it", writer.view.cells_of(id).join(""))
        }
        false => format!("the sum of {}", list(writer.view.cells_of(id).iter(), "and")),
    }
}

fn idea_of_new_sum(writer: &Writer, id: SumId) -> String {
    let sum = writer.view.sum(id);
    match (&sum.source, sum.technique(writer.view.position.open)) {
        (SumSource::Region { region, .. }, Technique::Innies) => format!("Add up the cages of {}.", region.name()),
        (SumSource::Region { region, .. }, Technique::Outies) => {
            format!("Add up the cages that cover {}.", region.name())
        }
        (SumSource::Region { region, .. }, Technique::Overlap) => format!("Add up {} together.", region.name()),
        (SumSource::Region { region, .. }, _) => format!("Compare the innies and outies of {}.", region.name()),
        (&SumSource::Split { whole, .. }, _) => format!("Split {}.", short_name(writer, whole)),
        _ => format!("Use {}.", short_name(writer, id)),
    }
}

/// The question or advice that would lead a player to a move, without its answer.
pub fn idea(writer: &Writer, pattern: &Move) -> String {
    let name = |id: SumId| short_name(writer, id);
    if let Some(id) = pattern.subject().filter(|&id| writer.is_new(id)) {
        return idea_of_new_sum(writer, id);
    }
    match *pattern {
        Move::NakedSingle(cell) => format!("What can {cell} still be?"),
        Move::HiddenSingle { house, digit }
        | Move::Intersection { house, digit }
        | Move::HouseFillsSum { house, digit, .. } => format!("Where can {digit} go in {}?", house_name(house)),
        Move::NakedSubset(cells) => format!("Which digits do {} share?", list(cells.iter(), "and")),
        Move::HiddenSubset { house, digits } => {
            format!("Where can {} go in {}?", list(each(digits), "and"), house_name(house))
        }
        Move::Combinations(id) if writer.view.cells_of(id).len() == 1 && writer.view.facts.is_cage(id) => {
            format!("Finish {}.", name(id))
        }
        Move::Combinations(id) | Move::Fit(id) if !writer.view.facts.is_cage(id) => format!("Use {} again.", name(id)),
        Move::Combinations(id) => format!("Which digits can make {}?", name(id)),
        Move::Fit(id) => format!("How can you fill {}?", name(id)),
        Move::Required { sum, .. } | Move::Blocker { sum, .. } => format!("What must {} hold?", name(sum)),
        Move::Conflict { sum, .. } => format!("Which combinations of {} clash with its neighbours?", name(sum)),
        Move::SharedSubset { digits, .. } => format!("Which cages and cells use up {}?", list(each(digits), "and")),
        Move::Fish { digit, houses } => format!("Where can {digit} go in {}?", Region::of_houses(houses).name()),
        Move::Wing { pivot, .. } => format!("Try each candidate of {pivot}."),
        Move::Chain(ref links) => format!("What if {} is not {}?", links[0].0.0, links[0].0.1),
        Move::Contradiction(ref line) => format!("What if {} were {}?", line.supposed.0, line.supposed.1),
        Move::Impasse(_) => "What is impossible now?".to_owned(),
    }
}

/// A step with what to draw for some moves, but no words and no effect yet.
pub fn figure(writer: &Writer, patterns: &[&Move], kind: Technique) -> Step {
    let view = &writer.view;
    let (mut houses, mut cells, mut cages, mut sums) = (0, Cells::NONE, Vec::new(), Vec::new());
    let mut drawn = BTreeSet::new();
    for pattern in patterns {
        houses |= pattern.houses();
        cells |= pattern.cells(view) | Region::of_houses(pattern.houses()).cells;
        for id in pattern.sums().filter(|&id| drawn.insert(id)) {
            let sum = view.sum(id);
            match &sum.source {
                SumSource::Cage => {
                    cages.push(id);
                    cells |= sum.plus;
                    continue;
                }
                SumSource::Region { region, cages: added, .. } if writer.is_new(id) => {
                    houses |= region.houses();
                    cages.extend(added);
                    cells |= if region.house_count() <= MOST_HOUSES_TO_LOOK_AT { region.cells } else { Cells::NONE };
                }
                &SumSource::Split { whole, .. } if writer.is_new(id) && view.facts.is_cage(whole) => cages.push(whole),
                _ => {}
            }
            sums.push(sum.over(view.position, view.position.open));
        }
    }
    let cage = |id: SumId| Cage::over(Some(view.sum(id).total as u32), view.sum(id).plus);
    Step {
        technique: kind.code().to_owned(),
        text: String::new(),
        placed: [].into(),
        removed: [].into(),
        cells: cells.to_vec(),
        houses: House::each_of(houses),
        cages: cages.into_iter().map(cage).collect(),
        sums,
        candidates: [].into(),
        supposed: [].into(),
        lines: Vec::new(),
        consequences: Vec::new(),
        kind,
    }
}
