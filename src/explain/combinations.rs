//! The digits that can make a cage's sum.

use crate::puzzle::digits::{combinations_with, each, set_of};

const MOST_CELLS: usize = 9;

/// The sets of `cells` different digits that add to `sum`, with all of `with` and none of `without`. All are ascending.
///
/// ```
/// assert_eq!(cagescan::combinations(13, 4, &[2], &[7]), [[1, 2, 4, 6]]);
/// ```
pub fn combinations(sum: u32, cells: usize, with: &[u8], without: &[u8]) -> Vec<Vec<u8>> {
    let sets = combinations_with(cells, i32::try_from(sum).unwrap_or(i32::MAX), set_of(with), set_of(without));
    sets.into_iter().map(|set| each(set).collect()).collect()
}

/// As [`combinations`], for up to nine cells in which a digit may repeat. One that is twice in `with` must be there twice.
pub fn combinations_with_repeats(sum: u32, cells: usize, with: &[u8], without: &[u8]) -> Vec<Vec<u8>> {
    let allowed: Vec<u8> = (1..=9).filter(|digit| !without.contains(digit)).collect();
    let mut sets = if cells <= MOST_CELLS { ascending(sum, cells, &allowed) } else { Vec::new() };
    let times = |digits: &[u8], digit: u8| digits.iter().filter(|&&other| other == digit).count();
    for digit in 1..=9 {
        let wanted = times(with, digit);
        sets.retain(|set| times(set, digit) >= wanted);
    }
    sets
}

fn ascending(sum: u32, cells: usize, allowed: &[u8]) -> Vec<Vec<u8>> {
    if cells == 0 {
        return if sum == 0 { vec![Vec::new()] } else { Vec::new() };
    }
    let mut sets = Vec::new();
    for (at, &digit) in allowed.iter().enumerate().take_while(|&(_, &digit)| u32::from(digit) * cells as u32 <= sum) {
        let rests = ascending(sum - u32::from(digit), cells - 1, &allowed[at..]);
        sets.extend(rests.into_iter().map(|rest| [&[digit], &rest[..]].concat()));
    }
    sets
}
