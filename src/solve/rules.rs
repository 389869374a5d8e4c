//! A puzzle compiled into rules, each woken when one of its cells changes.

use crate::puzzle::Puzzle;
use crate::puzzle::house::{all_differ, houses, peers};
use crate::puzzle::{Cell, Cells};

pub const MAX_RULES: usize = 256;
/// The most cells in one rule.
pub const MAX_CELLS: usize = 24;

/// A set of rules, by their numbers.
pub type RuleSet = [u64; MAX_RULES / 64];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Each digit is somewhere in these nine cells.
    House,
    /// Cells that all differ add to the sum.
    Distinct,
    /// Cells that may repeat add to the sum.
    Linear,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub kind: Kind,
    pub sum: i32,
    pub set: Cells,
    len: u8,
    cells: [u8; MAX_CELLS],
    /// By position: the cells that count as 10 minus their digit, which is how a difference becomes a sum.
    pub mirrored: u32,
    /// By position: the last cell of each run of cells that all differ.
    pub group_ends: u32,
}

impl Rule {
    fn new(kind: Kind, sum: i32) -> Rule {
        Rule { kind, sum, set: Cells::NONE, len: 0, cells: [0; MAX_CELLS], mirrored: 0, group_ends: 0 }
    }

    fn with_group(mut self, group: Cells, mirrored: bool) -> Rule {
        for cell in group.iter() {
            self.cells[usize::from(self.len)] = cell.index() as u8;
            self.mirrored |= u32::from(mirrored) << self.len;
            self.len += 1;
        }
        self.group_ends |= 1 << (self.len - 1);
        self.set |= group;
        self
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells[..usize::from(self.len)]
    }
}

pub struct Rules {
    pub list: Vec<Rule>,
    pub peers: [Cells; 81],
    /// For each cell, the rules that it wakes.
    pub watchers: [RuleSet; 81],
    /// Sums over too many cells to be rules. They are checked on each filled grid.
    pub oversized: Vec<(Cells, i32)>,
}

impl Rules {
    pub fn new(puzzle: &Puzzle) -> Rules {
        let mut rules = Rules {
            list: Vec::with_capacity(128),
            peers: peers(puzzle),
            watchers: [RuleSet::default(); 81],
            oversized: Vec::new(),
        };
        for (cells, sum) in puzzle.sums() {
            if cells.len() > MAX_CELLS {
                rules.oversized.push((cells, sum));
            } else {
                rules.add_sum(cells, Cells::NONE, sum);
            }
        }
        for &house in houses(puzzle.diagonals()) {
            rules.add(Rule::new(Kind::House, 0).with_group(house, false));
        }
        rules
    }

    /// Adds "the `plus` cells less the `minus` cells make `sum`", if there is room.
    pub fn add_sum(&mut self, plus: Cells, minus: Cells, sum: i32) {
        if minus.is_empty() && all_differ(plus, &self.peers) {
            return self.add(Rule::new(Kind::Distinct, sum).with_group(plus, false));
        }
        let mut rule = Rule::new(Kind::Linear, sum + 10 * minus.len() as i32);
        for (mut left, mirrored) in [(plus, false), (minus, true)] {
            while !left.is_empty() {
                let group = self.largest_distinct_group(left);
                rule = rule.with_group(group, mirrored);
                left = left - group;
            }
        }
        self.add(rule);
    }

    /// Greedy: it keeps taking the cell that sees most of those still in the running.
    fn largest_distinct_group(&self, mut open: Cells) -> Cells {
        let mut group = Cells::NONE;
        while let Some(cell) = open.iter().max_by_key(|cell: &Cell| (self.peers[cell.index()] & open).len()) {
            group.insert(cell);
            open &= self.peers[cell.index()];
        }
        group
    }

    fn add(&mut self, rule: Rule) {
        let number = self.list.len();
        if number < MAX_RULES {
            for &cell in rule.cells() {
                self.watchers[usize::from(cell)][number / 64] |= 1 << (number % 64);
            }
            self.list.push(rule);
        }
    }

    pub fn all(&self) -> RuleSet {
        std::array::from_fn(|word| match self.list.len().saturating_sub(word * 64) {
            64.. => u64::MAX,
            count => (1 << count) - 1,
        })
    }
}
