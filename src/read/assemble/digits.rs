//! From the odds of each cell's role to givens, entries and unclear cells.

use super::likeness;
use crate::puzzle::{Cell, Cells, Entries, Puzzle, Solution};
use crate::read::evidence::{DigitEvidence, Evidence, Role};
use crate::read::odds::log_sum;

/// The logit from which a digit is stated to be a given.
pub const SURE_GIVEN: f32 = 3.0;
/// Below this logit of being a given, a cell is stated not to be one.
const NO_GIVEN: f32 = -SURE_ROLE;
/// A digit this unlikely to be a given is still put to the search, in case the puzzle needs it.
const FAINTEST_GIVEN: f32 = -7.0;
/// Typed digits can look exactly like givens, so type is a player's only if it is this much likelier so.
const TYPED_MARGIN: f32 = 3.0;
/// The logit from which a cell is stated to hold an entry, or to hold nothing.
const SURE_ROLE: f32 = 2.2;
/// Ghosts and notes show the right digit one time in nine, and real digits nearly always.
const AGREEMENT: f32 = 2.2;
/// In a grid that has been played in, a wrong digit is some 250 times commoner than a misprinted given.
const CONTRADICTION: f32 = 5.5;
/// Players are right some 250 times as often as they write any one wrong digit, so a mistake takes more evidence:
/// this logit that it is an entry, and this lead of its digit over every other.
const SURE_WRONG_ROLE: f32 = 5.5;
const SURE_WRONG_LEAD: f32 = 5.5;
/// Each hand has its own shapes, so a written mistake must also cost this much to read as the right digit.
const SURE_WRONG_WRITING: f32 = 11.0;
/// The log probability from which a digit is stated to be the right one. It is lower for a sure given, as that is
/// so seldom wrong.
const LEGIBLE_RIGHT: f32 = -0.3;
const LEGIBLE_GIVEN: f32 = -0.7;
/// With no solution to compare it with, an entry must be this far ahead of every other digit.
const LEGIBLE_ENTRY: f32 = 2.2;
/// From this logit of being covered, a cell may hide a digit.
const MAY_BE_COVERED: f32 = -1.5;

/// Which digits a search takes as clues.
#[derive(Clone, Copy, PartialEq)]
pub enum Givens {
    /// Those that are surely print. If they are enough, the rest cannot make the reading uncertain.
    Sure,
    /// Any that may be, each at its price.
    Priced,
    /// None: the digits are all a player's.
    None,
}

fn looks_typed(digit: &DigitEvidence) -> bool {
    digit.odds(&[Role::Typed]) - digit.odds(&[Role::Given]) > TYPED_MARGIN
}

/// The logit that it is a given. `agreement` is what its digit counts against its being no digit at all.
fn print_logit(digit: &DigitEvidence, agreement: f32) -> f32 {
    if looks_typed(digit) {
        return digit.logit(&[Role::Given]).min(NO_GIVEN);
    }
    let nothing = digit.odds(&[Role::Blank, Role::Notes, Role::Ghost, Role::Other]) - agreement;
    digit.odds(&[Role::Given, Role::Typed]) - log_sum([digit.odds(&[Role::Written]), nothing])
}

impl Givens {
    /// The logit at which the search may take this digit for a given, if it may.
    pub fn logit(self, digit: &DigitEvidence) -> Option<f32> {
        match self {
            Givens::Sure => Some(print_logit(digit, 0.0)).filter(|&logit| logit >= SURE_GIVEN),
            Givens::Priced => Some(digit.logit(&[Role::Given])).filter(|&logit| logit > FAINTEST_GIVEN),
            Givens::None => None,
        }
    }
}

/// The cells that could be givens, but not surely.
pub fn possible_givens(evidence: &Evidence) -> Cells {
    let is_possible =
        |digit: &DigitEvidence| digit.logit(&[Role::Given]) > NO_GIVEN && Givens::Sure.logit(digit).is_none();
    Cell::all().filter(|&cell| is_possible(evidence.digit(cell))).collect()
}

/// Whether it is a digit, and can be read with no solution to compare it with.
pub fn is_plain_digit(digit: &DigitEvidence) -> bool {
    digit.logit(&Role::DIGITS) >= SURE_ROLE && digit.lead() >= LEGIBLE_ENTRY
}

fn is_played_in(evidence: &Evidence) -> bool {
    evidence.digits.iter().any(|digit| digit.logit(&[Role::Typed, Role::Written]) >= SURE_ROLE)
}

/// The cells in which something may hide a clue.
pub fn hidden(evidence: &Evidence) -> Cells {
    evidence.covered.above(MAY_BE_COVERED)
}

enum Holding {
    Given(u8),
    Entry(u8),
    Nothing,
    Unclear,
}

/// Each cell's large digit, as far as it can be stated.
#[derive(Default)]
pub struct Settled {
    pub givens: Vec<(Cell, u8)>,
    pub entries: Entries,
    pub unclear: Cells,
}

pub struct Settler<'a> {
    pub evidence: &'a Evidence,
    /// The reading, with the givens that the search took.
    pub puzzle: &'a Puzzle,
    pub givens: Givens,
}

impl Settler<'_> {
    /// `need` gives the evidence for a given that comes of the puzzle's having one solution only with it.
    pub fn with_solution(&self, solution: &Solution, need: impl Fn(Cell) -> f32) -> Settled {
        self.settle(|cell| self.solved(cell, solution, &need))
    }

    pub fn without_solution(&self) -> Settled {
        self.settle(|cell| self.unsolved(cell))
    }

    fn settle(&self, find: impl Fn(Cell) -> Holding) -> Settled {
        let mut settled = Settled::default();
        let hidden = hidden(self.evidence);
        for cell in Cell::all() {
            match find(cell) {
                Holding::Given(digit) => settled.givens.push((cell, digit)),
                Holding::Entry(digit) => _ = settled.entries.insert(cell, digit),
                Holding::Nothing if !hidden.contains(cell) => {}
                Holding::Nothing | Holding::Unclear => settled.unclear.insert(cell),
            }
        }
        settled
    }

    fn print_logit(&self, digit: &DigitEvidence, agreement: f32) -> f32 {
        if self.givens == Givens::None { NO_GIVEN } else { print_logit(digit, agreement) }
    }

    fn solved(&self, cell: Cell, solution: &Solution, need: impl Fn(Cell) -> f32) -> Holding {
        let digit = &likeness::compare_writing(self.evidence, solution, cell);
        let (seen, right) = (digit.best().0, solution.digit(cell));
        let agreement = if seen == right { AGREEMENT } else { 0.0 };
        let print = self.print_logit(digit, agreement);
        // One digit in nine of those imagined in a smudge is the right one.
        let legible = if digit.logit(&[Role::Given]) >= SURE_GIVEN { LEGIBLE_GIVEN } else { LEGIBLE_RIGHT };
        let is_right = seen == right && digit.best().1 > legible;
        if print >= SURE_GIVEN && is_right {
            return Holding::Given(right);
        }
        if self.puzzle.given(cell).is_some() {
            let need = need(cell);
            let is_sure = need > 0.0 && digit.logit(&[Role::Given]).max(print) + need >= SURE_GIVEN;
            return if is_sure { Holding::Given(right) } else { Holding::Unclear };
        }
        if digit.logit(&Role::NOTHING) >= SURE_ROLE && print <= NO_GIVEN {
            return Holding::Nothing;
        }
        let present = digit.logit(&Role::DIGITS);
        let is_entry = if seen == right {
            print <= NO_GIVEN && present + AGREEMENT >= SURE_ROLE && is_right
        } else {
            let contradiction = if is_played_in(self.evidence) { CONTRADICTION } else { 0.0 };
            let is_no_given = print.min(digit.logit(&[Role::Given]) - contradiction) <= NO_GIVEN;
            let is_type = digit.logit(&[Role::Written]) < -SURE_ROLE;
            let is_legible = digit.lead() >= SURE_WRONG_LEAD && (is_type || digit.cost_of(right) >= SURE_WRONG_WRITING);
            is_no_given && present >= SURE_WRONG_ROLE && is_legible
        };
        if is_entry { Holding::Entry(seen) } else { Holding::Unclear }
    }

    fn unsolved(&self, cell: Cell) -> Holding {
        let digit = self.evidence.digit(cell);
        let print = self.print_logit(digit, 0.0);
        // The best guess keeps faint print, but never what may be handwriting.
        let is_not_by_hand = digit.odds(&[Role::Given, Role::Typed]) - digit.odds(&[Role::Written]) >= SURE_GIVEN;
        if print > 0.0 && is_not_by_hand {
            Holding::Given(self.puzzle.given(cell).unwrap_or(digit.best().0))
        } else if print > NO_GIVEN {
            Holding::Unclear
        } else if digit.logit(&Role::NOTHING) >= SURE_ROLE {
            Holding::Nothing
        } else if is_plain_digit(digit) {
            Holding::Entry(digit.best().0)
        } else {
            Holding::Unclear
        }
    }
}
