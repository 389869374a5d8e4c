//! A number and a word for how hard the steps were.

/// The grade of a puzzle that our techniques do not finish.
const BEYOND_LOGIC: f32 = 10.0;
/// Steps up to this effort are routine, and every puzzle has plenty.
const ROUTINE: f32 = 2.5;
/// Published grades jump once a cage has this many digits to find.
const LARGE_CAGE: usize = 4;
// Fitted to published grades; `docs/techniques.md` gives the method.
const BASE: f32 = 2.1;
const FOR_A_LARGE_CAGE: f32 = 4.1;
const FOR_ADVANCED_STEPS: f32 = 0.63;

/// `most_in_one_cage` is the most digits that the steps place in any cage.
pub fn from_efforts(efforts: impl Iterator<Item = f32>, most_in_one_cage: usize, solved: bool) -> f32 {
    let advanced: f32 = efforts.filter(|&effort| effort > ROUTINE).sum();
    let large = if most_in_one_cage >= LARGE_CAGE { FOR_A_LARGE_CAGE } else { 0.0 };
    let grade = BASE + large + FOR_ADVANCED_STEPS * advanced.ln_1p();
    if solved { (grade.min(BEYOND_LOGIC - 0.1) * 10.0).round() / 10.0 } else { BEYOND_LOGIC }
}

pub fn difficulty(grade: f32) -> &'static str {
    match grade {
        ..3.0 => "easy",
        ..6.5 => "moderate",
        ..8.0 => "hard",
        ..BEYOND_LOGIC => "fiendish",
        _ => "extreme",
    }
}
