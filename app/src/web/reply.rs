//! Responses, and refusals as JSON.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};

use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes};
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde_json::{Value, json};

pub type Reply = Response<UnsyncBoxBody<Bytes, Infallible>>;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn stream(
    media_type: &'static str,
    body: impl Body<Data = Bytes, Error = Infallible> + Send + 'static,
) -> Reply {
    let mut reply = Response::new(body.boxed_unsync());
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The next program on this port may be another build, with other games.
        (header::CACHE_CONTROL, "no-store"),
    ];
    reply.headers_mut().extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    reply
}

pub fn whole(media_type: &'static str, body: impl Into<Bytes>) -> Reply {
    stream(media_type, Full::new(body.into()))
}

pub fn json(value: &Value) -> Reply {
    whole("application/json", value.to_string())
}

/// A request that is not served, and why.
pub struct Refusal {
    status: StatusCode,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    /// The code of a game or an agent panicked.
    pub fn panicked() -> Self {
        let message = "the game's code panicked; the server's terminal shows where";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    /// The result of `work`, even if it panics.
    pub fn catch<T>(work: impl FnOnce() -> anyhow::Result<T>) -> Result<T, Self> {
        Ok(catch_unwind(AssertUnwindSafe(work)).map_err(|_| Self::panicked())??)
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn to_json(&self) -> Value {
        json!({"error": self.message})
    }

    pub fn into_reply(self) -> Reply {
        let mut reply = json(&self.to_json());
        *reply.status_mut() = self.status;
        reply
    }
}

/// Any other error is the request's fault.
impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(StatusCode::BAD_REQUEST, format!("{:#}", error.into()))
    }
}
