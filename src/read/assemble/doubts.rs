//! Saying where and why a reading cannot be trusted.

use super::cells::Digit;
use super::clues::Clue;
use super::holdings::Holdings;
use super::hypothesis::{Cause, Frame, Hypothesis};
use super::repairs;
use super::search::Posterior;
use super::suspicions::{Suspicions, rule_out_any_statement};
use super::weights::{CLEAR, IN_DOUBT};
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Puzzle};
use crate::read::advice;
use crate::read::evidence::{Evidence, edges};
use crate::read::odds::chance;
use crate::report::{Choice, ChoiceKind, Problem, ProblemKind, Record, Status, broken_rules};
use crate::solve::Verdict;

const MOST_OFFERED: usize = 4;

/// The record of the best guess, with its rivals as its doubts.
pub fn uncertain(posterior: &Posterior, suspicions: &Suspicions, options: &Options) -> Record {
    let (evidence, best) = (posterior.evidence, posterior.best());
    let (frame, decided) = if options.strict { (&posterior.first, &[][..]) } else { (&best.frame, &best.decided[..]) };
    let holdings = Holdings::guessed(posterior, decided);
    let puzzle = holdings.with_givens(&frame.printed);

    let mut problems = suspicions.problems();
    if problems.iter().all(|problem| problem.kind() != ProblemKind::Covered) && !evidence.is_cut_off {
        problems.extend(advice::covered(evidence.medium, evidence.covered.above(0.0)));
    }
    let named = Problem::cells_of(&problems);
    problems.extend(of_clues(posterior, frame, &puzzle, named & evidence.sum_cells()));
    if problems.is_empty() {
        problems.push(last_resort(best, suspicions.faint_cells() | holdings.unclear()));
    }
    let guesses = Problem::cells_of(&problems);
    problems.extend(unclear_digits(posterior, holdings.unclear()));
    problems.extend(possible_givens(posterior, holdings.possible_givens()));
    if !rule_out_any_statement(evidence) {
        // A fault that names no cell is in the total, which rests on every sum.
        let is_sure = |fault: &Problem| match &fault.cells[..] {
            [] => guesses.is_empty(),
            cells => !cells.iter().any(|&cell| guesses.contains(cell)),
        };
        problems.extend(broken_rules(&puzzle).into_iter().filter(is_sure));
    }
    problems.extend(advice::for_a_better_picture(evidence));
    let mut repairs = repairs::list(posterior, frame, &puzzle, options);
    repairs.retain(|repair| repair.from != repair.to);
    let record = Record::new(Status::Uncertain, Some(puzzle), problems);
    Record { entries: holdings.entries(), marks: holdings.marks(), unclear: holdings.unclear(), repairs, ..record }
}

/// The doubt of a reading that falls short, though no one rival or suspicion is to blame.
fn last_resort(best: &Hypothesis, cells: Cells) -> Problem {
    if best.is_sound() && matches!(best.verdict, Verdict::Unique(_)) {
        let message =
            "As read, the puzzle has one solution, but small doubts add up. Compare the reading with the picture.";
        return Problem::new(ProblemKind::HardToRead, cells, message);
    }
    let message = "As read, the puzzle does not have exactly one solution, and the picture does not show that the \
                   print is to blame. Compare the reading with it, and look for other rules.";
    Problem::new(ProblemKind::Unconfirmed, cells, message)
}

/// The cells in which a hypothesis differs from a puzzle.
fn difference(puzzle: &Puzzle, other: &Hypothesis) -> Cells {
    let differs = |&cell: &Cell| match (puzzle.cage_of(cell), other.frame.printed.cage_of(cell)) {
        (Some(ours), Some(theirs)) if ours.set() == theirs.set() => ours != theirs && ours.head() == cell,
        (ours, theirs) => ours != theirs,
    };
    let givens = other.decided.iter().filter(|&&(cell, digit)| digit > 0 && puzzle.given(cell) != Some(digit));
    Cell::all().filter(differs).chain(givens.map(|&(cell, _)| cell)).collect()
}

/// Those in which enough of the hypotheses do.
fn disputed<'a>(puzzle: &Puzzle, others: impl Iterator<Item = &'a Hypothesis>, best_chance: f64) -> Cells {
    let mut chances = [0.0; 81];
    for other in others {
        for cell in difference(puzzle, other).iter() {
            chances[cell.index()] += other.chance;
        }
    }
    Cell::all().filter(|cell| chances[cell.index()] > best_chance * IN_DOUBT / 2.0).collect()
}

/// `named` holds the sums that another doubt has named.
fn of_clues(posterior: &Posterior, frame: &Frame, puzzle: &Puzzle, named: Cells) -> Vec<Problem> {
    let (evidence, best) = (posterior.evidence, posterior.best());
    let likely = || posterior.hypotheses.iter().take_while(|other| other.chance > best.chance * IN_DOUBT / 4.0);
    let solvable = || likely().filter(|other| other.is_sound());
    let contested = disputed(puzzle, solvable(), best.chance);
    let sound = posterior
        .hypotheses
        .iter()
        .find(|other| other.cause == Cause::AsMeant && other.chance > best.chance * IN_DOUBT);
    let against_the_solution = |&cell: &Cell| {
        let Some(Verdict::Unique(solution)) = sound.map(|sound| &sound.verdict) else { return false };
        let digit = posterior.digits.at(cell);
        digit.given > 1.0 - CLEAR && digit.value(solution.digit(cell)) < IN_DOUBT
    };
    let clashing: Cells = Cell::all().filter(against_the_solution).collect();
    let (inferred, misfit) = (frame.inferred(), frame.form.layout.overruled);
    let sums = frame.form.sums().filter(|(.., clue)| clue.doubt() > IN_DOUBT).filter_map(|(cage, ..)| cage.first());
    let givens = puzzle.givens().map(|(cell, _)| cell);
    let givens = givens.filter(|&cell| Clue::given(posterior.digits.at(cell)).doubt() > IN_DOUBT);
    let hard = sums.chain(givens).collect::<Cells>() | disputed(puzzle, likely(), best.chance);

    let correct = "Compare with the picture, and correct what differs.";
    let clash = "The cages have a solution, but a misprint or a wrong entry contradicts it at";
    let kinds = [
        (ProblemKind::UnreadableSum, inferred - named, "No sum can be read at", correct),
        (ProblemKind::UnclearCages, misfit, "The walls and sums do not make cages at", correct),
        (ProblemKind::GivenOrEntry, clashing, clash, "Check those digits."),
        (
            ProblemKind::TwoReadings,
            contested - inferred - clashing,
            "Another reading would solve; it differs at",
            correct,
        ),
        (
            ProblemKind::HardToRead,
            hard - inferred - misfit - contested - clashing - named,
            "The clues are hard to read at",
            correct,
        ),
    ];
    let mut problems = Vec::new();
    for (kind, cells, what, advice) in kinds.into_iter().filter(|kind| !kind.1.is_empty()) {
        let problem = Problem::new(kind, cells, format_args!("{what} {}. {advice}", cells.named()));
        problems.push(problem.with_choices(choices(posterior, frame, puzzle, cells)));
    }
    let mut frames = solvable().map(|other| &*other.frame).chain([&*posterior.first]);
    if frames.any(|other| other.printed.diagonals() != puzzle.diagonals()) {
        let advice = if evidence.is_one_bit { "; a scan in black and white loses pale shading" } else { "" };
        let message = format!("The diagonals may or may not be marked{advice}. Check whether this is a Killer X.");
        problems.push(Problem::new(ProblemKind::UnclearDiagonals, Cells::NONE, message));
    }
    problems
}

fn offered(clue: &Clue) -> Vec<u32> {
    clue.choices().map(|(value, ..)| value).filter(|value| (1..=45).contains(value)).take(MOST_OFFERED).collect()
}

fn digit_choice(posterior: &Posterior, cell: Cell) -> Choice {
    let digit = posterior.digits.at(cell);
    let clue = Clue::given(&Digit { given: 1.0 - digit.nothing, ..*digit });
    let values = clue.choices().map(|(value, ..)| value).take(MOST_OFFERED).collect();
    Choice { kind: ChoiceKind::Digit, cells: Cells::of(cell), values }
}

fn wall_choice(evidence: &Evidence, (a, b): (Cell, Cell)) -> Option<Choice> {
    let logit = evidence.walls.between(a, b);
    let values = if logit > 0.0 { vec![1, 0] } else { vec![0, 1] };
    (chance(-logit.abs()) > IN_DOUBT / 4.0).then(|| Choice {
        kind: ChoiceKind::Wall,
        cells: Cells::of(a) | Cells::of(b),
        values,
    })
}

/// What each clue in these cells could be, where there is more than one answer.
fn choices(posterior: &Posterior, frame: &Frame, puzzle: &Puzzle, cells: Cells) -> Vec<Choice> {
    let evidence = posterior.evidence;
    let is_named = |cage: Cells| cage.first().is_some_and(|head| cells.contains(head));
    let sums = frame.form.sums().filter(|&(cage, label, _)| is_named(cage) && evidence.sum(label).present > 0.0);
    let sum_choice =
        |(_, label, clue)| Choice { kind: ChoiceKind::Sum, cells: Cells::of(label), values: offered(clue) };
    let mut choices: Vec<Choice> = sums.map(sum_choice).collect();
    choices.sort_by_key(|choice| choice.cells.first());
    choices.extend(cells.iter().filter(|&cell| puzzle.given(cell).is_some()).map(|cell| digit_choice(posterior, cell)));
    let walls = edges().filter(|&(a, b)| cells.contains(a) && cells.contains(b));
    choices.extend(walls.filter_map(|edge| wall_choice(evidence, edge)));
    choices.retain(|choice| choice.values.len() > 1);
    choices
}

pub fn unclear_digits(posterior: &Posterior, cells: Cells) -> Option<Problem> {
    let message = format!("We cannot tell what digit, if any, is in {}; look there yourself.", cells.named());
    of_digits(posterior, ProblemKind::UnclearDigits, cells, message)
}

pub fn possible_givens(posterior: &Posterior, cells: Cells) -> Option<Problem> {
    let message = format!("As read, the puzzle may lack a given at {}.", cells.named());
    of_digits(posterior, ProblemKind::PossibleGivens, cells, message)
}

fn of_digits(posterior: &Posterior, kind: ProblemKind, cells: Cells, message: String) -> Option<Problem> {
    let choices = cells.iter().map(|cell| digit_choice(posterior, cell)).collect();
    (!cells.is_empty()).then(|| Problem::new(kind, cells, message).with_choices(choices))
}
