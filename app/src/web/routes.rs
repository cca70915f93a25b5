//! From a request to the code that answers it.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::Context;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, StatusCode};
use serde::de::DeserializeOwned;

use super::opponents::Choice;
use super::reply::{self, Refusal, Reply};
use super::state::Line;
use super::{Server, assets, explain, guard, limits, records, search, state};

type Handler = fn(&Server, &Input) -> Result<Reply, Refusal>;

const ROUTES: &[(Method, &str, Handler)] = &[
    (Method::GET, "/api/games", |server, _| Ok(reply::json(&state::games(server)?))),
    (Method::POST, "/api/state", |server, input| {
        Ok(reply::json(&state::describe(server, &input.json()?)?))
    }),
    (Method::POST, "/api/search", |server, input| search::start(server, &input.json()?)),
    (Method::POST, "/api/save", |server, input| {
        Ok(reply::json(&records::save(server, &input.json()?)?))
    }),
    (Method::POST, "/api/load", |server, input| {
        Ok(reply::json(&records::load(server, input.parameter("game"), &input.body)?))
    }),
    (Method::GET, "/explain", |server, input| {
        explain::page(server, &input.line()?, input.choice()?)
    }),
];

struct Input {
    query: String,
    body: Bytes,
}

impl Input {
    fn json<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        serde_json::from_slice(&self.body).context("bad request")
    }

    fn line(&self) -> anyhow::Result<Line> {
        let moves = self.parameter("moves").unwrap_or_default();
        Ok(Line {
            game: self.parameter("game").context("the address names no game")?,
            position: self.parameter("position"),
            moves: moves.split_whitespace().map(str::to_owned).collect(),
        })
    }

    fn choice(&self) -> anyhow::Result<Choice> {
        let depth = self.parameter("depth").map(|text| text.parse()).transpose();
        let name = self.parameter("agent").unwrap_or_else(|| "alphabeta".to_owned());
        Ok(Choice { name, depth: depth.context("bad depth")?, ..Choice::default() })
    }

    /// A parameter of the query, unless it is missing or empty.
    fn parameter(&self, name: &str) -> Option<String> {
        let mut parameters = form_urlencoded::parse(self.query.as_bytes());
        let found = parameters.find(|(other, value)| other == name && !value.is_empty());
        found.map(|(_, value)| value.into_owned())
    }
}

pub async fn answer(server: Arc<Server>, local: IpAddr, request: Request<Incoming>) -> Reply {
    route(server, local, request).await.unwrap_or_else(Refusal::into_reply)
}

async fn route(
    server: Arc<Server>,
    local: IpAddr,
    request: Request<Incoming>,
) -> Result<Reply, Refusal> {
    guard::check(&request, local)?;
    let path = request.uri().path();
    if let (&Method::GET | &Method::HEAD, Some(file)) = (request.method(), assets::find(path)) {
        return Ok(file);
    }
    let Some((method, _, handler)) = ROUTES.iter().find(|(_, other, _)| *other == path) else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "no such route; the page is at /"));
    };
    if method != request.method() {
        return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("{path} takes {method}")));
    }
    let query = request.uri().query().unwrap_or_default().to_owned();
    let input = Input { query, body: read(request.into_body()).await? };
    let work = tokio::task::spawn_blocking(move || handler(&server, &input));
    work.await.unwrap_or_else(|_| Err(Refusal::panicked()))
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let body = Limited::new(body, limits::REQUEST_BYTES).collect();
    match tokio::time::timeout(limits::PATIENCE, body).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a request may have at most {} bytes", limits::REQUEST_BYTES),
        )),
        _ => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request's body did not arrive")),
    }
}
