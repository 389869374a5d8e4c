//! The numbers of the decision. Those that weigh the models' outputs are in `calibration`.

use std::sync::LazyLock;

use serde::Deserialize;

/// Those that generated pictures can settle. `scripts/fit_decision.py` fits them.
#[derive(Deserialize)]
pub struct Fitted {
    // The most doubt with which each kind of claim is stated.
    /// That a handwritten digit is not the right one.
    pub written_mistake: f64,
    /// That a cell holds no mistake, whether it seems to hold the right digit or none.
    pub unseen_mistake: f64,
    /// That a cell holds no given, whether it seems to hold an entry or nothing.
    pub unseen_given: f64,
    /// Which digit a player has entered.
    pub entry: f64,
    /// That a cell is empty.
    pub empty: f64,
    /// Where many cells are in doubt, so are those that seem plain: by this, times the square of the expected errors.
    pub shared_doubt: f64,

    // The prior of one reading with each cause, against that of one sound puzzle.
    /// At least one puzzle in 20 has a wrong sum: any of 30 cages, with any of 25 values.
    pub wrong_sum: f64,
    /// At least one in 60 has two swapped: any of 450 pairs.
    pub swapped_sums: f64,
    /// Several faults, or a look that the models do not understand.
    pub something_else: f64,
    /// How much less often a puzzle has one solution without a rule or a clue of its own.
    pub solves_anyway: f64,
    /// The chance that a reading which the search did not reach has a solution.
    pub unreached_works: f64,

    /// The most that being right or wrong says of whether a digit is ink, and a full cage's total of its sum.
    pub agreement: f64,
    /// The most ink that one hypothesis may overrule, as the logarithm of the odds against it. Errors in a picture are
    /// not independent, and without a limit some solution could always be found.
    pub most_ink: f64,
    /// Small sums of which more than this many are expected to be misread are blurred alike, and misread alike.
    pub most_doubt: f64,
    /// A sum whose likeliest value has less than this chance is not read, but inferred.
    pub illegible: f64,
}

pub static FITTED: LazyLock<Fitted> = LazyLock::new(|| {
    #[cfg(feature = "fitting")]
    if let Ok(trial) = std::env::var("CAGESCAN_DECISION") {
        return serde_json::from_str(&trial).expect("CAGESCAN_DECISION has the form of decision.json");
    }
    serde_json::from_str(include_str!("../../../models/decision.json")).expect("the embedded weights are valid")
});

// The rest are set by hand. They are promises, or facts of real setters and players, which a generator cannot teach.

/// The share of the probability from which the clues, the verdict, each given and each typed mistake are stated.
pub const STATED: f64 = 0.99;
/// The same for all the pencil marks of a cell.
pub const MARKS: f64 = 0.9;

// The prior of one reading with each cause, against that of one sound puzzle.

pub const SEVERAL_SOLUTIONS: f64 = 0.02;
/// One in 30 has a wrong given: any of 20, with any of 8 digits.
pub const WRONG_GIVEN: f64 = 2e-4;
/// A wall or a sum is left out.
pub const OMISSION: f64 = 3e-4;
/// A player has typed digits that look like print, and got most of them wrong.
pub const DOODLES: f64 = 1e-2;

// Players and setters.

/// Before we see a grid, it is as if its player had made this many mistakes in so many digits.
pub const MISTAKES: (f64, f64) = (1.5, 20.0);
/// How much less often a player writes a digit that already stands in the same house or cage.
pub const CLASH: f64 = 0.2;
/// The share of mistakes that are slips of the hand, and heed no other digit.
pub const SLIPS: f64 = 0.3;
/// How much less often a mark is a digit, in a grid with no other handwriting.
pub const LONE_WRITING: f64 = 0.1;
/// The share of a classic's cells that hold a given.
pub const GIVEN_SHARE: f64 = 0.35;
/// How often a setter breaks a habit, such as symmetry.
pub const BROKEN_HABIT: f64 = 0.02;

/// A role, a digit or a pattern with this chance is clear enough for other cells to be judged by it.
pub const CLEAR: f64 = 0.95;
/// A clue with this chance of being misread is named in a doubt.
pub const IN_DOUBT: f64 = 0.01;
