//! `serve`: the web page and its JSON routes. Nothing is kept between requests, and nothing is written to disk.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, to_bytes};
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::api::{self, Parameters, Reply};
use super::guard::{self, Guard, refusal};
use crate::{Error, ErrorKind, Options, Result, STACK_BYTES, Scanner, contained};

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &[u8]); 13] = [
    ("/", HTML, include_bytes!("page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_bytes!("page/style.css")),
    ("/icon.svg", "image/svg+xml", include_bytes!("page/icon.svg")),
    ("/sample.jpg", "image/jpeg", include_bytes!("../../fixtures/photos/newspaper.jpg")),
    ("/api.js", SCRIPT, include_bytes!("page/api.js")),
    ("/board.js", SCRIPT, include_bytes!("page/board.js")),
    ("/corners.js", SCRIPT, include_bytes!("page/corners.js")),
    ("/correct.js", SCRIPT, include_bytes!("page/correct.js")),
    ("/dom.js", SCRIPT, include_bytes!("page/dom.js")),
    ("/game.js", SCRIPT, include_bytes!("page/game.js")),
    ("/main.js", SCRIPT, include_bytes!("page/main.js")),
    ("/play.js", SCRIPT, include_bytes!("page/play.js")),
    ("/puzzle.js", SCRIPT, include_bytes!("page/puzzle.js")),
];
const UPLOAD_TIME: Duration = Duration::from_secs(120);

/// Requests of one weight, of which only so many run at once.
struct Lane {
    largest_body: usize,
    slots: Arc<Semaphore>,
}

impl Lane {
    fn new(largest_body: usize, at_once: usize) -> Arc<Lane> {
        Arc::new(Lane { largest_body, slots: Arc::new(Semaphore::new(at_once)) })
    }
}

type Work = fn(&Bytes, &Parameters, &Options) -> Result<Reply>;

async fn handle(lane: Arc<Lane>, work: Work, options: Options, request: Request) -> Response {
    let too_large = || {
        refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format_args!("The upload is past the limit of {} MB, or broke off.", lane.largest_body >> 20),
        )
    };
    let declared =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if declared > Some(lane.largest_body) {
        return too_large();
    }
    let Ok(slot) = Arc::clone(&lane.slots).try_acquire_owned() else {
        return refusal(StatusCode::TOO_MANY_REQUESTS, "cagescan is busy; try again in a moment.");
    };
    let parameters = match Query::<Parameters>::try_from_uri(request.uri()) {
        Ok(Query(parameters)) => parameters,
        Err(rejection) => return refusal(StatusCode::BAD_REQUEST, rejection),
    };
    let body = match tokio::time::timeout(UPLOAD_TIME, to_bytes(request.into_body(), lane.largest_body)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => return too_large(),
        Err(_) => return refusal(StatusCode::REQUEST_TIMEOUT, "The upload took too long."),
    };
    let done = tokio::task::spawn_blocking(move || {
        // The slot goes with the work, which runs on even if the client leaves.
        let _slot = slot;
        contained(|| work(&body, &parameters, &options))
    })
    .await;
    match done {
        Ok(Ok(Reply { media_type, body })) => ([(header::CONTENT_TYPE, media_type)], body).into_response(),
        Ok(Err(error)) if error.kind() == ErrorKind::TooLarge => refusal(StatusCode::PAYLOAD_TOO_LARGE, error),
        Ok(Err(error)) => refusal(StatusCode::BAD_REQUEST, error),
        Err(error) => refusal(StatusCode::INTERNAL_SERVER_ERROR, error),
    }
}

fn router(guard: Guard, options: Options) -> Router {
    let (pictures, puzzles) = (Lane::new(64 << 20, 2), Lane::new(1 << 20, 8));
    let route = |lane: &Arc<Lane>, work: Work| -> MethodRouter<Options> {
        let lane = Arc::clone(lane);
        post(move |State(options), request| handle(lane, work, options, request))
    };
    let files = FILES.into_iter().fold(Router::new(), |router, (path, media_type, content)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, media_type)], content) }))
    });
    files
        .route("/api/scan", route(&pictures, api::scan))
        .route("/api/overlay", route(&pictures, api::overlay))
        .route("/api/solve", route(&puzzles, api::solve))
        .route("/api/hint", route(&puzzles, api::hint))
        .route("/api/combos", route(&puzzles, api::combos))
        .route("/api/export", route(&puzzles, api::export))
        .fallback(async || refusal(StatusCode::NOT_FOUND, "There is no such route."))
        .layer(axum::middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .with_state(options)
}

/// The address to give a phone: the one listened on, or this machine's first on a network.
fn reachable(listening: IpAddr) -> IpAddr {
    if !listening.is_unspecified() {
        return listening;
    }
    let addresses = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
    let is_private = |address: &IpAddr| matches!(address, IpAddr::V4(address) if address.is_private());
    addresses
        .filter(|address| address.is_ipv4() && !address.is_loopback())
        .min_by_key(|address| !is_private(address))
        .unwrap_or(Ipv4Addr::LOCALHOST.into())
}

fn announce(address: SocketAddr, token: Option<&str>) -> Result<()> {
    let query = token.map(|token| format!("?token={token}")).unwrap_or_default();
    let url = format!("http://{}/{query}", SocketAddr::new(reachable(address.ip()), address.port()));
    writeln!(std::io::stdout(), "{url}")?;
    if let Some(code) = token.and_then(|_| QrCode::new(&url).ok()) {
        writeln!(
            std::io::stderr(),
            "{}",
            code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
        )?;
    }
    Ok(writeln!(std::io::stderr(), "cagescan: open that address in a browser; Ctrl-C stops the server")?)
}

pub(crate) fn serve(host: Option<IpAddr>, port: u16, time_limit: Duration) -> Result<()> {
    let wanted = SocketAddr::new(host.unwrap_or(Ipv4Addr::LOCALHOST.into()), port);
    tokio::runtime::Builder::new_current_thread().thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(async {
        let listener = TcpListener::bind(wanted).await;
        let listener = listener
            .map_err(|error| Error::from(error).at(format_args!("cannot listen on {wanted} (try another --port)")))?;
        let guard = Guard::new(listener.local_addr()?.port(), host.is_some())?;
        announce(listener.local_addr()?, guard.token())?;
        Scanner::preload();
        let mut options = Options::default();
        options.time_limit = time_limit;
        Ok(axum::serve(listener, router(guard, options)).await?)
    })
}
