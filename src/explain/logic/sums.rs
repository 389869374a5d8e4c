//! Sums over cells: the cages, and those that are derived from them.

use std::collections::HashMap;

use super::candidates::{Candidates, SumId};
use crate::explain::technique::Technique;
use crate::explain::workings::CellSum;
use crate::puzzle::digits::lowest;
use crate::puzzle::house::{Region, all_differ, houses, peers};
use crate::puzzle::{Cell, Cells, Puzzle};

/// How we know a sum.
#[derive(Clone)]
pub enum SumSource {
    Cage,
    /// A split cage of the player's.
    Kept,
    /// The rule of 45 on a region, less these cages. If `reversed`, the region is taken from them.
    Region {
        region: Region,
        cages: Vec<SumId>,
        reversed: bool,
    },
    /// What is left of one sum without another that lies inside it.
    Split {
        whole: SumId,
        part: SumId,
    },
}

/// The `plus` cells, with the `doubled` ones counted twice, less the `minus` cells make `total`.
#[derive(Clone)]
pub struct Sum {
    pub plus: Cells,
    pub doubled: Cells,
    pub minus: Cells,
    pub total: i32,
    pub source: SumSource,
    /// Whether it is a plain sum of cells that all differ, placed ones too.
    pub is_distinct: bool,
}

impl Sum {
    pub fn cells(&self) -> Cells {
        self.plus | self.minus
    }

    pub fn weight(&self, cell: Cell) -> i32 {
        if self.minus.contains(cell) { -1 } else { 1 + i32::from(self.doubled.contains(cell)) }
    }

    /// What each cell that is not `open` adds.
    pub fn placed(&self, position: &Candidates, open: Cells) -> impl Iterator<Item = i32> {
        let value = |cell: Cell| self.weight(cell) * i32::from(lowest(position.digits[cell.index()]));
        (self.cells() - open).iter().map(value)
    }

    /// What the open cells must still make.
    pub fn remaining(&self, position: &Candidates) -> i32 {
        self.total - self.placed(position, position.open).sum::<i32>()
    }

    /// The sum as it stood when these cells were open.
    pub fn over(&self, position: &Candidates, open: Cells) -> CellSum {
        let terms = (self.cells() & open).iter().map(|cell| (cell, self.weight(cell)));
        CellSum::new(terms, self.total - self.placed(position, open).sum::<i32>())
    }

    /// Whether the open cells are simply added.
    pub fn is_plain(&self, open: Cells) -> bool {
        !(self.minus | self.doubled).meets(open)
    }

    pub fn house_count(&self) -> usize {
        match &self.source {
            SumSource::Cage | SumSource::Kept => 0,
            SumSource::Region { region, .. } => region.house_count(),
            SumSource::Split { .. } => 3,
        }
    }

    pub fn technique(&self, open: Cells) -> Technique {
        match &self.source {
            SumSource::Cage => Technique::CageCombinations,
            SumSource::Kept | SumSource::Split { .. } => Technique::SplitCage,
            SumSource::Region { region, .. } if !region.twice.is_empty() => Technique::Overlap,
            SumSource::Region { .. } if self.minus.meets(open) => Technique::OutiesMinusInnies,
            SumSource::Region { reversed: true, .. } => Technique::Outies,
            SumSource::Region { .. } => Technique::Innies,
        }
    }
}

/// What holds in every position of a puzzle.
pub struct Facts {
    pub peers: [Cells; 81],
    pub houses: &'static [Cells],
    /// The cages first, then other sums as they are met.
    pub sums: Vec<Sum>,
    pub cage_count: usize,
    /// The other sums that the player knows, and so finds as easy as cages.
    pub known: Vec<SumId>,
    ids: HashMap<[Cells; 3], SumId>,
}

impl Facts {
    pub fn new(puzzle: &Puzzle) -> Facts {
        let mut facts = Facts {
            peers: peers(puzzle),
            houses: houses(puzzle.diagonals()),
            sums: Vec::new(),
            cage_count: 0,
            known: Vec::new(),
            ids: HashMap::new(),
        };
        for (cells, total) in puzzle.sums() {
            facts.intern([cells, Cells::NONE, Cells::NONE], total, |_| SumSource::Cage);
        }
        facts.cage_count = facts.sums.len();
        facts
    }

    pub fn cages(&self) -> &[Sum] {
        &self.sums[..self.cage_count]
    }

    pub fn is_cage(&self, id: SumId) -> bool {
        id < self.cage_count
    }

    /// The cages and the known sums.
    pub fn at_hand(&self) -> impl Iterator<Item = SumId> {
        (0..self.cage_count).chain(self.known.iter().copied())
    }

    pub fn intern(&mut self, key: [Cells; 3], total: i32, source: impl FnOnce(&Facts) -> SumSource) -> SumId {
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let [plus, doubled, minus] = key;
        let is_distinct = (minus | doubled).is_empty() && all_differ(plus, &self.peers);
        let source = source(self);
        self.sums.push(Sum { plus, doubled, minus, total, source, is_distinct });
        self.ids.insert(key, self.sums.len() - 1);
        self.sums.len() - 1
    }

    /// Makes a sum known, with those that it was split from.
    pub fn learn(&mut self, id: SumId) {
        if self.is_cage(id) || self.known.contains(&id) {
            return;
        }
        self.known.push(id);
        if let SumSource::Split { whole, part } = self.sums[id].source {
            self.learn(whole);
            self.learn(part);
        }
    }

    /// Takes up a true split cage of the player's, if its factors are ones that the techniques work with.
    pub fn keep(&mut self, split: &CellSum, open: Cells) {
        let adds_an_open_cell = split.terms.iter().any(|(&cell, &factor)| factor > 0 && open.contains(cell));
        let sign = if adds_an_open_cell { 1 } else { -1 };
        let with_factor = |wanted: i32| -> Cells {
            split.terms.iter().filter(|&(_, &factor)| factor == wanted * sign).map(|(&cell, _)| cell).collect()
        };
        let (once, doubled, minus) = (with_factor(1), with_factor(2), with_factor(-1));
        if (once | doubled | minus).len() == split.terms.len() {
            let id = self.intern([once | doubled, doubled, minus], split.total * sign, |_| SumSource::Kept);
            self.learn(id);
        }
    }
}
