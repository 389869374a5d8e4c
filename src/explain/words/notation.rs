//! Digits, sums and arithmetic as solvers write them.

use crate::base::prose::{capitalised, list};
use crate::explain::technique::Technique;
use crate::explain::workings::CellSum;
use crate::puzzle::digits::{Digits, each, spelled};
use crate::puzzle::house::Region;
use crate::puzzle::{Cell, Cells};

/// "{15/24}".
pub fn braced(sets: impl IntoIterator<Item = Digits>) -> String {
    let mut sets: Vec<String> = sets.into_iter().map(spelled).collect();
    sets.sort();
    format!("{{{}}}", sets.join("/"))
}

/// "4", "4 or 8".
pub fn any_of(digits: Digits) -> String {
    list(each(digits), "or")
}

/// "4", "4 and 8".
pub fn all_of(digits: Digits) -> String {
    list(each(digits), "and")
}

/// What is said of a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    Is(Digits),
    IsNot(Digits),
    /// The digits are placed in cells that it sees.
    Sees(Digits),
}

impl Remark {
    /// The digits that the cell is not.
    pub fn denied(self) -> Digits {
        match self {
            Remark::Is(kept) => !kept,
            Remark::IsNot(lost) | Remark::Sees(lost) => lost,
        }
    }
}

/// "r1c1 and r1c2 are {12}, and r1c3 is not 4".
pub fn remarks(remarks: impl IntoIterator<Item = (Cell, Remark)>) -> String {
    let mut groups: Vec<(Remark, Cells)> = Vec::new();
    for (cell, remark) in remarks {
        match groups.iter_mut().find(|(said, _)| *said == remark) {
            Some((_, cells)) => cells.insert(cell),
            None => groups.push((remark, Cells::of(cell))),
        }
    }
    let clause = |&(remark, cells): &(Remark, Cells)| {
        let (is, sees) = if cells.len() == 1 { ("is", "sees") } else { ("are", "see") };
        let names = list(cells.iter(), "and");
        match remark {
            Remark::Is(digits) if digits.count_ones() == 1 => format!("{names} {is} {}", spelled(digits)),
            Remark::Is(digits) => format!("{names} {is} {}", braced([digits])),
            Remark::IsNot(digits) => format!("{names} {is} not {}", any_of(digits)),
            Remark::Sees(digits) => format!("{names} {sees} {}", all_of(digits)),
        }
    };
    let clauses: Vec<String> = groups.iter().map(clause).collect();
    match &clauses[..] {
        // A comma keeps the clauses apart where they have lists of their own.
        [one, other] if one.contains(" and ") || other.contains(" and ") => format!("{one}, and {other}"),
        _ => list(clauses, "and"),
    }
}

/// "r1c1+2*r1c2 - r2c1".
pub fn left_side(sum: &CellSum) -> String {
    let with_sign = |sign: i32| -> Vec<String> {
        let terms = sum.terms.iter().filter(|(_, factor)| factor.signum() == sign);
        let written = |(cell, factor): (&Cell, &i32)| match factor.abs() {
            1 => cell.to_string(),
            factor => format!("{factor}*{cell}"),
        };
        terms.map(written).collect()
    };
    let (added, subtracted) = (with_sign(1).join("+"), with_sign(-1));
    if subtracted.is_empty() { added } else { format!("{added} - {}", grouped(&subtracted)).trim().to_owned() }
}

/// "r1c1+r1c2 = 9". If every cell is subtracted, both sides change their signs.
pub fn equation(sum: &CellSum) -> String {
    if !sum.terms.is_empty() && sum.terms.values().all(|&factor| factor < 0) {
        return equation(&CellSum::new(sum.terms.iter().map(|(&cell, factor)| (cell, -factor)), -sum.total));
    }
    format!("{} = {}", left_side(sum), sum.total)
}

/// "17", "(17+9)".
pub fn grouped(terms: &[impl ToString]) -> String {
    let joined = terms.iter().map(ToString::to_string).collect::<Vec<_>>().join("+");
    if terms.len() > 1 { format!("({joined})") } else { joined }
}

/// The amounts taken from a total, as " - placed (4+8) + placed 3". A negative one is added.
pub fn less(label: &str, amounts: &[i32]) -> String {
    let mut text = String::new();
    for (sign, operator) in [(1, '-'), (-1, '+')] {
        let terms: Vec<i32> =
            amounts.iter().filter(|amount| amount.signum() == sign).map(|amount| amount.abs()).collect();
        if !terms.is_empty() {
            text += &format!(" {operator} {label} {}", grouped(&terms));
        }
    }
    text
}

/// "45 - (17+17+9)", or if `reversed`, "(20+30+45) - 2*45".
pub fn houses_less_cages(region: Region, cages: &[i32], reversed: bool) -> String {
    let houses = match region.house_count() {
        1 => "45".to_owned(),
        count => format!("{count}*45"),
    };
    match (cages.is_empty(), reversed) {
        (true, false) => houses,
        (true, true) => format!("0 - {houses}"),
        (false, false) => format!("{houses} - {}", grouped(cages)),
        (false, true) => format!("{} - {houses}", grouped(cages)),
    }
}

/// "innies of box 3: r3c7 = 45 - (17+17+9) = 2".
pub fn rule_of_45(technique: Technique, region: Region, sum: &CellSum, arithmetic: &str) -> String {
    let heading = match technique {
        Technique::Innies if sum.terms.len() == 1 => "innie".to_owned(),
        Technique::Outies if sum.terms.len() == 1 => "outie".to_owned(),
        _ => technique.to_string(),
    };
    format!("{heading} of {}: {}", region.name(), worked(sum, arithmetic))
}

/// "r3c7 = 17 - 9 = 8".
pub fn worked(sum: &CellSum, arithmetic: &str) -> String {
    if arithmetic == sum.total.to_string() {
        return equation(sum);
    }
    format!("{} = {arithmetic} = {}", left_side(sum), sum.total)
}

/// A clause that opens a sentence. If it starts with a cell's name, that keeps its small "r".
fn opening(clause: &str) -> String {
    let opens_with_a_cell = clause.get(..4).is_some_and(|word| word.parse::<Cell>().is_ok());
    if opens_with_a_cell { clause.to_owned() } else { capitalised(clause) }
}

/// A clause as a sentence.
pub fn sentence(clause: &str) -> String {
    opening(clause) + "."
}

/// Two claims, each in a sentence of its own, but for the first capital and the last full stop. Either may be empty.
pub fn joined(first: &str, next: &str) -> String {
    if first.is_empty() || next.is_empty() { format!("{first}{next}") } else { format!("{first}. {}", opening(next)) }
}
