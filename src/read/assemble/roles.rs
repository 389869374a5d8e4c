//! Which large digits are givens, and which are a player's.

use super::{CLEAR_INK, RIVAL_MARGIN};
use crate::puzzle::Entries;
use crate::puzzle::Puzzle;
use crate::puzzle::house::houses;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{DARKEST_PAPER, Evidence, Ink};
use crate::solve::{Solver, Verdict};

/// A digit this faint may still be a given, if the puzzle needs it.
const FAINTEST_GIVEN: f32 = -7.0;
/// The handwriting logits between which a digit could be either.
const SURELY_PRINT: f32 = -2.5;
const SURELY_HAND: f32 = 2.5;
/// Neat handwriting scores down to here. Killers seldom have givens, so there it gets the benefit of the doubt.
const NEAT_HAND: f32 = -5.0;
/// Inks are different if one lies this many levels off the line from the paper through the other.
const OTHER_INK: f32 = 24.0;
/// An ink this far from grey, and from the sums' ink, is not a publisher's.
const COLOURED_INK: f32 = 48.0;
/// Two digits whose inks are this close, in the same light, are equally dark as well as of one colour.
const SAME_INK: f32 = 20.0;
/// Print has at least this share of the sums' contrast.
const PALEST_PRINT: f32 = 0.35;
/// With this many digits in one ink, a killer shows its answer.
const FULL_GRID: usize = 78;

#[derive(Clone, Default)]
pub struct Roles {
    /// The cells whose digit, if they have one, constrains the solution.
    pub givens: Cells,
    /// Digits left out of `givens` that might belong there.
    pub doubtful: Cells,
    /// Digits left out of `givens` for their shape, and not for their colour.
    by_hand: Cells,
}

/// How far `ink` is from any mix of its paper and `colour`. Thin strokes show such a mix.
fn distance(ink: &Ink, colour: [f32; 3]) -> f32 {
    let from_paper = |colour: [f32; 3]| [0, 1, 2].map(|channel| colour[channel] - ink.paper[channel]);
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let (seen, full) = (from_paper(ink.colour), from_paper(colour));
    let share = (dot(seen, full) / dot(full, full).max(1.0)).max(0.0);
    (dot(seen, seen) - share * share * dot(full, full)).max(0.0).sqrt()
}

/// The colour that `other` would have in the light that falls on `ink`.
fn relit(other: &Ink, ink: &Ink) -> [f32; 3] {
    [0, 1, 2].map(|channel| {
        other.colour[channel] * (ink.paper[channel] + DARKEST_PAPER) / (other.paper[channel] + DARKEST_PAPER)
    })
}

/// As `distance`, but the two may also differ by their light, or by the tint that shows through `other`'s strokes.
fn distance_between(ink: &Ink, other: &Ink) -> f32 {
    let retinted = |share: f32| {
        [0, 1, 2].map(|channel| other.colour[channel] + share * (ink.paper[channel] - other.paper[channel]))
    };
    let colours = [other.colour, relit(other, ink), retinted(0.2), retinted(0.4)];
    colours.into_iter().map(|colour| distance(ink, colour)).fold(f32::MAX, f32::min)
}

fn is_same_ink(ink: &Ink, other: &Ink) -> bool {
    relit(other, ink).iter().zip(ink.colour).all(|(theirs, ours)| (theirs - ours).abs() < SAME_INK)
}

fn colourfulness(ink: &Ink) -> f32 {
    let grey = ink.colour.iter().sum::<f32>() / 3.0;
    let as_is = ink.colour.iter().map(|level| (level - grey).powi(2)).sum::<f32>().sqrt();
    as_is.min(distance(ink, [0.0; 3])).min(distance(ink, [255.0; 3]))
}

/// Of some inks, the one that stands out most from its paper, which is least mixed with it.
fn purest<'a>(inks: impl Iterator<Item = &'a Ink>) -> Ink {
    inks.max_by(|a, b| a.contrast().total_cmp(&b.contrast())).copied().unwrap_or_default()
}

/// The printed digits in another ink than the greyest, if a clear gap parts them.
fn in_other_ink(evidence: &Evidence, printed: Cells) -> Cells {
    let ink = |cell: Cell| &evidence.digits[cell.index()].ink;
    let greyest = printed.iter().map(|cell| colourfulness(ink(cell))).fold(f32::MAX, f32::min);
    let reference = purest(printed.iter().map(ink).filter(|ink| colourfulness(ink) < greyest + OTHER_INK / 2.0));
    let mut distances: Vec<(f32, Cell)> =
        printed.iter().map(|cell| (distance_between(ink(cell), &reference), cell)).collect();
    distances.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_gap = |&at: &usize| {
        // A few odd printed digits are more often a stain or a shadow than a second ink.
        let least = if at.min(distances.len() - at) < 3 { COLOURED_INK } else { OTHER_INK };
        distances[at].0 > least.max(distances[at - 1].0 * 1.5 + OTHER_INK / 4.0)
    };
    (1..distances.len())
        .find(is_gap)
        .map_or(Cells::NONE, |gap| distances[gap..].iter().map(|&(_, cell)| cell).collect())
}

/// Whether digits break the rules among themselves more often than one misprint could make them.
fn clash_freely(evidence: &Evidence, digits: Cells) -> bool {
    let value = |cell: Cell| evidence.digits[cell.index()].best();
    let clear: Cells = digits.iter().filter(|&cell| value(cell).1 > -0.01).collect();
    let repeats = |cell: Cell| {
        houses(false)
            .iter()
            .filter(|house| house.contains(cell))
            .flat_map(move |&house| (house & clear).without(cell).iter())
            .any(|other| value(other).0 == value(cell).0)
    };
    clear.iter().filter(|&cell| repeats(cell)).count() > 4
}

fn sum_ink(evidence: &Evidence) -> Ink {
    purest(evidence.sum_cells().iter().map(|cell| &evidence.sums[cell.index()].ink))
}

/// Whether a killer's only digits are a few far paler than its sums: rubbed out, or showing through the page.
fn look_like_ghosts(evidence: &Evidence, digits: Cells) -> bool {
    let palest_print = sum_ink(evidence).contrast() * PALEST_PRINT;
    (1..=4).contains(&digits.len())
        && digits.iter().all(|cell| evidence.digits[cell.index()].ink.contrast() < palest_print)
}

/// Whether digits that all share an ink look typed in by a player.
fn looks_typed(evidence: &Evidence, digits: Cells) -> bool {
    let sum_ink = sum_ink(evidence);
    let stands_apart = |ink: &Ink| colourfulness(ink).min(distance_between(ink, &sum_ink)) > COLOURED_INK;
    digits.iter().filter(|cell| stands_apart(&evidence.digits[cell.index()].ink)).count() * 2 > digits.len()
}

/// A few odd digits among many givens are more often a stain or a shadow than a player's.
fn are_few(odd: usize, givens: usize) -> bool {
    odd <= 3 && givens > 2 * odd
}

/// The plausible splits, likeliest first. A later one is used only if it alone gives one solution.
pub fn splits(evidence: &Evidence) -> Vec<Roles> {
    let digits = evidence.digit_cells();
    let handwritten =
        |above: f32| digits.iter().filter(|cell| evidence.digits[cell.index()].handwritten > above).collect::<Cells>();
    // A few blurred digits look handwritten by chance, so a pen must show itself clearly.
    let has_pen = handwritten(SURELY_HAND * 2.0).len() * 2 + handwritten(SURELY_HAND).len()
        > 2 + handwritten(SURELY_PRINT).len() / 8;
    let is_killer = evidence.sum_cells().len() >= 3;
    let mut by_hand = if has_pen { handwritten(if is_killer { NEAT_HAND } else { SURELY_PRINT }) } else { Cells::NONE };
    // A few neater digits among many by hand are the same hand's.
    if is_killer && (digits - by_hand).len() <= 4 && by_hand.len() >= 8 {
        by_hand = digits;
    }
    let mut doubtful = by_hand - handwritten(SURELY_HAND);
    let printed = digits - by_hand;
    let mut typed = in_other_ink(evidence, printed);
    if is_killer && ((printed - typed).len() >= FULL_GRID || clash_freely(evidence, printed - typed)) {
        typed = printed;
    } else if is_killer && (looks_typed(evidence, printed - typed) || look_like_ghosts(evidence, printed)) {
        doubtful |= printed - typed;
        typed = printed;
    } else if !is_killer || are_few(typed.len(), (printed - typed).len()) {
        doubtful |= typed;
    }
    let is_played = !(by_hand | typed).is_empty();
    let is_faint = |cell: &Cell| evidence.digits[cell.index()].present > FAINTEST_GIVEN;
    // Among pencil marks and entries, a faint digit is no given; nor is it in a killer that has no others.
    let faint = if is_killer && (is_played || printed.is_empty()) {
        Cells::NONE
    } else {
        (Cells::ALL - digits).iter().filter(is_faint).collect()
    };
    let givens = (printed - typed) | faint;
    let mut splits = vec![Roles { givens, doubtful, by_hand }];
    for extra in [doubtful - handwritten(0.0), doubtful] {
        if splits.iter().all(|known| known.givens != givens | extra) {
            splits.push(Roles { givens: givens | extra, doubtful: Cells::NONE, by_hand });
        }
    }
    // A pen stroke that passed for print must not make the puzzle invalid.
    let unsure = handwritten(if has_pen { SURELY_PRINT * 2.5 } else { 0.0 }) & givens;
    if !unsure.is_empty() {
        splits.push(Roles { givens: givens - unsure, doubtful: doubtful | unsure, by_hand: by_hand | unsure });
    }
    splits
}

impl Roles {
    /// The puzzle and the entries. Doubtful digits that look printed are givens if the solution agrees.
    pub fn settle(&self, evidence: &Evidence, puzzle: Puzzle, verdict: &Verdict) -> (Puzzle, Entries) {
        let seen = |cell: Cell| &evidence.digits[cell.index()];
        let read = |cell: Cell| (cell, seen(cell).best().0);
        let mut entries: Entries = (evidence.digit_cells() - self.givens).iter().map(read).collect();
        let Verdict::Unique(solution) = verdict else { return (puzzle, entries) };
        for (&cell, digit) in &mut entries {
            // Where a scrawl could be either, the player more likely wrote the right digit.
            let (seen, right) = (seen(cell), solution.digit(cell));
            if seen.best().1 - seen.values[usize::from(right - 1)] < RIVAL_MARGIN {
                *digit = right;
            }
        }
        let looks_printed =
            |cell: Cell| (SURELY_PRINT * 2.5..0.0).contains(&seen(cell).handwritten) && puzzle.cages().is_empty();
        let are_few = are_few(entries.len(), puzzle.givens().count());
        let is_right = |cell: Cell| seen(cell).present > CLEAR_INK && seen(cell).best().0 == solution.digit(cell);
        let is_stray = |cell: Cell| are_few && seen(cell).handwritten < 0.0 && is_right(cell);
        // A scribble or a rubbed-out digit shows a pen but writes no right digits, and makes print seem handwritten.
        let written = entries.keys().filter(|&&cell| seen(cell).handwritten > SURELY_HAND && is_right(cell)).count();
        let neat = self.by_hand.iter().filter(|&cell| seen(cell).handwritten < SURELY_PRINT && is_right(cell));
        let print: Cells = puzzle.givens().map(|(cell, _)| cell).chain(neat).collect();
        let is_like_the_givens = |cell: Cell| {
            let alike = print.without(cell).iter().filter(|&other| is_same_ink(&seen(cell).ink, &seen(other).ink));
            written <= 2 && is_right(cell) && self.by_hand.contains(cell) && alike.count() >= 2
        };
        let confirmed: Vec<(Cell, u8)> = entries
            .extract_if(.., |&cell, digit| {
                (is_stray(cell) || is_like_the_givens(cell) || self.doubtful.contains(cell) && looks_printed(cell))
                    && *digit == solution.digit(cell)
            })
            .collect();
        (puzzle.clone().with_givens(confirmed).unwrap_or(puzzle), entries)
    }
}

/// The givens that contradict the solution, in a puzzle whose cages alone have exactly one.
pub fn clashing_givens(puzzle: &Puzzle, solver: &Solver) -> Cells {
    let bare = puzzle.givens().fold(puzzle.clone(), |bare, (cell, _)| bare.without_given(cell));
    match (bare != *puzzle).then(|| solver.solve(&bare)) {
        Some(Verdict::Unique(solution)) => {
            puzzle.givens().filter(|&(cell, digit)| solution.digit(cell) != digit).map(|(cell, _)| cell).collect()
        }
        _ => Cells::NONE,
    }
}
