//! Sets of digits as nine-bit masks, in which bit 0 is the digit 1.

pub(crate) type Digits = u16;
pub(crate) const ALL_DIGITS: Digits = 0x1ff;

pub(crate) const fn only(digit: u8) -> Digits {
    1 << (digit - 1)
}

/// The set of those numbers that are digits.
pub(crate) fn set_of(numbers: &[u8]) -> Digits {
    (1..=9).filter(|digit| numbers.contains(digit)).map(only).sum()
}

pub(crate) const fn lowest(digits: Digits) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

pub(crate) const fn highest(digits: Digits) -> u8 {
    16 - digits.leading_zeros() as u8
}

pub(crate) fn at_most_one(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

pub(crate) fn each(mut digits: Digits) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let digit = (digits != 0).then(|| lowest(digits))?;
        digits &= digits - 1;
        Some(digit)
    })
}

/// The digits in ascending order with nothing between them: "1237".
pub(crate) fn spelled(digits: Digits) -> String {
    each(digits).map(|digit| char::from(b'0' + digit)).collect()
}

/// Replaces each digit d by 10 - d.
pub(crate) fn mirrored(digits: Digits) -> Digits {
    MIRRORED[usize::from(digits & ALL_DIGITS)]
}

/// The sets of `size` different digits that add to `sum`.
pub(crate) fn combinations(size: usize, sum: i32) -> &'static [Digits] {
    match usize::try_from(sum).ok().and_then(|sum| COMBINATIONS.get(size)?.get(sum)) {
        Some((count, sets)) => &sets[..usize::from(*count)],
        None => &[],
    }
}

/// The sets of a cage that hold all of `with` and none of `without`, in the order of their spelling.
pub(crate) fn combinations_with(size: usize, sum: i32, with: Digits, without: Digits) -> Vec<Digits> {
    let mut sets = combinations(size, sum).to_vec();
    sets.retain(|set| set & with == with && set & without == 0);
    sets.sort_by_key(|&set| spelled(set));
    sets
}

/// The least and greatest sum of `size` different digits.
pub(crate) fn sum_range(size: usize) -> std::ops::RangeInclusive<u32> {
    let size = size as u32;
    size * (size + 1) / 2..=size * 19u32.saturating_sub(size) / 2
}

/// The least and greatest sum of a cage of `size` cells.
pub(crate) fn possible_sums(size: usize, allow_repeats: bool) -> std::ops::RangeInclusive<u32> {
    if allow_repeats { size as u32..=size as u32 * 9 } else { sum_range(size) }
}

static TOTALS: [u8; 512] = {
    let mut totals = [0; 512];
    let mut set = 1;
    while set < 512 {
        totals[set] = totals[set & (set - 1)] + set.trailing_zeros() as u8 + 1;
        set += 1;
    }
    totals
};

static MIRRORED: [Digits; 512] = {
    let mut mirrored = [0; 512];
    let mut set = 0;
    while set < 512 {
        mirrored[set] = (set as Digits).reverse_bits() >> 7;
        set += 1;
    }
    mirrored
};

/// By size and sum. No pair has more than twelve sets.
static COMBINATIONS: [[(u8, [Digits; 12]); 46]; 10] = {
    let mut table = [[(0, [0; 12]); 46]; 10];
    let mut set = 0usize;
    while set < 512 {
        let (count, sets) = &mut table[set.count_ones() as usize][TOTALS[set] as usize];
        sets[*count as usize] = set as Digits;
        *count += 1;
        set += 1;
    }
    table
};
