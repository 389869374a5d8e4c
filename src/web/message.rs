//! A request and its reply, apart from how they travel.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind, Options, Result};

const JSON: &str = "application/json";

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// What follows the `?`, still encoded.
    pub query: &'a str,
    pub body: &'a [u8],
    pub options: &'a Options,
}

impl<'a> Request<'a> {
    pub fn parameter<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let Some(pair) = self.query.split('&').find(|pair| pair.split('=').next() == Some(name)) else {
            return Ok(None);
        };
        match serde_urlencoded::from_str::<Vec<(String, T)>>(pair) {
            Ok(mut pairs) => Ok(pairs.pop().map(|(_, value)| value)),
            Err(error) => Err(ErrorKind::Usage.because(format_args!("the parameter {name} is malformed: {error}"))),
        }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.body)
            .map_err(|error| ErrorKind::Parse.because(format_args!("the request is malformed: {error}")))
    }

    /// For a body that is a line of JSON and then bytes: the same request with each as its body.
    pub fn split_line(&self) -> (Request<'a>, Request<'a>) {
        let mut parts = self.body.splitn(2, |&byte| byte == b'\n');
        let mut next = || Request { body: parts.next().unwrap_or_default(), ..*self };
        (next(), next())
    }
}

pub struct Reply {
    /// As in HTTP.
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn new(media_type: &'static str, body: Vec<u8>) -> Reply {
        Reply { status: 200, media_type, body }
    }

    pub fn json(value: &impl Serialize) -> Result<Reply> {
        let body = serde_json::to_vec(value).map_err(|error| ErrorKind::Internal.because(error))?;
        Ok(Reply::new(JSON, body))
    }

    pub fn refusal(status: u16, message: impl Display) -> Reply {
        let body = serde_json::json!({"error": message.to_string()}).to_string();
        Reply { status, media_type: JSON, body: body.into_bytes() }
    }

    pub fn no_such_route() -> Reply {
        Reply::refusal(404, "There is no such route.")
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Reply {
        let status = match error.kind() {
            ErrorKind::TooLarge => 413,
            ErrorKind::Internal => 500,
            _ => 400,
        };
        Reply::refusal(status, error)
    }
}
