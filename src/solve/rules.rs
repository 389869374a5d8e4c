//! A puzzle compiled into rules, each woken when one of its cells changes.

use std::sync::LazyLock;

use super::cage::Sets;
use super::cell_digits::CellDigits;
use crate::puzzle::digits::combinations;
use crate::puzzle::house::{all_differ, houses};
use crate::puzzle::{Cells, Puzzle};

/// A set of rules, one bit for each. It has room for every house and 81 cages; implied sums take what is left.
pub type RuleSet = u128;

/// The most cells in one rule.
pub const MAX_CELLS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum RuleKind {
    /// Each digit is somewhere in these nine cells.
    House,
    /// Cells that all differ hold one of the rule's sets.
    Distinct,
    /// Cells that may repeat make the sum.
    Linear,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub kind: RuleKind,
    /// Its place in a `RuleSet`.
    pub bit: RuleSet,
    pub sum: i32,
    pub sets: Sets,
    pub set: Cells,
    /// How many of the cells are added. Those after them are taken away.
    pub added: usize,
    len: usize,
    cells: [u8; MAX_CELLS],
}

impl Rule {
    #[inline(always)]
    fn new(kind: RuleKind, plus: Cells, minus: Cells, sum: i32) -> Rule {
        let (set, mut cells) = (plus | minus, [0; MAX_CELLS]);
        for (place, cell) in plus.iter().chain(minus.iter()).enumerate() {
            cells[place] = cell.index() as u8;
        }
        let mut sets = Sets::default();
        if kind == RuleKind::Distinct {
            let possible = combinations(set.len(), sum);
            sets[..possible.len()].copy_from_slice(possible);
        }
        Rule { kind, bit: 0, sum, sets, set, added: plus.len(), len: set.len(), cells }
    }

    /// The indices of its cells.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.len]
    }
}

pub struct RuleBook {
    pub list: Vec<Rule>,
    pub peers: [Cells; 81],
    /// For each cell, no digits in its peers and all digits in the cells that it does not see.
    pub unseen: Vec<CellDigits>,
    /// For each cell, the rules that it wakes.
    pub watchers: [RuleSet; 81],
    /// The rules of each kind.
    by_kind: [RuleSet; 3],
    /// Sums over too many cells to be rules. They are checked on each filled grid.
    pub oversized: Vec<(Cells, i32)>,
}

impl RuleBook {
    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> RuleBook {
        static PLAIN: LazyLock<RuleBook> = LazyLock::new(|| RuleBook::of_houses(false));
        static KILLER_X: LazyLock<RuleBook> = LazyLock::new(|| RuleBook::of_houses(true));
        let houses: &RuleBook = if puzzle.diagonals() { &KILLER_X } else { &PLAIN };
        let mut list = Vec::with_capacity(RuleSet::BITS as usize);
        list.extend_from_slice(&houses.list);
        let mut rules = RuleBook { list, unseen: houses.unseen.clone(), oversized: Vec::new(), ..*houses };
        if !puzzle.allow_repeats() {
            for cage in puzzle.cages() {
                rules.make_peers(cage.set());
            }
        }
        let mut sums: Vec<(Cells, i32)> = puzzle.sums().collect();
        // Rules run in order, and the processor predicts their branches better when sizes come together.
        sums.sort_by_cached_key(|(cells, _)| cells.len() as u8);
        for (cells, sum) in sums {
            if cells.len() > MAX_CELLS {
                rules.oversized.push((cells, sum));
            } else {
                rules.add_sum(cells, Cells::NONE, sum);
            }
        }
        rules
    }

    /// What every puzzle starts from.
    fn of_houses(diagonals: bool) -> RuleBook {
        let mut rules = RuleBook {
            list: Vec::new(),
            peers: [Cells::NONE; 81],
            unseen: vec![CellDigits::OPEN; 81],
            watchers: [0; 81],
            by_kind: [0; 3],
            oversized: Vec::new(),
        };
        for &house in houses(diagonals) {
            rules.make_peers(house);
            rules.add(Rule::new(RuleKind::House, house, Cells::NONE, 0));
        }
        rules
    }

    #[inline(always)]
    fn make_peers(&mut self, group: Cells) {
        for cell in group.iter() {
            let new_peers = group.without(cell) - self.peers[cell.index()];
            self.peers[cell.index()] |= new_peers;
            for peer in new_peers.iter() {
                self.unseen[cell.index()].0[peer.index()] = 0;
            }
        }
    }

    /// Adds "the `plus` cells less the `minus` cells make `sum`", if there is room.
    #[inline(always)]
    pub fn add_sum(&mut self, plus: Cells, minus: Cells, sum: i32) {
        let is_distinct = minus.is_empty() && plus.len() <= 9 && all_differ(plus, &self.peers);
        self.add(Rule::new(if is_distinct { RuleKind::Distinct } else { RuleKind::Linear }, plus, minus, sum));
    }

    #[inline(always)]
    fn add(&mut self, rule: Rule) {
        let Some(bit) = RuleSet::checked_shl(1, self.list.len() as u32) else { return };
        for &cell in rule.cells() {
            self.watchers[usize::from(cell)] |= bit;
        }
        self.by_kind[rule.kind as usize] |= bit;
        self.list.push(Rule { bit, ..rule });
    }

    pub fn of_kind(&self, kind: RuleKind) -> RuleSet {
        self.by_kind[kind as usize]
    }

    pub fn all(&self) -> RuleSet {
        self.by_kind.iter().fold(0, |all, rules| all | rules)
    }
}
