//! Checks a step by brute force, from nothing but what it shows.

use super::*;
use crate::puzzle::house::peers;

/// Past this many cells, trying every filling takes too long for a test.
const MOST_CELLS: usize = 10;

pub fn assert_sound(step: &Step, solution: &Solution) {
    let text = &step.text;
    assert!(step.placed.iter().all(|(&cell, &digit)| solution.digit(cell) == digit), "{text}");
    assert!(step.candidates.iter().all(|(&cell, digits)| digits.contains(&solution.digit(cell))), "{text}");
    assert!(step.sums.iter().all(|sum| sum.holds_in(solution)), "{text}");
    for (cell, digits) in &step.removed {
        assert!(!digits.contains(&solution.digit(*cell)), "{text}");
        assert!(digits.iter().all(|digit| step.candidates[cell].contains(digit)), "{text}");
    }
    assert_arithmetic(text, solution);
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

fn assert_follows(step: &Step, puzzle: &Puzzle, placed: &Entries) {
    let as_sum = |cage: &Cage| CellSum::new(cage.cells().map(|cell| (cell, 1)), cage.sum().unwrap() as i32);
    let sums: Vec<CellSum> = step.sums.iter().cloned().chain(step.cages.iter().map(as_sum)).collect();
    let mut cells: Vec<(Cell, Vec<u8>)> = step.candidates.clone().into_iter().collect();
    cells.extend(
        step.placed.keys().filter(|cell| !step.candidates.contains_key(cell)).map(|&cell| (cell, (1..=9).collect())),
    );
    if cells.len() > MOST_CELLS {
        return;
    }
    let others = |(&cell, &placed): (&Cell, &u8)| (cell, (1..=9).filter(|&digit| digit != placed).collect());
    for (cell, denied) in step.removed.clone().into_iter().chain(step.placed.iter().map(others)) {
        let mut cells = cells.clone();
        cells.sort_by_key(|(other, digits)| (*other != cell, digits.len()));
        cells[0].1.retain(|digit| denied.contains(digit));
        let shown = Shown { cells, sums: sums.clone(), peers: peers(puzzle) };
        assert!(!shown.can_fill(&mut placed.clone(), 0), "{cell} does not follow from: {}", step.text);
    }
}

/// Pencils in the steps, and checks that each is true, starts from the marks so far, and follows from what it shows.
pub fn followed(start: &Position, steps: &[Step], solution: &Solution) -> Position {
    let (mut position, peers) = (start.clone(), peers(&start.puzzle));
    let mut has_struck_a_set = false;
    for step in steps {
        assert_sound(step, solution);
        let placed: Entries = position.entries.clone().into_iter().chain(start.puzzle.givens()).collect();
        for (cell, shown) in &step.candidates {
            let marks = position.marks.get(cell).filter(|marks| marks.contains(&solution.digit(*cell)));
            let mut left = marks.cloned().unwrap_or_else(|| (1..=9).collect());
            left.retain(|digit| peers[cell.index()].iter().all(|peer| placed.get(&peer) != Some(digit)));
            assert_eq!(shown, &left, "{cell} in: {}", step.text);
        }
        // A combination that was struck out is named in the words alone.
        let strikes_a_set = matches!(step.kind(), Technique::ConflictingCombination | Technique::CageIntersection);
        if !has_struck_a_set || step.cages.is_empty() && step.sums.is_empty() {
            assert_follows(step, &start.puzzle, &placed);
        }
        has_struck_a_set |= strikes_a_set || step.text.contains("would leave") || step.text.contains("only places");
        for (cell, removed) in &step.removed {
            let left = step.candidates[cell].iter().filter(|digit| !removed.contains(digit));
            position.marks.insert(*cell, left.copied().collect());
        }
        for (&cell, &digit) in &step.placed {
            assert!(!placed.contains_key(&cell), "{}", step.text);
            position.entries.insert(cell, digit);
        }
    }
    position
}
