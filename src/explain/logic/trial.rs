//! Following a change through the plain techniques, until it settles or meets an impasse.

use super::candidates::{Candidates, Effect, SumId};
use super::impasse::Impasse;
use super::moves::Move;
use super::patterns;
use super::sums::Facts;
use super::view::View;
use crate::puzzle::digits::{Digits, only};
use crate::puzzle::{Cell, Cells};

/// A person who is also keeping a supposition in mind tries the fillings of no more cells than this.
const MOST_CELLS_FITTED: usize = 4;

/// What is looked at, simplest first. Each is tried only when those before it have nothing left.
#[derive(Clone, Copy)]
enum Look {
    Singles,
    Cages,
    Houses,
    Sums,
    Clashes,
}

const LOOKS: [Look; 5] = [Look::Singles, Look::Cages, Look::Houses, Look::Sums, Look::Clashes];

/// A move that was made, with the candidates that it took and those of the cell that it filled.
struct Trace {
    pattern: Move,
    touched: Vec<(Cell, Digits)>,
}

pub struct Trial<'a> {
    facts: &'a Facts,
    /// The sums to use beside the cages.
    sums: &'a [SumId],
    start: &'a Candidates,
    pub position: Candidates,
    traces: Vec<Trace>,
    /// For each look, the cells that have changed since it was last taken.
    changed: [Cells; LOOKS.len()],
}

impl<'a> Trial<'a> {
    /// Starts from a position in which the techniques have nothing to do, and makes a change to it.
    pub fn new(start: &View<'a>, sums: &'a [SumId], change: &Effect) -> Trial<'a> {
        let (facts, start) = (start.facts, start.position);
        let changed = [Cells::NONE; LOOKS.len()];
        let mut trial = Trial { facts, sums, start, position: start.clone(), traces: Vec::new(), changed };
        trial.apply(change);
        trial
    }

    fn view(&self) -> View<'_> {
        View { facts: self.facts, position: &self.position }
    }

    fn apply(&mut self, effect: &Effect) -> Vec<(Cell, Digits)> {
        let (view, mut touched) = (self.view(), effect.removed.clone());
        if let Some((cell, digit)) = effect.placed {
            let losers = view.places(view.open(self.facts.peers[cell.index()]), digit);
            touched.extend(losers.iter().map(|peer| (peer, only(digit))).chain([(cell, view.digits(cell))]));
        }
        let struck = effect.ruled_out.iter().flat_map(|&(id, _)| view.cells_of(id).iter());
        touched.extend(struck.map(|cell| (cell, view.digits(cell))));
        let cells: Cells = touched.iter().map(|&(cell, _)| cell).collect();
        self.changed.iter_mut().for_each(|changed| *changed |= cells);
        self.position.apply(&self.facts.peers, effect);
        touched
    }

    fn on_sums(&self, ids: impl Iterator<Item = SumId>, changed: Cells) -> Vec<Move> {
        let (view, mut moves) = (self.view(), Vec::new());
        for id in ids.filter(|&id| view.sum(id).cells().meets(changed)) {
            moves.push(Move::Combinations(id));
            moves.extend((view.cells_of(id).len() <= MOST_CELLS_FITTED).then_some(Move::Fit(id)));
            moves.extend(patterns::required_digits(&view, &[id]));
        }
        moves
    }

    fn moves(&self, look: Look, changed: Cells) -> Vec<Move> {
        let (view, cages) = (self.view(), 0..self.facts.cage_count);
        match look {
            Look::Singles => {
                let mut moves: Vec<Move> = view.open(changed).iter().map(Move::NakedSingle).collect();
                moves.extend(cages.filter(|&id| view.cells_of(id).len() == 1).map(Move::Combinations));
                [moves, patterns::hidden_singles(&view)].concat()
            }
            Look::Cages => self.on_sums(cages, changed),
            Look::Houses => [patterns::intersections(&view), patterns::subsets(&view, 2)].concat(),
            Look::Sums => self.on_sums(self.sums.iter().copied(), changed),
            Look::Clashes => {
                let cages: Vec<SumId> = cages.collect();
                [patterns::houses_filling(&view, &cages), patterns::conflicts(&view, &cages)].concat()
            }
        }
    }

    /// Makes every move that follows, and stops at the first impasse.
    pub fn follow(&mut self) -> Option<Impasse> {
        loop {
            if let Some(impasse) = Impasse::of_candidates(&self.view()) {
                return Some(impasse);
            }
            let at = self.changed.iter().position(|changed| !changed.is_empty())?;
            let changed = std::mem::take(&mut self.changed[at]);
            for pattern in self.moves(LOOKS[at], changed) {
                if let Move::Combinations(id) = pattern
                    && Impasse::Sum(id).holds(&self.view())
                {
                    return Some(Impasse::Sum(id));
                }
                if let Some(effect) = pattern.try_on(&self.view()) {
                    let touched = self.apply(&effect);
                    self.traces.push(Trace { pattern, touched });
                }
            }
        }
    }

    /// How many candidates have gone since the start.
    pub fn gain(&self) -> u32 {
        self.start.digits.iter().zip(self.position.digits).map(|(before, now)| (before & !now).count_ones()).sum()
    }

    /// The moves that an impasse may rest on, and then the impasse.
    pub fn moves_to(self, impasse: Impasse) -> Vec<Move> {
        let start = View { facts: self.facts, position: self.start };
        let (mut read, mut moves): ([Digits; 81], _) = ([0; 81], Vec::new());
        let last = Trace { pattern: Move::Impasse(impasse), touched: Vec::new() };
        for Trace { pattern, touched } in self.traces.into_iter().chain([last]).rev() {
            if moves.is_empty() || touched.iter().any(|&(cell, digits)| read[cell.index()] & digits != 0) {
                pattern.cells_read(&start).iter().for_each(|cell| read[cell.index()] |= pattern.digits_read());
                moves.push(pattern);
            }
        }
        moves.reverse();
        moves
    }
}
