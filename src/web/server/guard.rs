//! Who may talk to the server: our own page, under our own address, and with the token if there is one.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::web::message::Reply;
use crate::{ErrorKind, Result};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub struct Guard {
    port: u16,
    /// Set when the server is open to the network.
    token: Option<String>,
}

/// Takes the same time wherever the two differ.
fn is_same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

impl Guard {
    pub fn new(port: u16, is_open: bool) -> Result<Guard> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)
            .map_err(|error| ErrorKind::Io.because(format_args!("cannot make a token: {error}")))?;
        Ok(Guard { port, token: is_open.then(|| format!("{:032x}", u128::from_le_bytes(secret))) })
    }

    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// No name but localhost is ours: any other could be pointed at this machine by a stranger.
    fn is_our_host(&self, host: &str) -> bool {
        let Some(name) = host.strip_suffix(&format!(":{}", self.port)).or((self.port == 80).then_some(host)) else {
            return false;
        };
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|address| address.is_loopback() || self.token.is_some())
    }

    /// Cookies ignore the port, so the name carries it.
    fn cookie_prefix(&self) -> String {
        format!("cagescan-{}=", self.port)
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let header = |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
        let host = header(header::HOST).unwrap_or_default();
        if !self.is_our_host(host) {
            return Some("This server answers only to the address that it printed.");
        }
        if header(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Some("This server answers only to its own page.");
        }
        let token = self.token()?;
        let prefix = self.cookie_prefix();
        let in_query =
            request.uri().query().unwrap_or_default().split('&').filter_map(|pair| pair.strip_prefix("token="));
        let in_cookie =
            header(header::COOKIE).unwrap_or_default().split(';').filter_map(|pair| pair.trim().strip_prefix(&prefix));
        (!in_query.chain(in_cookie).any(|offered| is_same_secret(offered, token)))
            .then_some("Open the whole address that the server printed, with its token.")
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if let Some(objection) = guard.objection(&request) {
        return Reply::refusal(403, objection).into_response();
    }
    let mut response = next.run(request).await;
    let cookie = guard.token().map(|token| {
        (header::SET_COOKIE, format!("{}{token}; Path=/; HttpOnly; SameSite=Strict", guard.cookie_prefix()))
    });
    let always = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in always.map(|(name, value)| (name, value.to_owned())).into_iter().chain(cookie) {
        response.headers_mut().extend(HeaderValue::try_from(value).ok().map(|value| (name, value)));
    }
    response
}
