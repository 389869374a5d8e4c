//! The numbers of the decision that are set by hand. Those that weigh the models' outputs are fitted: see `calibration`.

// The share of the probability from which each kind of claim is stated.

/// The cages, the sums, the diagonals and the verdict; and each given.
pub const CLUES: f64 = 0.99;
/// That a player's digit is not the right one.
pub const MISTAKE: f64 = 0.99;
/// That a cell holds no mistake, whether it seems to hold the right digit or none.
pub const NO_MISTAKE: f64 = 0.98;
/// Which digit a player has entered.
pub const ENTRY: f64 = 0.93;
/// That a cell is empty, and that these are all its pencil marks.
pub const EMPTY: f64 = 0.9;

// The prior of one reading with each cause, against that of one sound puzzle.

pub const SEVERAL_SOLUTIONS: f64 = 0.02;
/// One puzzle in 20 has a wrong sum: any of 30 cages, with any of 25 values.
pub const WRONG_SUM: f64 = 7e-5;
/// One in 60 has two swapped: any of 450 pairs.
pub const SWAPPED_SUMS: f64 = 4e-5;
/// One in 30 has a wrong given: any of 20, with any of 8 digits.
pub const WRONG_GIVEN: f64 = 2e-4;
/// A wall or a sum is left out.
pub const OMISSION: f64 = 3e-4;
/// A player has typed digits that look like print, and got most of them wrong.
pub const DOODLES: f64 = 1e-2;
/// Several faults, or a look that the models do not understand.
pub const SOMETHING_ELSE: f64 = 3e-7;
/// How much less often a puzzle has one solution without a rule or a clue of its own.
pub const SOLVES_ANYWAY: f64 = 0.25;
/// The chance that a reading which the search did not reach has a solution.
pub const UNREACHED_WORKS: f64 = 0.02;

// Players and setters.

/// Before we see a grid, it is as if its player had made this many mistakes in so many digits.
pub const MISTAKES: (f64, f64) = (1.5, 20.0);
/// How much less often a player writes a digit that already stands in the same house or cage.
pub const CLASH: f64 = 0.2;
/// The share of mistakes that are slips of the hand, and heed no other digit.
pub const SLIPS: f64 = 0.3;
/// The most that being right or wrong says of whether a digit is ink, and a full cage's total of its sum.
pub const AGREEMENT: f64 = 4.0;
/// The share of a classic's cells that hold a given.
pub const GIVEN_SHARE: f64 = 0.35;
/// How often a setter breaks a habit, such as symmetry.
pub const BROKEN_HABIT: f64 = 0.02;

/// The most ink that one hypothesis may overrule, as the logarithm of the odds against it. Errors in a picture are not
/// independent, and without a limit some solution could always be found.
pub const MOST_INK: f64 = 11.0;
/// Small sums of which more than this many are expected to be misread are blurred alike, and misread alike.
pub const MOST_DOUBT: f64 = 1.0;
/// A sum whose likeliest value has less than this chance is not read, but inferred.
pub const ILLEGIBLE: f64 = 0.3;
/// A role or a pattern with this chance is clear enough for other cells to be judged by it.
pub const CLEAR: f64 = 0.95;
/// A clue with this chance of being misread is named in a doubt.
pub const IN_DOUBT: f64 = 0.01;
