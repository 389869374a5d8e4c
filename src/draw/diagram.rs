//! A passage of a lesson as SVG, in grid coordinates. `lesson.css` gives the classes their looks.

use std::fmt::Write;

use super::printable::path_data;
use super::shapes::{outline, within};
use crate::explain::{Lesson, Step};
use crate::puzzle::house::peers;
use crate::puzzle::{Cell, Cells, Entries, Marks, Puzzle};

const CAGE_INSET: f32 = 0.07;
const SUM_INSET: f32 = 0.025;

/// The grid as a reader who follows the lesson has it.
pub struct DiagramBoard<'a> {
    puzzle: &'a Puzzle,
    peers: [Cells; 81],
    cage_digits: &'a Marks,
    digits: Entries,
    marks: Marks,
    /// The cells that the last passage filled.
    fresh: Cells,
}

fn shape(class: &str, cells: Cells, inset: f32) -> String {
    let element = |path| format!("<path class=\"{class}\" d=\"{}\"/>", path_data(&path));
    outline(cells, inset).map(element).unwrap_or_default()
}

/// Text is set a hundred times larger and scaled down, since browsers enlarge tiny fonts.
fn label(class: &str, (x, y): (f32, f32), text: impl std::fmt::Display) -> String {
    format!("<text class=\"{class}\" x=\"{:.0}\" y=\"{:.0}\">{text}</text>", x * 100.0, y * 100.0)
}

fn scaled(labels: &str) -> String {
    format!("<g transform=\"scale(.01)\">{labels}</g>")
}

fn group(class: &str, contents: &str) -> String {
    format!("<g class=\"{class}\">{contents}</g>")
}

/// The sums that some steps work out, and where a contradiction ends.
fn outlines(steps: &[Step]) -> String {
    let mut svg = String::new();
    for sum in steps.iter().flat_map(|step| &step.sums) {
        let side = |sign: i32| sum.terms.iter().filter(move |term| term.1.signum() == sign).map(|term| *term.0);
        svg += &shape("added", side(1).collect(), SUM_INSET);
        svg += &shape("subtracted", side(-1).collect(), SUM_INSET);
    }
    for impasse in steps.iter().filter_map(|step| step.consequences.last()) {
        svg += &shape("impasse", impasse.cells.iter().copied().collect(), 0.0);
    }
    svg
}

fn place(cell: Cell, x: f32, y: f32) -> (f32, f32) {
    let at = within(cell, x, y);
    (at.x, at.y)
}

/// Each candidate has its own place, as on a keypad, clear of the cage's sum.
fn keypad(cell: Cell, digit: u8) -> (f32, f32) {
    place(cell, 0.28 + 0.23 * f32::from((digit - 1) % 3), 0.39 + 0.215 * f32::from((digit - 1) / 3))
}

/// What every diagram shares: the lines, the cages, and the numbers of the rows and columns.
pub fn grid(puzzle: &Puzzle) -> String {
    let lines = |step: usize| (0..=9).step_by(step).map(|at| format!("M{at} 0V9M0 {at}H9")).collect::<String>();
    let mut svg = format!("<path class=\"thin\" d=\"{}\"/><path class=\"thick\" d=\"{}\"/>", lines(1), lines(3));
    if puzzle.diagonals() {
        svg += "<path class=\"thin\" d=\"M0 0L9 9M9 0L0 9\"/>";
    }
    let mut labels = String::new();
    for cage in puzzle.cages() {
        svg += &shape("cage", cage.set(), CAGE_INSET);
        labels.extend(cage.sum().map(|sum| label("clue", place(cage.head(), 0.05, 0.16), sum)));
    }
    for number in 1..=9u8 {
        let middle = f32::from(number) - 0.5;
        labels += &label("axis", (middle, -0.2), format_args!("c{number}"));
        labels += &label("axis", (-0.24, middle), format_args!("r{number}"));
    }
    svg + &scaled(&labels)
}

impl<'a> DiagramBoard<'a> {
    pub fn new(Lesson { start, cage_digits, .. }: &'a Lesson) -> DiagramBoard<'a> {
        let (puzzle, marks) = (&start.puzzle, start.marks.clone());
        let mut board = DiagramBoard {
            puzzle,
            peers: peers(puzzle),
            cage_digits,
            digits: Entries::new(),
            marks,
            fresh: Cells::NONE,
        };
        for (cell, digit) in start.entries.clone().into_iter().chain(puzzle.givens()) {
            board.enter(cell, digit);
        }
        board
    }

    fn enter(&mut self, cell: Cell, digit: u8) {
        self.digits.insert(cell, digit);
        self.marks.remove(&cell);
        for peer in self.peers[cell.index()].iter() {
            self.marks.entry(peer).and_modify(|marks| marks.retain(|&mark| mark != digit));
        }
    }

    /// Writes in what the steps of a passage find.
    pub fn follow(&mut self, steps: &[Step]) {
        self.fresh = steps.iter().flat_map(|step| step.placed.keys().copied()).collect();
        for step in steps {
            for (cell, removed) in &step.removed {
                let left = step.candidates[cell].iter().filter(|digit| !removed.contains(digit));
                self.marks.insert(*cell, left.copied().collect());
            }
            step.placed.iter().for_each(|(&cell, &digit)| self.enter(cell, digit));
        }
    }

    /// The board before some steps, and where they look. What they remove and place is in groups of the class
    /// `answer`, which take the place of those of the class `question`.
    pub fn diagram(&self, steps: &[Step], singles: &[Step]) -> String {
        let houses: Cells = steps.iter().flat_map(|step| &step.houses).map(|house| house.cells()).collect();
        let mut svg = shape("house", houses, 0.0);
        for step in steps {
            svg.extend(step.cages.iter().map(|cage| shape("used", cage.set(), CAGE_INSET)));
        }
        svg += &group("answer", &outlines(steps));
        svg += "<use href=\"#grid\"/>";
        let (mut unchanged, mut question, mut answer) = (String::new(), String::new(), String::new());
        for cell in Cell::all() {
            let (before, after) = (self.contents(cell, &[], &[]), self.contents(cell, steps, singles));
            if before == after {
                unchanged += &before;
            } else {
                question += &before;
                answer += &after;
            }
        }
        svg + &scaled(&(unchanged + &group("question", &question) + &group("answer", &answer)))
    }

    fn class_of_digit(&self, cell: Cell) -> &'static str {
        if self.puzzle.given(cell).is_some() {
            "given"
        } else if self.fresh.contains(cell) {
            "fresh"
        } else {
            "entry"
        }
    }

    fn contents(&self, cell: Cell, steps: &[Step], singles: &[Step]) -> String {
        let large = |class: &str, digit: u8| label(class, place(cell, 0.5, 0.56), digit);
        if let Some(&digit) = self.digits.get(&cell) {
            return large(self.class_of_digit(cell), digit);
        }
        let placed_by = |steps: &[Step]| steps.iter().find_map(|step| step.placed.get(&cell).copied());
        let in_play = steps.iter().find_map(|step| step.candidates.get(&cell));
        let (found, follows) = (placed_by(steps), placed_by(singles));
        let would_follow = steps.iter().find_map(|step| placed_by(&step.consequences));
        let Some(candidates) = in_play.or(self.marks.get(&cell).filter(|_| found.is_none())) else {
            return found
                .map(|digit| large("found", digit))
                .or(follows.map(|digit| large("follows", digit)))
                .unwrap_or_default();
        };
        let mut svg = String::new();
        for &digit in
            candidates.iter().filter(|digit| self.cage_digits.get(&cell).is_none_or(|digits| digits.contains(digit)))
        {
            let is_removed = |step: &Step| step.removed.get(&cell).is_some_and(|removed| removed.contains(&digit));
            let (x, y) = keypad(cell, digit);
            let (left, top) = (x * 100.0, y * 100.0);
            let ring = |class: &str| format!("<circle class=\"{class}\" cx=\"{left:.0}\" cy=\"{top:.0}\" r=\"13\"/>");
            if would_follow == Some(digit) || steps.iter().any(|step| step.supposed.get(&cell) == Some(&digit)) {
                svg += &ring("supposed");
            }
            let class = if found == Some(digit) {
                svg += &ring("ring");
                "chosen"
            } else if follows == Some(digit) {
                svg += &ring("faint-ring");
                "candidate"
            } else if steps.iter().any(is_removed) {
                _ = write!(svg, "<path class=\"strike\" d=\"M{:.0} {:.0}l18 -18\"/>", left - 9.0, top + 9.0);
                "removed"
            } else if in_play.is_some() {
                "candidate"
            } else {
                "mark"
            };
            svg += &label(class, (x, y), digit);
        }
        svg
    }
}
