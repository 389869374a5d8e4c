//! The live camera's routes. The page keeps the trail and the views between requests.

use serde::Deserialize;
use serde_json::json;

use super::picture::{described, pixels};
use crate::base::geometry::point;
use crate::web::message::{Reply, Request};
use crate::{Annotations, ErrorKind, LiveView, Result, Scanner, Trail};

/// The body is a line of JSON and then the frame's pixels; the answer is a line of JSON and then the view, if any.
pub fn frame(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Earlier {
        trail: Option<Trail>,
    }
    let (line, rest) = request.split_line();
    let Earlier { trail } = line.json()?;
    let frame = pixels(&rest)?.ok_or_else(|| ErrorKind::Usage.because("a frame needs its width and height"))?;
    // The frame is a part of the sensor's picture, in which the page keeps the trail and draws the mesh.
    let origin = point(request.parameter("left")?.unwrap_or(0.0), request.parameter("top")?.unwrap_or(0.0));
    let scale: f32 = request.parameter("scale")?.unwrap_or(1.0);
    if !(origin.length().is_finite() && scale.is_normal() && scale > 0.0) {
        return Err(ErrorKind::Usage.because("a frame's left and top must be finite, and its scale above zero"));
    }
    let trail = trail.map(|trail| trail.mapped(|at| (at - origin) * scale));
    let tracking = Scanner::new(request.options.clone()).follow(&frame, trail.as_ref())?;
    let tracking = tracking.mapped(|at| at * scale.recip() + origin);
    let mut body = Reply::json(&tracking)?.body;
    body.push(b'\n');
    body.extend_from_slice(tracking.view.as_ref().map_or(&[], LiveView::as_bytes));
    Ok(Reply::new("application/octet-stream", body))
}

/// The body is the views, oldest first.
pub fn combine(request: &Request) -> Result<Reply> {
    let views = request.body.chunks(LiveView::BYTES).map(LiveView::from_bytes).collect::<Result<Vec<_>>>()?;
    let reading = Scanner::new(request.options.clone()).combine(&views)?;
    let (solved, checked) = (Annotations::of(&reading.record), Annotations::checked(&reading.record));
    let mut answer = described(&[reading.record], Some(&reading.picture), 1, 1)?;
    answer["picture"]["url"] = json!(reading.picture.data_url()?);
    answer["is_sure"] = json!(reading.is_sure);
    answer["solved"] = json!(solved);
    answer["checked"] = json!(checked);
    answer["view"] = json!({"cell": LiveView::CELL, "margin": LiveView::MARGIN});
    Reply::json(&answer)
}
