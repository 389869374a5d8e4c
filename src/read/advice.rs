//! What would make a better picture. It depends on what kind of picture it is: a screenshot has no camera.

use crate::base::Medium;
use crate::puzzle::Cells;
use crate::report::{Problem, ProblemKind};

fn for_medium(medium: Medium, photo: &'static str, screenshot: &'static str, document: &'static str) -> &'static str {
    match medium {
        Medium::Photo => photo,
        Medium::Screenshot => screenshot,
        Medium::Document => document,
    }
}

pub fn enlarge(medium: Medium) -> &'static str {
    for_medium(medium, "Move closer, or zoom in.", "Zoom in before you take the screenshot.", "Scan it at 300 dpi.")
}

pub fn sharpen(medium: Medium) -> &'static str {
    for_medium(
        medium,
        "Hold the camera still, in good light, and tap to focus.",
        "Use a larger or less compressed copy.",
        "Scan it again in grey, at 300 dpi.",
    )
}

pub fn uncover(medium: Medium) -> &'static str {
    for_medium(
        medium,
        "Take the picture again without glare or fingers.",
        "Take the screenshot again with nothing over the grid.",
        "Look at those cells on the page.",
    )
}

pub fn cut_off(medium: Medium) -> Problem {
    let advice = for_medium(
        medium,
        "Take it again with the whole frame in view.",
        "Take the screenshot again with the whole frame in view.",
        "Scan the whole page again.",
    );
    Problem::new(ProblemKind::CutOff, Cells::NONE, format_args!("The grid runs off the picture. {advice}"))
}

pub fn no_grid(medium: Medium) -> Problem {
    let advice = for_medium(
        medium,
        "Get the whole grid in view, sharp, and larger in the picture.",
        "If there is one, show the whole of it, and larger.",
        "If the page has one, scan it again at 300 dpi.",
    );
    Problem::new(ProblemKind::NoGrid, Cells::NONE, format_args!("No 9x9 grid was found. {advice}"))
}
