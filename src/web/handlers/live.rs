//! The live camera's routes. The page keeps the trail and the views between requests.

use serde::Deserialize;
use serde_json::json;

use super::picture::{described, pixels};
use crate::web::message::{Reply, Request};
use crate::{ErrorKind, LiveView, Result, Scanner, Trail};

/// The body is a line of JSON and then the frame's pixels; the answer is a line of JSON and then the view, if any.
pub fn frame(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Earlier {
        trail: Option<Trail>,
    }
    let (line, rest) = request.split_line();
    let Earlier { trail } = line.json()?;
    let frame = pixels(&rest)?.ok_or_else(|| ErrorKind::Usage.because("a frame needs its width and height"))?;
    let tracking = Scanner::new(request.options.clone()).follow(&frame, trail.as_ref())?;
    let mut body = Reply::json(&tracking)?.body;
    body.push(b'\n');
    body.extend_from_slice(tracking.view.as_ref().map_or(&[], LiveView::as_bytes));
    Ok(Reply::new("application/octet-stream", body))
}

/// The body is the views, oldest first.
pub fn combine(request: &Request) -> Result<Reply> {
    let views = request.body.chunks(LiveView::BYTES).map(LiveView::from_bytes).collect::<Result<Vec<_>>>()?;
    let reading = Scanner::new(request.options.clone()).combine(&views)?;
    let mut answer = described(&[reading.record], Some(&reading.picture), 1, 1)?;
    answer["picture"]["url"] = json!(reading.picture.data_url()?);
    answer["is_sure"] = json!(reading.is_sure);
    answer["view"] = json!({"cell": LiveView::CELL, "margin": LiveView::MARGIN});
    Reply::json(&answer)
}
