//! Checks a step by brute force, from nothing but what it shows.

use super::*;
use crate::puzzle::house::peers;

/// Past this many cells, trying every filling takes too long for a test.
const MOST_CELLS: usize = 10;

pub fn holds_in(sum: &CellSum, solution: &Solution) -> bool {
    sum.terms.iter().map(|(&cell, factor)| factor * i32::from(solution.digit(cell))).sum::<i32>() == sum.total
}

/// A sentence makes one claim, for which it gives at most one reason.
fn assert_plain(text: &str) {
    for sentence in text.split(". ") {
        let links: usize =
            [", so ", ", and so ", ", as ", ", which "].map(|link| sentence.matches(link).count()).iter().sum();
        assert!(
            links <= 1 && !sentence.contains(';') && !sentence.contains("({") && !sentence.contains("{}"),
            "{sentence}"
        );
    }
}

pub fn assert_sound(step: &Step, solution: &Solution) {
    let text = &step.text;
    assert!(step.placed.iter().all(|(&cell, &digit)| solution.digit(cell) == digit), "{text}");
    assert!(step.candidates.iter().all(|(&cell, digits)| digits.contains(&solution.digit(cell))), "{text}");
    assert!(step.sums.iter().all(|sum| holds_in(sum, solution)), "{text}");
    for (cell, digits) in &step.removed {
        assert!(!digits.contains(&solution.digit(*cell)), "{text}");
        assert!(digits.iter().all(|digit| step.candidates[cell].contains(digit)), "{text}");
    }
    assert_plain(text);
    if step.supposed.is_empty() {
        assert_arithmetic(text, solution);
    }
}

/// The value of "45 - (17+9) - placed 4" or "2*r1c1 - (r2c1+r2c2)".
fn value(expression: &str, solution: &Solution) -> Option<i32> {
    let factor = |text: &str| text.parse().ok().or_else(|| Some(i32::from(solution.digit(text.parse().ok()?))));
    let term = |text: &str| text.split('*').map(factor).product::<Option<i32>>();
    let (mut total, mut sign) = (0, 1);
    for word in expression.split(' ') {
        match word {
            "+" => sign = 1,
            "-" => sign = -1,
            "placed" | "split" => {}
            _ => total += sign * word.trim_matches(['(', ')']).split('+').map(term).sum::<Option<i32>>()?,
        }
    }
    Some(total)
}

/// Every "a = b = c" in a text is true of the solution.
pub fn assert_arithmetic(text: &str, solution: &Solution) {
    let is_arithmetic = |word: &&str| ["+", "-", "placed", "split"].contains(word) || value(word, solution).is_some();
    let sides: Vec<&str> = text.split(" = ").collect();
    for at in 1..sides.len() {
        let mut left: Vec<&str> = sides[at - 1].rsplit(' ').take_while(is_arithmetic).collect();
        left.reverse();
        // The last side is one number.
        let right = value(sides[at], solution).filter(|_| at + 1 < sides.len());
        let right = right.or_else(|| sides[at].split([' ', ',', ';', ':', '.', ')']).next()?.parse().ok());
        assert_eq!(value(&left.join(" "), solution), right, "{text}");
    }
}

/// What a step shows, as a small puzzle of its own.
struct Shown {
    cells: Vec<(Cell, Vec<u8>)>,
    sums: Vec<CellSum>,
    peers: [Cells; 81],
}

impl Shown {
    fn can_fill(&self, grid: &mut Entries, at: usize) -> bool {
        let is_met = |sum: &CellSum| {
            let values = sum.terms.iter().map(|(cell, factor)| Some(factor * i32::from(*grid.get(cell)?)));
            values.sum::<Option<i32>>().is_none_or(|total| total == sum.total)
        };
        if !self.sums.iter().all(is_met) {
            return false;
        }
        let Some((cell, digits)) = self.cells.get(at) else { return true };
        digits.iter().any(|&digit| {
            if self.peers[cell.index()].iter().any(|peer| grid.get(&peer) == Some(&digit)) {
                return false;
            }
            grid.insert(*cell, digit);
            let fills = self.can_fill(grid, at + 1);
            grid.remove(cell);
            fills
        })
    }
}

fn sums_shown(step: &Step) -> Vec<CellSum> {
    let as_sum = |cage: &Cage| CellSum::new(cage.cells().map(|cell| (cell, 1)), cage.sum().unwrap() as i32);
    step.sums.iter().cloned().chain(step.cages.iter().map(as_sum)).collect()
}

/// Someone who pencils in each step.
#[derive(Clone)]
struct Reader {
    peers: [Cells; 81],
    placed: Entries,
    marks: Marks,
    /// A combination that was struck out is named in the words alone.
    has_struck_a_set: bool,
}

impl Reader {
    /// Whether the step's own cells and sums can be filled, with one cell held to some digits.
    fn can_fill(&self, step: &Step, held: Option<(Cell, Vec<u8>)>) -> bool {
        let mut cells: Vec<(Cell, Vec<u8>)> = step.candidates.clone().into_iter().collect();
        let unshown = step.placed.keys().filter(|cell| !step.candidates.contains_key(cell));
        cells.extend(unshown.map(|&cell| (cell, (1..=9).collect())));
        let uses_a_sum = !step.cages.is_empty() || !step.sums.is_empty();
        if cells.len() > MOST_CELLS || self.has_struck_a_set && uses_a_sum {
            return false;
        }
        cells.sort_by_key(|(_, digits)| digits.len());
        if let Some((cell, allowed)) = held {
            cells.sort_by_key(|(other, _)| *other != cell);
            cells[0].1.retain(|digit| allowed.contains(digit));
        }
        Shown { cells, sums: sums_shown(step), peers: self.peers }.can_fill(&mut self.placed.clone(), 0)
    }

    fn check_contradiction(&self, step: &Step) {
        assert!(
            step.supposed.iter().map(|(&cell, &digit)| (cell, vec![digit])).all(|(cell, supposed)| {
                step.removed.get(&cell) == Some(&supposed) || step.placed.contains_key(&cell)
            })
        );
        assert_eq!(step.text, step.lines.join(" "));
        let mut supposing = self.clone();
        supposing.placed.extend(&step.supposed);
        step.consequences.iter().for_each(|consequence| supposing.follow(consequence));
        let impasse = step.consequences.last().unwrap();
        assert!(impasse.kind() == Technique::Contradiction && !supposing.can_fill(impasse, None), "{}", step.text);
    }

    /// Checks that a step starts from the marks so far and follows from what it shows, and writes it in.
    fn follow(&mut self, step: &Step) {
        for (cell, shown) in &step.candidates {
            let mut left = self.marks.get(cell).cloned().unwrap_or_else(|| (1..=9).collect());
            left.retain(|digit| self.peers[cell.index()].iter().all(|peer| self.placed.get(&peer) != Some(digit)));
            assert_eq!(shown, &left, "{cell} in: {}", step.text);
        }
        if step.supposed.is_empty() {
            let others = |(&cell, &placed): (&Cell, &u8)| (cell, (1..=9).filter(|&digit| digit != placed).collect());
            for (cell, denied) in step.removed.clone().into_iter().chain(step.placed.iter().map(others)) {
                assert!(!self.can_fill(step, Some((cell, denied))), "{cell} does not follow from: {}", step.text);
            }
            self.has_struck_a_set |= step.text.contains("would leave") || step.text.contains("only places");
        } else {
            self.check_contradiction(step);
        }
        for (cell, removed) in &step.removed {
            let left = step.candidates[cell].iter().filter(|digit| !removed.contains(digit));
            self.marks.insert(*cell, left.copied().collect());
        }
        for (&cell, &digit) in &step.placed {
            assert_eq!(self.placed.insert(cell, digit), None, "{}", step.text);
        }
    }
}

/// Pencils in the steps, and checks that each is true, starts from the marks so far, and follows from what it shows.
pub fn followed(start: &Position, steps: &[Step], solution: &Solution) -> Position {
    let placed = start.entries.clone().into_iter().chain(start.puzzle.givens()).collect();
    let mut reader =
        Reader { peers: peers(&start.puzzle), placed, marks: start.marks.clone(), has_struck_a_set: false };
    for step in steps {
        assert_sound(step, solution);
        reader.follow(step);
    }
    reader.placed.retain(|&cell, _| start.puzzle.given(cell).is_none());
    Position { entries: reader.placed, marks: reader.marks, ..start.clone() }
}
