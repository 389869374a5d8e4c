//! What would make a better picture. It depends on what kind of picture it is: a screenshot has no camera.

use super::evidence::Evidence;
use crate::base::Medium;
use crate::puzzle::Cells;
use crate::report::{Problem, ProblemKind};

/// Sums shorter than this, in pixels, and cells narrower, are often misread.
const SMALL_SUM_PX: f32 = 7.0;
const SMALL_CELL_PX: f32 = 28.0;

fn for_medium(medium: Medium, photo: &'static str, screenshot: &'static str, document: &'static str) -> &'static str {
    match medium {
        Medium::Photo => photo,
        Medium::Screenshot => screenshot,
        Medium::Document => document,
    }
}

fn enlarge(medium: Medium) -> &'static str {
    for_medium(medium, "Move closer, or zoom in.", "Zoom in before you take the screenshot.", "Scan it at 300 dpi.")
}

fn sharpen(medium: Medium) -> &'static str {
    for_medium(
        medium,
        "Hold the camera still, in good light, and tap to focus.",
        "Use a larger or less compressed copy.",
        "Scan it again in grey, at 300 dpi.",
    )
}

fn uncover(medium: Medium) -> &'static str {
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

pub fn covered(medium: Medium, cells: Cells) -> Option<Problem> {
    let message = format!("Something covers {}. {}", cells.named(), uncover(medium));
    (!cells.is_empty()).then(|| Problem::new(ProblemKind::Covered, cells, message))
}

pub fn for_a_better_picture(evidence: &Evidence) -> Option<Problem> {
    if evidence.is_cut_off {
        Some(cut_off(evidence.medium))
    } else if evidence.cell_px < SMALL_CELL_PX || evidence.sum_height_px.is_some_and(|height| height < SMALL_SUM_PX) {
        let message =
            format!("The grid is small, at {:.0} pixels a cell. {}", evidence.cell_px, enlarge(evidence.medium));
        Some(Problem::new(ProblemKind::TooSmall, Cells::NONE, message))
    } else if evidence.is_blurred {
        let message = format!("The picture is blurred. {}", sharpen(evidence.medium));
        Some(Problem::new(ProblemKind::Blurred, Cells::NONE, message))
    } else {
        None
    }
}
