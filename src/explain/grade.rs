//! A number and a word for how hard the steps were.

/// The grade of a puzzle that our techniques do not finish.
const BEYOND_LOGIC: f32 = 10.0;
/// A straight line through the logarithm of the total effort; `docs/techniques.md` says how it was fitted.
const SLOPE: f32 = 3.0;
const INTERCEPT: f32 = -9.0;

pub fn grade(efforts: impl Iterator<Item = f32>, solved: bool) -> f32 {
    let grade = SLOPE * efforts.sum::<f32>().max(1.0).ln() + INTERCEPT;
    if solved { (grade.clamp(1.0, BEYOND_LOGIC - 0.1) * 10.0).round() / 10.0 } else { BEYOND_LOGIC }
}

pub(crate) fn difficulty(grade: f32) -> &'static str {
    match grade {
        ..3.0 => "easy",
        ..5.0 => "moderate",
        ..7.0 => "hard",
        ..BEYOND_LOGIC => "fiendish",
        _ => "extreme",
    }
}
