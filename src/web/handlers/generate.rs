//! The routes that make a new puzzle.

use serde_json::json;

use crate::web::message::{Reply, Request};
use crate::{ErrorKind, Recipe, Result, Technique};

/// Those that turn up often enough for a phone to find a puzzle that needs one, the easiest first.
const TECHNIQUES: [Technique; 9] = [
    Technique::Innies,
    Technique::Outies,
    Technique::Intersection,
    Technique::NakedSubset,
    Technique::HiddenSubset,
    Technique::CageSubset,
    Technique::ConflictingCombination,
    Technique::SplitCage,
    Technique::OutiesMinusInnies,
];

pub fn recipes(_: &Request) -> Result<Reply> {
    let described = |technique: Technique| json!({"code": technique, "name": technique.to_string(), "meaning": technique.meaning()});
    Reply::json(&json!({"difficulties": Recipe::DIFFICULTIES, "techniques": TECHNIQUES.map(described)}))
}

pub fn generate(request: &Request) -> Result<Reply> {
    let recipe: Recipe = request.json()?;
    let too_slow = || ErrorKind::Usage.because(format_args!("the time ran out before {recipe} was found; try again"));
    Reply::json(&crate::generate(&recipe, 0, request.options)?.ok_or_else(too_slow)?)
}
