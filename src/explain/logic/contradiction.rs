//! "If r4c5 were 7, then...": the last resort, where no pattern is left.

use super::candidates::{Effect, SumId};
use super::chains::Candidate;
use super::moves::Line;
use super::trial::Trial;
use super::view::View;
use crate::puzzle::digits::{Digits, each, only};

/// A longer line is a search, and no argument that a person would follow.
const MOST_MOVES: usize = 40;
/// Shortening a line takes far longer than finding it, so only the most promising are shortened.
const MOST_SHORTENED: usize = 12;
/// What any line costs a reader, in moves.
const FOR_A_LINE: f32 = 3.0;

/// The line that follows from a candidate, if it meets an impasse. Otherwise, what it places is `harmless` too.
fn line_from(view: &View, sums: &[SumId], supposed: Candidate, harmless: &mut [Digits; 81]) -> Option<Line> {
    let mut trial = Trial::new(view, sums, &Effect::placing(supposed.0, supposed.1));
    let Some(impasse) = trial.follow() else {
        for cell in (view.position.open - trial.position.open).iter() {
            harmless[cell.index()] |= trial.position.digits[cell.index()];
        }
        return None;
    };
    Some(Line { supposed, moves: trial.moves_to(impasse) })
}

/// The lines that refute any of the `suspects`, not yet shortened.
pub fn refutations(view: &View, sums: &[SumId], suspects: &[Digits; 81]) -> Vec<Line> {
    let (mut harmless, mut lines) = ([0; 81], Vec::new());
    for cell in view.position.open.iter() {
        for digit in each(suspects[cell.index()] & view.digits(cell)) {
            if harmless[cell.index()] & only(digit) == 0 {
                lines.extend(line_from(view, sums, (cell, digit), &mut harmless));
            }
        }
    }
    lines
}

/// The line without each move that its impasse can do without, unless it is still too long to follow.
pub fn shortened(view: &View, mut line: Line) -> Option<Line> {
    for at in (0..line.moves.len() - 1).rev() {
        let dropped = line.moves.remove(at);
        if !line.meets_its_impasse(view) {
            line.moves.insert(at, dropped);
        }
    }
    (line.moves.len() <= MOST_MOVES).then_some(line)
}

/// Up to `count` contradictions: those that are shortest for the number of candidates that then go.
pub fn best(view: &View, sums: &[SumId], count: usize) -> Vec<Line> {
    let with_gain = |line: Line| {
        let mut after = Trial::new(view, sums, &line.denial());
        after.follow();
        (line, after.gain() as f32)
    };
    let cost = |(line, gain): &(Line, f32)| (FOR_A_LINE + line.moves.len() as f32) / gain.sqrt().sqrt();
    let mut lines: Vec<(Line, f32)> =
        refutations(view, sums, &view.position.digits).into_iter().map(with_gain).collect();
    lines.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    lines.truncate(MOST_SHORTENED);
    lines = lines.into_iter().filter_map(|(line, gain)| Some((shortened(view, line)?, gain))).collect();
    lines.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    lines.into_iter().take(count).map(|(line, _)| line).collect()
}
