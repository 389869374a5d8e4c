//! The route that writes a puzzle in another format.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::puzzle::{Game, only_solution};
use crate::web::message::{Reply, Request};
use crate::{Format, Puzzle, Result};

fn media_type(format: Format) -> &'static str {
    match format {
        Format::Json => "application/json",
        Format::Svg => "image/svg+xml",
        Format::Png => "image/png",
        Format::Pdf => "application/pdf",
        _ => "text/plain; charset=utf-8",
    }
}

/// What the file leaves out without being refused, as sentences.
fn omissions(format: Format, puzzle: &Puzzle, has_solution: bool) -> Vec<&'static str> {
    let mut omissions = Vec::new();
    if puzzle.title().is_some() && !format.holds_title() {
        omissions.push("This format has no place for the title.");
    }
    if (puzzle.author().is_some() || puzzle.rules().is_some()) && !format.holds_rules() {
        omissions.push("This format has no place for the author or the rules text.");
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
    let solved = || only_solution(&position.puzzle, request.options, "the solution cannot be included");
    let solution = match request.parameter("solution")? {
        Some(true) => Some(solved()?),
        None if format.needs_solution() => solved().ok(),
        _ => None,
    };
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
