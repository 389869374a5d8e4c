//! Removing the candidates that the rules forbid, until nothing changes.
//!
//! The work goes in sweeps: first what changes the whole grid, in vectors, and then each rule that is awake.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::cage::fit;
use super::cell_digits::{CellDigits, cells_where};
use super::houses::{PLAIN_HOUSES, pressed};
use super::linear::Room;
use super::rules::{Rule, RuleBook, RuleKind, RuleSet};
use crate::puzzle::Cells;
use crate::puzzle::digits::{ALL_DIGITS, Digits, at_most_one};

/// Some rule cannot be met. These cells are to blame.
pub struct Conflict(pub Cells);
type Outcome = Result<(), Conflict>;

/// What backtracking goes back to.
#[derive(Clone, Copy)]
pub struct State {
    pub grid: CellDigits,
    /// The cells down to one digit, which their peers have lost.
    pub solved: Cells,
}

pub struct Propagator<'a, S> {
    simd: S,
    rules: &'a RuleBook,
    pub state: State,
    awake: RuleSet,
    /// What the cages' required digits leave to each cell. It is applied at the start of each sweep.
    spared: CellDigits,
}

impl<'a, S: Simd> Propagator<'a, S> {
    pub fn new(simd: S, rules: &'a RuleBook) -> Propagator<'a, S> {
        let state = State { grid: CellDigits::OPEN, solved: Cells::NONE };
        Propagator { simd, rules, state, awake: rules.all(), spared: CellDigits::OPEN }
    }

    /// Goes back to a state that was fully propagated.
    #[inline(always)]
    pub fn restore(&mut self, state: &State) {
        self.state = *state;
        self.awake = 0;
        self.spared = CellDigits::OPEN;
    }

    #[inline(always)]
    fn digits(&self, cell: u8) -> Digits {
        self.state.grid.0[usize::from(cell)]
    }

    /// Leaves a cell only those of its candidates that are in `allowed`, and returns them.
    #[inline(always)]
    pub fn restrict(&mut self, cell: u8, allowed: Digits) -> Digits {
        let before = self.digits(cell);
        let after = before & allowed;
        self.state.grid.0[usize::from(cell)] = after;
        // Whether it changed is as good as random, so a mask is faster than a branch.
        self.awake |= self.rules.watchers[usize::from(cell)] & RuleSet::from(after != before).wrapping_neg();
        after
    }

    #[inline(always)]
    pub fn run(&mut self) -> Outcome {
        let mut houses_are_due = false;
        loop {
            self.clear_peers()?;
            if self.awake == 0 {
                return Ok(());
            }
            // Cages remove the most for their cost. Houses run in every second sweep, and linear sums come last.
            let cages_are_quiet = self.awake & self.rules.of_kind(RuleKind::Distinct) == 0;
            self.sweep(RuleKind::Distinct)?;
            if cages_are_quiet || houses_are_due {
                self.awake &= !RuleSet::from(PLAIN_HOUSES & !pressed(self.simd, &self.state.grid));
                self.sweep(RuleKind::House)?;
            }
            if cages_are_quiet {
                self.sweep(RuleKind::Linear)?;
            }
            houses_are_due = !houses_are_due;
        }
    }

    /// Applies the rules of one kind that are awake now.
    #[inline(always)]
    fn sweep(&mut self, kind: RuleKind) -> Outcome {
        let rules = self.rules;
        let due = self.awake & rules.of_kind(kind);
        // Half a set at a time, since a loop over 128 bits is slower.
        for (first, mut bits) in [(0, due as u64), (64, (due >> 64) as u64)] {
            while bits != 0 {
                self.apply(kind, &rules.list[first + bits.trailing_zeros() as usize])?;
                bits &= bits - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, kind: RuleKind, rule: &Rule) -> Outcome {
        let is_met = match kind {
            RuleKind::House => self.house(rule),
            RuleKind::Distinct => self.distinct_sum(rule),
            RuleKind::Linear => self.linear_sum(rule),
        };
        if kind != RuleKind::Linear {
            self.awake &= !rule.bit;
        }
        if is_met { Ok(()) } else { Err(Conflict(rule.set)) }
    }

    /// Removes the required digits and those of solved cells from the cells that see them.
    #[inline(always)]
    fn clear_peers(&mut self) -> Outcome {
        let (before, spared) = (self.state.grid.load(self.simd), self.spared.load(self.simd));
        let mut grid = [before[0] & spared[0], before[1] & spared[1], before[2] & spared[2]];
        loop {
            self.state.grid.store(grid);
            let singles = cells_where(
                #[inline(always)]
                |part| (grid[part] & (grid[part] - 1)).simd_eq(0),
            );
            let emptied = cells_where(
                #[inline(always)]
                |part| grid[part].simd_eq(0),
            );
            if !emptied.is_empty() {
                return Err(Conflict(emptied));
            }
            if singles == self.state.solved {
                break;
            }
            for cell in (singles - self.state.solved).iter() {
                let other_digits = !self.state.grid.0[cell.index()];
                let unseen = self.rules.unseen[cell.index()].load(self.simd);
                for part in 0..3 {
                    grid[part] &= unseen[part] | other_digits;
                }
            }
            self.state.solved = singles;
        }
        for cell in cells_where(
            #[inline(always)]
            |part| grid[part].simd_ne(before[part]),
        )
        .iter()
        {
            self.awake |= self.rules.watchers[cell.index()];
        }
        Ok(())
    }

    /// Hidden singles.
    #[inline(always)]
    fn house(&mut self, rule: &Rule) -> bool {
        let cells = &rule.cells()[..9];
        let (mut once, mut twice, mut solved) = (0, 0, 0);
        for &cell in cells {
            let digits = self.digits(cell);
            twice |= once & digits;
            once |= digits;
            solved |= if at_most_one(digits) { digits } else { 0 };
        }
        let hidden = once & !twice & !solved;
        if hidden != 0 {
            for &cell in cells {
                let has_one = self.digits(cell) & hidden != 0;
                let left = self.restrict(cell, if has_one { hidden } else { ALL_DIGITS });
                if !at_most_one(left & hidden) {
                    return false;
                }
            }
        }
        once == ALL_DIGITS
    }

    #[inline(always)]
    fn distinct_sum(&mut self, rule: &Rule) -> bool {
        match rule.cells().len() {
            1 => self.cage::<1>(rule),
            2 => self.cage::<2>(rule),
            3 => self.cage::<3>(rule),
            4 => self.cage::<4>(rule),
            5 => self.cage::<5>(rule),
            6 => self.cage::<6>(rule),
            7 => self.cage::<7>(rule),
            8 => self.cage::<8>(rule),
            _ => self.cage::<9>(rule),
        }
    }

    /// With the size known, the loops unroll and the vectors stay in registers.
    #[inline(always)]
    fn cage<const N: usize>(&mut self, rule: &Rule) -> bool {
        let cells = &rule.cells()[..N];
        let fit = fit::<S, N>(self.simd, &rule.sets, std::array::from_fn(|place| self.digits(cells[place])));
        if fit.allowed[0] == 0 {
            return false;
        }
        // A required digit is in one of the cells, so it is spared only where one of its places is out of sight.
        let mut spared = [u16x32::splat(self.simd, !fit.required); 3];
        for (&cell, digits) in cells.iter().zip(fit.allowed) {
            self.restrict(cell, digits);
            let unseen = self.rules.unseen[usize::from(cell)].load(self.simd);
            for part in 0..3 {
                spared[part] |= unseen[part] & digits;
            }
        }
        let so_far = self.spared.load(self.simd);
        self.spared.store([so_far[0] & spared[0], so_far[1] & spared[1], so_far[2] & spared[2]]);
        true
    }

    #[inline(always)]
    fn linear_sum(&mut self, rule: &Rule) -> bool {
        // Its own removals wake it again, since they may leave its cells with the wrong total.
        self.awake &= !rule.bit;
        let Some(room) = Room::of(rule, &self.state.grid) else { return false };
        if room.is_ample() {
            return true;
        }
        if let Some([first, last]) = room.last_two(rule, &self.state.grid) {
            self.restrict(rule.cells()[first], room.completing(rule, first, last, &self.state.grid));
            return self.restrict(rule.cells()[last], room.completing(rule, last, first, &self.state.grid)) != 0;
        }
        for (place, &cell) in rule.cells().iter().enumerate() {
            if self.restrict(cell, room.allowed(rule, place, &self.state.grid)) == 0 {
                return false;
            }
        }
        true
    }
}
