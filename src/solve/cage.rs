//! Fitting all the digit sets of a cage to its cells at once, each set in one lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x2};

use crate::puzzle::digits::Digits;

/// No sum has more than twelve sets of one size. Spare lanes are empty.
pub type Sets = [Digits; 16];

/// What is left of a cage once the sets that cannot fit are ruled out.
pub struct CageFit<const N: usize> {
    /// The candidates of each cell. If no set fits, there are none.
    pub allowed: [Digits; N],
    /// The digits that are in every set that fits.
    pub required: Digits,
}

/// Within each set, applies the naked and the hidden singles once. For two cells that is exact.
#[inline(always)]
pub fn fit<S: Simd, const N: usize>(simd: S, sets: &Sets, candidates: [Digits; N]) -> CageFit<N> {
    let (sets, none) = (u16x16::load_array_ref(simd, sets), u16x16::splat(simd, 0));
    let [mut once, mut twice, mut taken, mut taken_twice] = [none; 4];
    let mut left = [none; N];
    for place in 0..N {
        let digits = sets & candidates[place];
        twice |= once & digits;
        once |= digits;
        taken_twice |= taken & if_single(digits, none);
        taken |= if_single(digits, none);
        left[place] = digits;
    }
    let homeless = sets & !once;
    let mut is_dead = (homeless | taken_twice).simd_ne(none);
    for digits in &mut left {
        let only_here = *digits & !twice;
        let not_taken = (*digits & !taken) | if_single(*digits, none);
        *digits = only_here.simd_eq(none).select(not_taken, if_single(only_here, none));
        is_dead |= digits.simd_eq(none);
    }
    let mut allowed = [0; N];
    for place in 0..N {
        allowed[place] = union(is_dead.select(none, left[place]));
    }
    CageFit { allowed, required: !union(is_dead.select(none, !sets)) }
}

/// Each lane's digit, if it has only one.
#[inline(always)]
pub fn if_single<S: Simd>(digits: u16x16<S>, none: u16x16<S>) -> u16x16<S> {
    (digits & (digits - 1)).simd_eq(none).select(digits, none)
}

/// The digits that are in any lane.
#[inline(always)]
fn union<S: Simd>(digits: u16x16<S>) -> Digits {
    let (low, high) = digits.split();
    let halves: u64x2<S> = (low | high).bitcast();
    let mut lanes = halves[0] | halves[1];
    lanes |= lanes >> 32;
    lanes |= lanes >> 16;
    lanes as Digits
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::puzzle::digits::{ALL_DIGITS, combinations, each, only};

    /// Every way to put different digits in the cells.
    fn fillings(candidates: &[Digits]) -> Vec<Vec<u8>> {
        let Some((&last, earlier)) = candidates.split_last() else { return vec![Vec::new()] };
        let mut found = Vec::new();
        for start in fillings(earlier) {
            found
                .extend(each(last).filter(|digit| !start.contains(digit)).map(|digit| [&start[..], &[digit]].concat()));
        }
        found
    }

    /// How many of the cases were fitted exactly. None may lose a filling.
    fn exact_fits<const N: usize>(cases: u64) -> u64 {
        let mut exact = 0;
        for seed in 0..cases {
            let mut rng = fastrand::Rng::with_seed(seed);
            let candidates: [Digits; N] = std::array::from_fn(|_| rng.u16(1..=ALL_DIGITS));
            let sum = rng.u8(2 * N as u8..=8 * N as u8);
            let (mut sets, possible) = (Sets::default(), combinations(N, sum.into()));
            sets[..possible.len()].copy_from_slice(possible);
            let fit = dispatch!(Level::new(), simd => fit(simd, &sets, candidates));
            let mut used = [0; N];
            for filling in fillings(&candidates).iter().filter(|filling| filling.iter().sum::<u8>() == sum) {
                assert!(each(fit.required).all(|digit| filling.contains(&digit)), "seed {seed}");
                for (place, &digit) in filling.iter().enumerate() {
                    assert_ne!(fit.allowed[place] & only(digit), 0, "seed {seed}");
                    used[place] |= only(digit);
                }
            }
            exact += u64::from(used == fit.allowed);
        }
        exact
    }

    #[test]
    fn a_fit_loses_no_filling_and_is_exact_for_two_cells() {
        assert_eq!(exact_fits::<2>(500), 500);
        assert!(exact_fits::<3>(500) > 400 && exact_fits::<5>(200) > 100);
    }
}
