//! The route that writes a puzzle in another format.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::puzzle::Game;
use crate::web::message::{Reply, Request};
use crate::{ErrorKind, Format, Options, Puzzle, Result, Solution, Verdict};

fn media_type(format: Format) -> &'static str {
    match format {
        Format::Json => "application/json",
        Format::Svg => "image/svg+xml",
        Format::Png => "image/png",
        Format::Pdf => "application/pdf",
        _ => "text/plain; charset=utf-8",
    }
}

fn only_solution(puzzle: &Puzzle, options: &Options) -> Result<Solution> {
    let cause = match crate::solve(puzzle, options) {
        Verdict::Unique(solution) => return Ok(solution),
        Verdict::Multiple(..) => "the puzzle has several",
        Verdict::None => "the puzzle has none",
        _ => "the search ran out of time",
    };
    Err(ErrorKind::Usage.because(format_args!("the solution cannot be included: {cause}")))
}

/// What the file leaves out without being refused, as sentences.
fn omissions(format: Format, puzzle: &Puzzle, has_solution: bool) -> Vec<&'static str> {
    let mut omissions = Vec::new();
    if puzzle.title().is_some() && !format.holds_title() {
        omissions.push("This format has no place for the title.");
    }
    if !has_solution {
        omissions.extend(format.lost_without_solution());
    }
    omissions
}

pub fn export(request: &Request) -> Result<Reply> {
    let is_set = |name| request.parameter::<bool>(name).map(Option::unwrap_or_default);
    let format: Format = request.parameter::<String>("format")?.as_deref().unwrap_or("json").parse()?;
    let position = request.json::<Game>()?.position()?;
    let solution = if is_set("solution")? { Some(only_solution(&position.puzzle, request.options)?) } else { None };
    let bytes = if is_set("progress")? {
        format.write_position(&position, solution.as_ref())?
    } else {
        format.write(&position.puzzle, solution.as_ref())?
    };
    if !is_set("notes")? {
        return Ok(Reply::new(media_type(format), bytes));
    }
    Reply::json(&json!({
        "media_type": media_type(format),
        "extension": format.extension(),
        "base64": BASE64_STANDARD.encode(bytes),
        "omissions": omissions(format, &position.puzzle, solution.is_some()),
    }))
}
