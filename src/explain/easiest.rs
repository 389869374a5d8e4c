//! The way to the next digit that is easiest for a person.
//!
//! Every move up to some effort is made at once, round after round, and each digit that comes within reach is traced
//! back to the few moves that it needs. The best of those routes are put into words, and the one that is least to
//! read and to work out wins. Harder moves are let in only while they could still give an easier route.

use super::logic::candidates::Candidates;
use super::logic::ladder::{Ladder, Reach, SINGLES};
use super::logic::moves::{Found, Move};
use super::logic::needs::{Made, needed};
use super::logic::route::{self, OutOfTime};
use super::logic::sums::{Facts, SumSource};
use super::logic::view::View;
use super::stages::FEW_STEPS;
use super::words::narrate::narrate;
use crate::puzzle::Cells;
use crate::puzzle::digits::combinations;
use crate::solve::Solver;

/// The most effort of a move in each search, and the cost of a route that is too good for that search to beat.
const SEARCHES: [(f32, f32); 3] = [(2.5, 0.0), (6.0, 8.0), (10.0, 18.0)];
// Costs are in the units of the ladder's efforts.
const FOR_A_STEP: f32 = 1.0;
const FOR_A_WORD: f32 = 0.15;
const FOR_A_NUMBER_ADDED: f32 = 0.1;
const FOR_A_COMBINATION: f32 = 0.1;
const FOR_A_PAIR_OF_CELLS: f32 = 0.25;
/// For each step beyond the few that a player can keep in mind.
const FOR_A_FURTHER_STEP: f32 = 5.0;
// These bound the work, so that a hint comes at once.
const MOST_ROUNDS_AFTER_A_DIGIT: usize = 2;
const MOST_ROUNDS_TO_IMPROVE: usize = 3;
const MOST_TRACED_IN_A_ROUND: usize = 16;
const MOST_WORDED: usize = 4;

struct Route {
    moves: Vec<Found>,
    cost: f32,
}

/// The ladder knows a move's kind; this adds how much there is to work through.
fn effort_here(view: &View, found: &Found) -> f32 {
    let mut effort = found.effort;
    for id in found.pattern.sums() {
        let (sum, open) = (view.sum(id), view.cells_of(id).len());
        if let SumSource::Region { cages, .. } = &sum.source
            && !view.facts.known.contains(&id)
        {
            effort += FOR_A_NUMBER_ADDED * (cages.len() + sum.cells().len() - open) as f32;
        }
        effort += FOR_A_COMBINATION * combinations(open, sum.remaining(view.position)).len().saturating_sub(1) as f32;
        if let Move::Fit(_) | Move::Blocker { .. } = found.pattern {
            effort += FOR_A_PAIR_OF_CELLS * (open * open.saturating_sub(1) / 2) as f32;
        }
    }
    effort
}

/// How many other open cells a player must look at to see a single.
fn glances(view: &View, single: &Move) -> usize {
    let others_in = |house: &Cells| view.open(*house).len() - 1;
    match *single {
        Move::NakedSingle(cell) if view.is_pencilled(cell) => 0,
        Move::NakedSingle(cell) => {
            view.facts.houses.iter().filter(|house| house.contains(cell)).map(others_in).min().unwrap_or(0)
        }
        Move::HiddenSingle { house, .. } => others_in(&view.facts.houses[house]),
        _ => 0,
    }
}

/// The moves of the trail that its last one needs.
fn traced(facts: &Facts, start: &Candidates, trail: &[Made]) -> Option<Route> {
    let needs = needed(facts, trail, [trail.len() - 1].into_iter(), |_| start);
    let moves = route::pruned(facts, start, needs.keys().map(|&index| trail[index].found.clone()).collect());
    let cost = moves.iter().map(|found| found.effort + 2.0 * FOR_A_STEP).sum();
    let places_one = route::end(facts, start, &moves).open.len() + 1 == start.open.len();
    places_one.then_some(Route { moves, cost })
}

fn routes_within(
    facts: &mut Facts,
    ladder: &mut Ladder,
    start: &Candidates,
    most_effort: f32,
    mut last_round: usize,
) -> Vec<Route> {
    let (mut position, mut changed) = (start.clone(), Cells::ALL);
    let (mut trail, mut routes, mut reached) = (Vec::new(), Vec::new(), Vec::new());

    for round in 0.. {
        let mut moves = ladder.all_within(facts, &position, most_effort, changed);
        for (found, _) in &mut moves {
            found.effort = effort_here(&View { facts, position: &position }, found);
        }
        let made = |(found, effect): (Found, _)| Made {
            weight: found.effort + 2.0 * FOR_A_STEP * round as f32,
            found,
            effect,
            round,
        };
        let (goals, removals): (Vec<Made>, Vec<Made>) =
            moves.into_iter().map(made).partition(|made| made.effect.placed.is_some());
        let new_goals: Vec<Made> = goals.into_iter().filter(|goal| !reached.contains(&goal.found.pattern)).collect();
        for goal in new_goals.into_iter().take(MOST_TRACED_IN_A_ROUND) {
            reached.push(goal.found.pattern.clone());
            trail.push(goal);
            routes.extend(traced(facts, start, &trail));
            trail.pop();
            last_round = last_round.min(round + MOST_ROUNDS_AFTER_A_DIGIT);
        }
        // A route through the next round has at least a move for each round so far, and its last.
        let is_unbeatable = |route: &Route| route.cost <= (round + 2) as f32 * 2.0 * FOR_A_STEP;
        if removals.is_empty() || round >= last_round || routes.iter().any(is_unbeatable) {
            break;
        }
        changed = Cells::NONE;
        for made in removals {
            position.narrow(&made.effect.new_to(&position));
            changed |= made.effect.losers();
            changed |= made.effect.ruled_out.iter().map(|out| facts.sums[out.0].cells()).collect();
            trail.push(made);
        }
    }
    routes
}

/// What a route costs once it is in words.
fn worded(facts: &Facts, start: &Candidates, moves: Vec<Found>) -> Route {
    let told = narrate(facts, start, &facts.known, &route::deductions(facts, start, &moves), None);
    let words: usize = told.iter().map(|told| told.step.text.split(' ').count()).sum();
    let effort: f32 = told.iter().map(|told| told.effort + FOR_A_STEP).sum();
    let further_steps = told.len().saturating_sub(FEW_STEPS);
    Route { moves, cost: effort + FOR_A_WORD * words as f32 + FOR_A_FURTHER_STEP * further_steps as f32 }
}

/// The moves to one more digit, or none if logic finds none.
pub fn to_next_digit(facts: &mut Facts, start: &Candidates, solver: &Solver) -> Result<Vec<Found>, OutOfTime> {
    OutOfTime::check(solver)?;
    let (mut ladder, mut best) = (Ladder::default(), None::<Route>);
    let singles = ladder.all_within(facts, start, SINGLES, Cells::ALL).into_iter().map(|(found, _)| found);
    if let Some(single) = singles.min_by_key(|found| glances(&View { facts, position: start }, &found.pattern)) {
        return Ok(vec![single]);
    }
    for (most_effort, too_good) in SEARCHES {
        if best.as_ref().is_some_and(|best| best.cost <= too_good) {
            break;
        }
        let last_round = if best.is_some() { MOST_ROUNDS_TO_IMPROVE } else { usize::MAX };
        let mut routes = routes_within(facts, &mut ladder, start, most_effort, last_round);
        routes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let shortlist = routes.into_iter().take(MOST_WORDED).map(|route| worded(facts, start, route.moves));
        best = best.into_iter().chain(shortlist).min_by(|a, b| a.cost.total_cmp(&b.cost));
    }
    match best {
        Some(best) => Ok(best.moves),
        None => route::climb(facts, start, 1, Reach::Contradictions, solver),
    }
}
