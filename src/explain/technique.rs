//! The kinds of deduction.

use super::code::known_by_code;

/// A kind of deduction. `docs/techniques.md` describes each one. With serde, it is its [code](Technique::code).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A cell with one candidate.
    NakedSingle,
    /// A digit with one place in a house.
    HiddenSingle,
    /// The last cell of a cage.
    CageRemainder,
    /// A cage with one combination.
    ForcedCage,
    /// A digit that is in none of a cage's combinations.
    CageCombinations,
    /// The same for a large cage, by the digits that it leaves out.
    CageComplement,
    /// A digit that every combination holds.
    RequiredDigit,
    /// Such a digit, with one place in the cage.
    CageHiddenSingle,
    /// A digit that the cage's other cells cannot make up to its sum.
    CagePlacement,
    /// A cell that sees all of a house's places for a digit.
    Intersection,
    /// A cage that covers all of a house's places for a digit.
    CageIntersection,
    /// Some cells with as many candidates between them.
    NakedSubset,
    /// Some digits with as many places in a house.
    HiddenSubset,
    /// Cages and cells that use up some digits between them.
    CageSubset,
    /// A combination that would leave nothing for another cage or cell.
    ConflictingCombination,
    /// A digit outside a cage that every way of filling it rules out.
    CageBlocker,
    /// The rule of 45, for the cells that are left inside some houses.
    Innies,
    /// The rule of 45, for the cells that stick out of some houses.
    Outies,
    /// A sum that is not a printed cage, or what is left of one sum without another.
    SplitCage,
    /// The rule of 45, for a difference between cells outside and inside.
    OutiesMinusInnies,
    /// The rule of 45 on houses that cross.
    Overlap,
    /// An X-wing or a swordfish.
    Fish,
    /// An XY-wing or an XYZ-wing.
    Wing,
    /// An alternating inference chain.
    Chain,
    /// A candidate that leads, step by step, to something impossible.
    Contradiction,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Technique] = &[
        Technique::NakedSingle,
        Technique::HiddenSingle,
        Technique::CageRemainder,
        Technique::ForcedCage,
        Technique::CageCombinations,
        Technique::CageComplement,
        Technique::RequiredDigit,
        Technique::CageHiddenSingle,
        Technique::CagePlacement,
        Technique::Intersection,
        Technique::CageIntersection,
        Technique::NakedSubset,
        Technique::HiddenSubset,
        Technique::CageSubset,
        Technique::ConflictingCombination,
        Technique::CageBlocker,
        Technique::Innies,
        Technique::Outies,
        Technique::SplitCage,
        Technique::OutiesMinusInnies,
        Technique::Overlap,
        Technique::Fish,
        Technique::Wing,
        Technique::Chain,
        Technique::Contradiction,
    ];

    /// The stable name that JSON gives it, such as `hidden_single`.
    pub fn code(self) -> &'static str {
        match self {
            Technique::NakedSingle => "naked_single",
            Technique::HiddenSingle => "hidden_single",
            Technique::CageRemainder => "cage_remainder",
            Technique::ForcedCage => "forced_cage",
            Technique::CageCombinations => "cage_combinations",
            Technique::CageComplement => "cage_complement",
            Technique::RequiredDigit => "required_digit",
            Technique::CageHiddenSingle => "cage_hidden_single",
            Technique::CagePlacement => "cage_placement",
            Technique::Intersection => "intersection",
            Technique::CageIntersection => "cage_intersection",
            Technique::NakedSubset => "naked_subset",
            Technique::HiddenSubset => "hidden_subset",
            Technique::CageSubset => "cage_subset",
            Technique::ConflictingCombination => "conflicting_combination",
            Technique::CageBlocker => "cage_blocker",
            Technique::Innies => "innies",
            Technique::Outies => "outies",
            Technique::SplitCage => "split_cage",
            Technique::OutiesMinusInnies => "outies_minus_innies",
            Technique::Overlap => "overlap",
            Technique::Fish => "fish",
            Technique::Wing => "wing",
            Technique::Chain => "chain",
            Technique::Contradiction => "contradiction",
        }
    }
}

known_by_code!(Technique, "technique");
