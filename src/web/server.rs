//! `serve`: the page and its routes over HTTP. Nothing is written to disk.

mod connection;
mod files;
mod guard;
mod lane;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::net::TcpListener;

use super::message::Reply;
use super::routes::{Load, ROUTES};
use crate::base::STACK_BYTES;
use crate::{Error, Options, Result, Scanner};
use guard::Guard;
use lane::Lane;

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, [(header::CONTENT_TYPE, self.media_type)], self.body).into_response()
    }
}

fn router(guard: Guard, options: &Options) -> Router {
    let (pictures, puzzles) = (Lane::new(64 << 20, 2), Lane::new(1 << 20, 8));
    let mut router = files::router();
    for &(route, load, _) in ROUTES {
        let lane = match load {
            Load::Picture => pictures.clone(),
            Load::Puzzle => puzzles.clone(),
        };
        let options = options.clone();
        router = router.route(&format!("/api/{route}"), post(move |request| lane.run(route, options, request)));
    }
    router
        .fallback(async || Reply::no_such_route())
        .layer(axum::middleware::from_fn_with_state(Arc::new(guard), guard::check))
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
        match connection::serve(listener, router(guard, &options)).await {}
    })
}
