//! Causes whose readings cannot be listed, such as another variant's rules. Each has odds against any statement.

use super::cells::{Digit, Digits};
use super::corrections::is_sum_set;
use super::hypothesis::{Cause, Hypothesis};
use super::weights::*;
use crate::puzzle::house::FEWEST_GIVENS;
use crate::puzzle::{Cell, Cells};
use crate::read::advice;
use crate::read::evidence::{CERTAIN, CellLogits, Evidence, edges};
use crate::read::odds::chance;
use crate::report::{Problem, ProblemKind};
use crate::solve::Verdict;

/// The odds from which a suspicion stops a statement by itself.
const FATAL: f64 = (1.0 - STATED) / STATED;
/// Sums this tall are in doubt for their shapes, as in handwriting, and not for a lack of pixels.
const SHARP_SUM_PX: f32 = 14.0;
/// Of a published classic, and of a killer.
const MOST_GIVENS: (usize, usize) = (36, 54);

struct Suspicion {
    odds: f64,
    /// How much of that is left if the reading has one solution.
    if_unique: f64,
    /// Empty if the other doubts say enough.
    problems: Vec<Problem>,
}

impl Suspicion {
    fn certain(holds: bool, if_unique: f64, problems: Vec<Problem>) -> Suspicion {
        Suspicion { odds: f64::from(holds), if_unique, problems }
    }
}

pub struct Suspicions(Vec<Suspicion>);

/// Whether no search could lead to a statement.
pub fn rule_out_any_statement(evidence: &Evidence) -> bool {
    variant(evidence).odds * FITTED.solves_anyway > FATAL
}

impl Suspicions {
    pub fn of(evidence: &Evidence, digits: &Digits, best: &Hypothesis) -> Suspicions {
        let frame = &best.frame;
        // An inferred sum uses up the check that 405 gives.
        let is_unchecked = !frame.inferred().is_empty() && (frame.inferred() | frame.changed()).len() > 1;
        // A repair is for a blemish in one place. Blur over all the sums could undo a misprint unseen.
        let doubt: f64 =
            frame.form.sums().map(|(.., clue)| clue.doubt()).filter(|&doubt| doubt < 1.0 - FITTED.illegible).sum();
        let is_small = evidence.sum_height_px.is_some_and(|height| height < SHARP_SUM_PX);
        let is_guessed = evidence.is_blurred && !frame.changed().is_empty() || is_small && doubt > FITTED.most_doubt;
        let is_crossed_out = !frame.printed.diagonals() && chance(-evidence.crossed()) < IN_DOUBT;
        let is_in_view = !evidence.is_cut_off && evidence.covered.highest() < 0.0 && frame.inferred().is_empty();
        let is_incomplete = evidence.not_drawn.is_some() || !is_in_view;
        Suspicions(vec![
            variant(evidence),
            other_clues(evidence, frame.inferred() | frame.changed()),
            hidden_wall(evidence),
            notes_in_a_wrong_sum(evidence, best),
            Suspicion::certain(!evidence.doubts.is_empty(), 1.0, evidence.doubts.clone()),
            Suspicion::certain(is_unchecked || is_guessed || is_crossed_out, 1.0, Vec::new()),
            Suspicion::certain(is_incomplete || is_no_plain_puzzle(evidence, digits, best), 0.0, Vec::new()),
        ])
    }

    pub fn odds_against(&self, verdict: &Verdict) -> f64 {
        let is_unique = matches!(verdict, Verdict::Unique(_));
        self.0.iter().map(|suspicion| suspicion.odds * if is_unique { suspicion.if_unique } else { 1.0 }).sum()
    }

    /// Those that would stop even a puzzle with one solution from being stated.
    pub fn problems(&self) -> Vec<Problem> {
        let strong = self.0.iter().filter(|suspicion| suspicion.odds * suspicion.if_unique > FATAL);
        strong.flat_map(|suspicion| suspicion.problems.clone()).collect()
    }

    /// The cells of those that stop only other verdicts.
    pub fn faint_cells(&self) -> Cells {
        let faint = self.0.iter().filter(|suspicion| suspicion.odds > FATAL / 2.0);
        Problem::cells_of(faint.flat_map(|suspicion| &suspicion.problems))
    }
}

/// Whether a failure to solve is likelier our misunderstanding than their misprint. A grid that is partly caged often
/// has a rule that we cannot see, and a copy made by hand may have been played in.
fn is_no_plain_puzzle(evidence: &Evidence, digits: &Digits, best: &Hypothesis) -> bool {
    let (form, values) = (&best.frame.form, &best.frame.values);
    let count = |role: fn(&Digit) -> f64| Cell::all().filter(|&cell| role(digits.at(cell)) > 0.5).count();
    let (givens, is_classic) = (count(|digit| digit.given), form.layout.cages.is_empty());
    let has_clues = if is_classic { givens >= FEWEST_GIVENS } else { form.excess(values).is_some() };
    // A player's digits may be in the givens' type, if those are many, or if there are pencil marks and no entry.
    let are_too_many = givens > if is_classic { MOST_GIVENS.0 } else { MOST_GIVENS.1 };
    let has_notes = Cell::all().any(|cell| evidence.chance_of_no_notes(cell) < IN_DOUBT);
    let lacks_entries = has_notes && givens > 0 && count(Digit::entry) == 0;
    let may_hide_entries = (are_too_many || lacks_entries) && form.excess(values).is_none_or(|excess| excess == 0);
    // A given that is lit up can pass for a player's.
    let may_lack_one =
        matches!(best.verdict, Verdict::Multiple(..)) && !digits.are_an_answer && count(|digit| digit.typed) > 0;
    // A wrong sum spoils one cage and the total. A wall that we misread leaves the total as it is.
    let has_odd_cages = form.misfits(values) > usize::from(form.excess(values) != Some(0));
    !has_clues
        || may_hide_entries
        || may_lack_one
        || digits.are_copied
        || has_odd_cages && best.cause == Cause::SomethingElse
}

fn unknown_mark(what: &str, cells: Cells) -> Option<Problem> {
    let message = format!("{what} {}. Check that this is a plain killer or classic sudoku.", cells.named());
    (!cells.is_empty()).then(|| Problem::new(ProblemKind::UnknownMark, cells, message))
}

fn variant(evidence: &Evidence) -> Suspicion {
    let kinds = [&evidence.signs, &evidence.marks, &evidence.other_regions];
    let likeliest = chance(kinds.map(CellLogits::highest).into_iter().fold(f32::MIN, f32::max));
    let marked = |logits: &CellLogits| Cell::all().filter(|&cell| chance(logits.at(cell)) > likeliest / 2.0).collect();
    let [mut signs, marks, regions]: [Cells; 3] = kinds.map(marked);
    let sums = evidence.sum_cells();
    let sumless = evidence.walls.regions().into_iter().filter(|region| !region.meets(sums)).count();
    let mut problems = Vec::new();
    if !signs.is_empty() && evidence.is_killer() && sumless > 1 {
        let message = "Signs on the walls and cages with no sum suggest a greater-than killer, \
                       whose rules cagescan does not know.";
        problems.push(Problem::new(ProblemKind::WallSigns, std::mem::take(&mut signs), message));
    }
    problems.extend(unknown_mark("Marks of another variant stand at", signs | marks));
    problems.extend(unknown_mark("Regions other than the nine boxes are drawn at", regions));
    // The model met variants more often than a user will, which makes up for its being too sure where it sees none.
    Suspicion { odds: f64::from(evidence.variant).exp(), if_unique: FITTED.solves_anyway, problems }
}

/// Clues such as "?" or "12+". One that can be read as a number that fits is likelier a sum with a stroke through it,
/// or with notes beside it.
fn other_clues(evidence: &Evidence, repaired: Cells) -> Suspicion {
    let odds = |cell: Cell| {
        let fit = if repaired.contains(cell) { 1.0 } else { FITTED.solves_anyway };
        f64::from(evidence.sum(cell).other_mark).exp()
            * IN_DOUBT
            * fit
            * evidence.chance_of_no_notes(cell).max(BROKEN_HABIT)
    };
    let sums = evidence.sum_cells();
    let highest = sums.iter().map(odds).fold(0.0, f64::max);
    let cells = sums.iter().filter(|&cell| odds(cell) >= highest.min(FATAL)).collect();
    let problems = Vec::from_iter(unknown_mark("Clues that are not plain sums stand at", cells));
    Suspicion { odds: highest, if_unique: 1.0, problems }
}

/// A pencilled 1 beside an 8 makes a clear 81, so a sum is not blamed on the print where notes share its cell.
fn notes_in_a_wrong_sum(evidence: &Evidence, best: &Hypothesis) -> Suspicion {
    let is_in_doubt = |&cell: &Cell| evidence.chance_of_no_notes(cell) < 0.5 && !is_sum_set(evidence, cell);
    let cells: Cells = best.misprinted_sums().iter().filter(is_in_doubt).collect();
    let message = format!("Pencil marks may have changed the sum at {}. Compare it with the picture.", cells.named());
    Suspicion::certain(!cells.is_empty(), 1.0, vec![Problem::new(ProblemKind::HardToRead, cells, message)])
}

/// A wall could lie wholly under what covers the grid, and the cages that it parts would solve as well if joined.
fn hidden_wall(evidence: &Evidence) -> Suspicion {
    let covered = evidence.covered.above(0.0);
    let is_hidden = |(a, b): (Cell, Cell)| {
        let is_set_by_user = evidence.walls.between(a, b).abs() >= CERTAIN;
        covered.contains(a) && covered.contains(b) && !is_set_by_user
    };
    let problems = Vec::from_iter(advice::covered(evidence.medium, covered));
    Suspicion::certain(evidence.is_killer() && edges().any(is_hidden), 1.0, problems)
}
