//! Accepting connections, and closing those on which nothing happens.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;

/// How long a client may keep us waiting: for a request's head, for more of its body, or to take more of an answer.
pub const PATIENCE: Duration = Duration::from_secs(10);

async fn converse(stream: TcpStream, router: Router) {
    let mut stream = TimeoutStream::new(stream);
    // Reads have their own limits, since a client is rightly silent while we work for it.
    stream.set_write_timeout(Some(PATIENCE));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router));
    // It fails when the client leaves or is silent, and then there is nobody to tell.
    _ = connection.await;
}

pub async fn serve(mut listener: TcpListener, router: Router) -> Infallible {
    loop {
        // Unlike the listener's own method, this one waits out a failure, such as a lack of descriptors.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(converse(stream, router.clone()));
    }
}
