//! Running a request within its limits: size, time to upload, and the number at once.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::connection::PATIENCE;
use crate::Options;
use crate::web::message::{Reply, Request};
use crate::web::routes;

const UPLOAD_TIME: Duration = Duration::from_secs(120);

/// Requests of one load, of which only so many run at once.
#[derive(Clone)]
pub struct Lane {
    largest_body: usize,
    slots: Arc<Semaphore>,
}

/// The server drops a request's future when its client leaves. This then ends the search, which frees its slot.
#[derive(Default)]
struct CancelWhenDropped(Arc<AtomicBool>);

impl Drop for CancelWhenDropped {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Lane {
    pub fn new(largest_body: usize, at_once: usize) -> Lane {
        Lane { largest_body, slots: Arc::new(Semaphore::new(at_once)) }
    }

    pub async fn run(self, route: &'static str, mut options: Options, request: axum::extract::Request) -> Reply {
        if request.body().size_hint().lower() > self.largest_body as u64 {
            return self.too_large();
        }
        let Ok(slot) = Arc::clone(&self.slots).try_acquire_owned() else {
            return Reply::refusal(429, "cagescan is busy; try again in a moment.");
        };
        let query = request.uri().query().unwrap_or_default().to_owned();
        let body = match timeout(UPLOAD_TIME, self.receive(request.into_body())).await {
            Ok(Ok(body)) => body,
            Ok(Err(refusal)) => return refusal,
            Err(_) => return Reply::refusal(408, "The upload took too long."),
        };
        let cancel = CancelWhenDropped::default();
        options.cancel = Some(Arc::clone(&cancel.0));
        let work = tokio::task::spawn_blocking(move || {
            let reply = routes::answer(route, &Request { query: &query, body: &body, options: &options });
            drop(slot);
            reply
        });
        work.await.unwrap_or_else(|error| Reply::refusal(500, error))
    }

    async fn receive(&self, mut body: Body) -> Result<Vec<u8>, Reply> {
        let mut bytes = Vec::new();
        loop {
            let next = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
            match timeout(PATIENCE, next).await {
                Ok(Some(Ok(frame))) => bytes.extend_from_slice(&frame.into_data().unwrap_or_default()),
                Ok(None) => return Ok(bytes),
                Ok(Some(Err(_))) => return Err(Reply::refusal(400, "The upload broke off.")),
                Err(_) => return Err(Reply::refusal(408, "The upload stalled.")),
            }
            if bytes.len() > self.largest_body {
                return Err(self.too_large());
            }
        }
    }

    fn too_large(&self) -> Reply {
        Reply::refusal(413, format_args!("The upload is past the limit of {} MB.", self.largest_body >> 20))
    }
}
