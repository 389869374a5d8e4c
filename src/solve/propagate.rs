//! Removing the candidates that the rules forbid, until nothing changes.

use super::rules::{Kind, MAX_CELLS, Rule, RuleSet, Rules};
use crate::puzzle::digits::{
    ALL_DIGITS, Digits, at_most_one, combinations, each, highest, lowest, mirrored, only, total,
};
use crate::puzzle::house::common_peers;
use crate::puzzle::{Cell, Cells};

/// The candidates, held both ways round.
#[derive(Clone, Copy)]
pub struct Grid {
    pub digits: [Digits; 81],
    /// For each digit less one, the cells that can hold it.
    places: [Cells; 9],
}

impl Grid {
    pub const OPEN: Grid = Grid { digits: [ALL_DIGITS; 81], places: [Cells::ALL; 9] };
}

/// Some rule cannot be met.
pub struct Conflict;
type Outcome = Result<(), Conflict>;

pub struct Propagator<'a> {
    rules: &'a Rules,
    pub grid: Grid,
    awake: RuleSet,
    /// Cells down to one digit, whose peers have yet to lose it.
    solved: Cells,
    /// The rule that ran last, to blame for a conflict.
    pub culprit: usize,
}

impl<'a> Propagator<'a> {
    pub fn new(rules: &'a Rules) -> Propagator<'a> {
        Propagator { rules, grid: Grid::OPEN, awake: rules.all(), solved: Cells::NONE, culprit: 0 }
    }

    /// Goes back to a grid that was fully propagated.
    #[inline(always)]
    pub fn restore(&mut self, grid: &Grid) {
        (self.grid, self.awake, self.solved) = (*grid, RuleSet::default(), Cells::NONE);
    }

    /// Leaves a cell only those of its candidates that are in `allowed`.
    #[inline(always)]
    pub fn restrict(&mut self, cell: usize, allowed: Digits) -> Outcome {
        let before = self.grid.digits[cell];
        let after = before & allowed;
        if after == before {
            return Ok(());
        }
        if after == 0 {
            return Err(Conflict);
        }
        self.grid.digits[cell] = after;
        let this = Cells::of(Cell::from_index(cell));
        for digit in each(before ^ after) {
            self.grid.places[usize::from(digit - 1)].0 ^= this.0;
        }
        self.wake(cell, after);
        Ok(())
    }

    #[inline(always)]
    fn wake(&mut self, cell: usize, left: Digits) {
        self.solved.0 |= u128::from(at_most_one(left)) << cell;
        for (awake, watchers) in self.awake.iter_mut().zip(self.rules.watchers[cell]) {
            *awake |= watchers;
        }
    }

    #[inline(always)]
    fn eliminate(&mut self, digit: u8, cells: Cells) -> Outcome {
        let places = &mut self.grid.places[usize::from(digit - 1)];
        let victims = *places & cells;
        *places = *places - victims;
        for cell in victims.iter().map(Cell::index) {
            let left = self.grid.digits[cell] & !only(digit);
            if left == 0 {
                return Err(Conflict);
            }
            self.grid.digits[cell] = left;
            self.wake(cell, left);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn run(&mut self) -> Outcome {
        let rules = self.rules;
        let mut number = 0;
        loop {
            while let Some(cell) = self.solved.first() {
                self.solved.0 &= self.solved.0 - 1;
                self.eliminate(lowest(self.grid.digits[cell.index()]), rules.peers[cell.index()])?;
            }
            match self.next_awake(number) {
                Some(next) => number = next,
                None => return Ok(()),
            }
            let rule = &rules.list[number];
            self.culprit = number;
            match rule.kind {
                Kind::House => self.house(rule)?,
                Kind::Distinct => self.distinct_sum(rule)?,
                Kind::Linear => self.linear_sum(rule)?,
            }
            // A rule is not woken by its own removals, unless they solved a cell.
            if !self.solved.meets(rule.set) {
                self.awake[number / 64] &= !(1 << (number % 64));
            }
        }
    }

    /// Rules take turns, which reaches a conflict sooner than always going back to the first.
    #[inline(always)]
    fn next_awake(&self, from: usize) -> Option<usize> {
        let words = self.awake.len();
        (0..=words).find_map(|step| {
            let word = (from / 64 + step) % words;
            let awake = self.awake[word] & (u64::MAX << if step == 0 { from % 64 } else { 0 });
            (awake != 0).then(|| word * 64 + awake.trailing_zeros() as usize)
        })
    }

    /// Hidden singles.
    #[inline(always)]
    fn house(&mut self, rule: &Rule) -> Outcome {
        let (mut once, mut twice, mut solved) = (0, 0, 0);
        for &cell in &rule.cells()[..9] {
            let digits = self.grid.digits[usize::from(cell)];
            twice |= once & digits;
            once |= digits;
            solved |= if at_most_one(digits) { digits } else { 0 };
        }
        if once != ALL_DIGITS {
            return Err(Conflict);
        }
        self.place_required(rule.set, once & !twice & !solved)
    }

    /// Each of the `required` digits is in one of the cells, so whatever sees all its places loses it.
    #[inline(always)]
    fn place_required(&mut self, cells: Cells, required: Digits) -> Outcome {
        for digit in each(required) {
            let places = self.grid.places[usize::from(digit - 1)] & cells;
            let first = places.first().ok_or(Conflict)?;
            if places == Cells::of(first) {
                self.restrict(first.index(), only(digit))?;
            } else {
                self.eliminate(digit, common_peers(places, &self.rules.peers))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn distinct_sum(&mut self, rule: &Rule) -> Outcome {
        let (mut open, mut count, mut solved, mut available) = ([(0, 0); MAX_CELLS], 0, 0, 0);
        for &cell in rule.cells() {
            let digits = self.grid.digits[usize::from(cell)];
            let is_open = !at_most_one(digits);
            open[count] = (cell, digits);
            count += usize::from(is_open);
            solved |= if is_open { 0 } else { digits };
            available |= digits;
        }
        let (open, sum) = (&open[..count], rule.sum - total(solved));
        let mut required = ALL_DIGITS;
        match *open {
            [] => return if sum == 0 { Ok(()) } else { Err(Conflict) },
            [(cell, _)] => return self.restrict(usize::from(cell), just(sum)),
            [(first, a), (second, b)] => {
                let (a, b) = distinct_pairs(a, b, sum);
                self.restrict(usize::from(first), a)?;
                self.restrict(usize::from(second), b)?;
                required = sole_pair(a | b);
            }
            [(first, a), (second, b), (third, c)] => {
                let (mut a_left, mut b_left, mut c_left) = (0, 0, 0);
                for digit in each(a) {
                    let this = only(digit);
                    let (b, c) = distinct_pairs(b & !this, c & !this, sum - i32::from(digit));
                    if b != 0 {
                        (a_left, b_left, c_left) = (a_left | this, b_left | b, c_left | c);
                        required &= this | sole_pair(b | c);
                    }
                }
                self.restrict(usize::from(first), a_left)?;
                self.restrict(usize::from(second), b_left)?;
                self.restrict(usize::from(third), c_left)?;
            }
            _ => {
                let (absent, mut allowed) = (!available | solved, 0);
                for &set in combinations(count, sum) {
                    if set & absent == 0 && open.iter().all(|&(_, digits)| digits & set != 0) {
                        allowed |= set;
                        required &= set;
                    }
                }
                for &(cell, _) in open {
                    self.restrict(usize::from(cell), allowed)?;
                }
            }
        }
        self.place_required(rule.set, required)
    }

    /// Bounds from the least and greatest totals, and exact once two cells are left.
    #[inline(always)]
    fn linear_sum(&mut self, rule: &Rule) -> Outcome {
        let facing =
            |position: usize, digits| if rule.mirrored >> position & 1 == 1 { mirrored(digits) } else { digits };
        // `least` and `most` let digits repeat; the `distinct` totals move them apart within a group.
        let (mut least, mut most, mut least_distinct, mut most_distinct) = (0, 0, 0, 0);
        let (mut low_digits, mut high_digits): (Digits, Digits) = (0, 0);
        let mut groups = [(0, 0); MAX_CELLS];
        let mut open = 0u32;
        for (position, &cell) in rule.cells().iter().enumerate() {
            let digits = facing(position, self.grid.digits[usize::from(cell)]);
            open |= u32::from(!at_most_one(digits)) << position;
            least += i32::from(lowest(digits));
            most += i32::from(highest(digits));
            low_digits = take_next_free(low_digits, digits);
            high_digits = take_next_free(high_digits, mirrored(digits));
            if rule.group_ends >> position & 1 == 1 {
                if (low_digits | high_digits) > ALL_DIGITS {
                    return Err(Conflict);
                }
                least_distinct += total(low_digits);
                most_distinct += total(mirrored(high_digits));
                groups[position] = (low_digits, high_digits);
                (low_digits, high_digits) = (0, 0);
            }
        }
        if rule.sum < least_distinct || rule.sum > most_distinct {
            return Err(Conflict);
        }
        if open.count_ones() == 2 {
            let (a, b) = (open.trailing_zeros() as usize, open.ilog2() as usize);
            let (first, second) = (usize::from(rule.cells()[a]), usize::from(rule.cells()[b]));
            let (digits, others) = (facing(a, self.grid.digits[first]), facing(b, self.grid.digits[second]));
            let sum = rule.sum - least + i32::from(lowest(digits) + lowest(others));
            self.restrict(first, facing(a, partners(others, sum)))?;
            return self.restrict(second, facing(b, partners(digits, sum)));
        }
        let (room_above, room_below) = (rule.sum - least_distinct, most_distinct - rule.sum);
        if room_above >= 8 && room_below >= 8 {
            return Ok(());
        }
        while open != 0 {
            let position = open.trailing_zeros() as usize;
            open &= open - 1;
            let cell = usize::from(rule.cells()[position]);
            let digits = facing(position, self.grid.digits[cell]);
            let (low_digits, high_digits) = groups[position + (rule.group_ends >> position).trailing_zeros() as usize];
            let up_to = |digit: i32| ((1u32 << digit.clamp(0, 9)) - 1) as Digits;
            let ceiling =
                (i32::from(highest(low_digits)) + room_above).min(i32::from(lowest(digits)) + rule.sum - least);
            let floor =
                (10 - i32::from(highest(high_digits)) - room_below).max(i32::from(highest(digits)) + rule.sum - most);
            self.restrict(cell, facing(position, up_to(ceiling) & !up_to(floor - 1)))?;
        }
        Ok(())
    }
}

/// The digits that make `sum` with one of `digits`.
#[inline(always)]
fn partners(digits: Digits, sum: i32) -> Digits {
    ((u64::from(mirrored(digits)) << sum.clamp(0, 30)) >> 10) as Digits & ALL_DIGITS
}

/// The digit itself, or nothing if it is not one.
#[inline(always)]
fn just(value: i32) -> Digits {
    partners(only(1), value + 1)
}

/// What is left of two cells' candidates if they differ and make `sum`.
#[inline(always)]
fn distinct_pairs(first: Digits, second: Digits, sum: i32) -> (Digits, Digits) {
    let half = if sum % 2 == 0 { just(sum / 2) } else { 0 };
    let first = first & partners(second, sum) & !half;
    (first, partners(first, sum))
}

/// The digits that two cells must hold, given all that they can.
#[inline(always)]
fn sole_pair(digits: Digits) -> Digits {
    if digits.count_ones() == 2 { digits } else { 0 }
}

/// Adds the first digit that is not yet taken, counting up from the lowest of `digits`.
#[inline(always)]
fn take_next_free(taken: Digits, digits: Digits) -> Digits {
    taken | taken.wrapping_add(digits & digits.wrapping_neg())
}
