//! Giving each answer one puzzle. Digits decide; where they fit several, as with duplicates, the order does.

use std::collections::HashMap;

/// A puzzle that an answer fits, by its place among the puzzles.
#[derive(Clone, Copy)]
pub struct Fit {
    pub puzzle: usize,
    pub misses: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Match {
    InOrder(usize),
    OutOfOrder(usize),
    None,
}

impl Match {
    pub fn puzzle(self) -> Option<usize> {
        match self {
            Match::InOrder(puzzle) | Match::OutOfOrder(puzzle) => Some(puzzle),
            Match::None => None,
        }
    }
}

/// A run of answers whose puzzles ascend. A longer one is better, and then one with fewer breaks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct OrderedRun {
    length: usize,
    /// How many of its answers directly follow the answer to the puzzle before.
    unbroken: usize,
    /// Its last link.
    end: Option<usize>,
}

struct RunLink {
    answer: usize,
    puzzle: usize,
    previous: Option<usize>,
}

/// The best run that ends before each puzzle, as a Fenwick tree.
struct BestRuns(Vec<OrderedRun>);

impl BestRuns {
    fn before(&self, puzzle: usize) -> OrderedRun {
        let (mut best, mut node) = (OrderedRun::default(), puzzle);
        while node > 0 {
            best = best.max(self.0[node - 1]);
            node &= node - 1;
        }
        best
    }

    fn offer(&mut self, puzzle: usize, run: OrderedRun) {
        let mut node = puzzle;
        while node < self.0.len() {
            self.0[node] = self.0[node].max(run);
            node |= node + 1;
        }
    }
}

/// The match of each answer, given the puzzles that each fits.
pub fn assign(candidates: &[Vec<Fit>], puzzles: usize) -> Vec<Match> {
    let mut matches = longest_run(candidates, puzzles);
    let mut is_answered = vec![false; puzzles];
    for puzzle in matches.iter().filter_map(|found| found.puzzle()) {
        is_answered[puzzle] = true;
    }
    for (found, candidates) in matches.iter_mut().zip(candidates).filter(|pair| *pair.0 == Match::None) {
        let open = candidates.iter().filter(|candidate| !is_answered[candidate.puzzle]);
        if let Some(best) = open.min_by_key(|candidate| (candidate.misses, candidate.puzzle)) {
            is_answered[best.puzzle] = true;
            *found = Match::OutOfOrder(best.puzzle);
        }
    }
    matches
}

/// As many answers as can be in order. One that is moved or left out then spoils none of those after it.
fn longest_run(candidates: &[Vec<Fit>], puzzles: usize) -> Vec<Match> {
    let mut best = BestRuns(vec![OrderedRun::default(); puzzles]);
    let mut links = Vec::new();
    // The runs that end with the answer before, by the puzzle that would continue them.
    let mut continued: HashMap<usize, OrderedRun> = HashMap::from([(0, OrderedRun::default())]);
    for (answer, candidates) in candidates.iter().enumerate() {
        let mut ending_here = HashMap::new();
        for &Fit { puzzle, .. } in candidates {
            let mut run = best.before(puzzle);
            if let Some(&next_door) = continued.get(&puzzle) {
                run = run.max(OrderedRun { unbroken: next_door.unbroken + 1, ..next_door });
            }
            ending_here.insert(puzzle + 1, OrderedRun { length: run.length + 1, end: Some(links.len()), ..run });
            links.push(RunLink { answer, puzzle, previous: run.end });
        }
        for (&next_puzzle, &run) in &ending_here {
            best.offer(next_puzzle - 1, run);
        }
        continued = ending_here;
    }

    let mut matches = vec![Match::None; candidates.len()];
    let mut end = best.before(puzzles).end;
    while let Some(link) = end.map(|at| &links[at]) {
        matches[link.answer] = Match::InOrder(link.puzzle);
        end = link.previous;
    }
    matches
}
