//! A lesson as one page that needs no other file.

use minijinja::{Environment, context};

use super::diagram::{DiagramBoard, grid};
use crate::base::error::{ErrorKind, Result};
use crate::explain::Lesson;

/// A lesson as a page of HTML, with a diagram for each passage. It has no scripts, and loads nothing.
///
/// Each answer is hidden until the reader opens it, and printed in any case.
///
/// # Errors
/// If a passage names steps that the lesson does not have.
pub fn lesson_page(lesson: &Lesson) -> Result<String> {
    let mut board = DiagramBoard::new(lesson);
    let mut passages = Vec::new();
    for passage in &lesson.passages {
        let steps = lesson.explanation.steps.get(passage.steps.clone()).filter(|steps| steps.len() >= passage.singles);
        let steps = steps.ok_or_else(|| ErrorKind::Usage.because("a passage names steps that the lesson lacks"))?;
        let (reasoned, singles) = steps.split_at(steps.len() - passage.singles);
        passages.push(context! {
            title => passage.title,
            is_key => passage.is_key,
            glossary => passage.glossary,
            steps => reasoned,
            singles,
            diagram => board.diagram(reasoned, singles),
        });
        board.follow(steps);
    }
    let values = context! {
        title => lesson.start.puzzle.title().unwrap_or("A killer sudoku"),
        overview => lesson.overview,
        has_contradiction => lesson.explanation.steps.iter().any(|step| !step.supposed.is_empty()),
        solved_by_logic => lesson.explanation.solved_by_logic,
        grade => format!("{:.1} ({})", lesson.explanation.grade, lesson.explanation.difficulty),
        style => include_str!("lesson.css"),
        grid => grid(&lesson.start.puzzle),
        end => board.diagram(&[], &[]),
        passages,
    };
    // The name's ending turns escaping on.
    let page = Environment::new().render_named_str("lesson.html", include_str!("lesson.html"), values);
    page.map_err(|error| ErrorKind::Internal.because(error))
}
