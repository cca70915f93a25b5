//! From a request to the code that answers it.

use anyhow::{Context, Result};
use plywise::{InputError, MAX_DEPTH};
use serde::de::DeserializeOwned;

use crate::reply::{Refusal, Reply};
use crate::site::{Load, Site};
use crate::state::Line;
use crate::{assets, explain, limits, records, search, state};

type Handler = fn(&Site, &Request) -> Result<Reply>;

const ROUTES: &[(&str, &str, Handler)] = &[
    ("GET", "/api/games", |site, request| Ok(Reply::json(&state::games(site, request.load)?))),
    ("POST", "/api/state", |site, request| {
        Ok(Reply::json(&state::describe(site, &request.json()?)?))
    }),
    ("POST", "/api/refusal", |site, request| {
        Ok(Reply::json(&state::refusal(site, &request.json()?)?))
    }),
    ("POST", "/api/search", |site, request| search::start(site, &request.json()?)),
    ("POST", "/api/save", |site, request| Ok(Reply::json(&records::save(site, &request.json()?)?))),
    ("POST", "/api/load", |site, request| {
        Ok(Reply::json(&records::load(site, request.parameter("game"), request.body)?))
    }),
    ("GET", "/explain", |site, request| explain::page(site, &request.line()?, request.search()?)),
];

/// An HTTP request, read whole.
pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    /// What follows the question mark.
    pub query: &'a str,
    pub body: &'a [u8],
    pub load: Load,
}

/// The reply to `request`, which may be a refusal.
pub fn answer(site: &Site, request: &Request) -> Reply {
    route(site, request).unwrap_or_else(|refusal| refusal.into_reply(request.path))
}

fn route(site: &Site, request: &Request) -> Result<Reply, Refusal> {
    let path = request.path;
    // A static site has these as files, so its program need not carry them.
    if !cfg!(target_family = "wasm")
        && let ("GET" | "HEAD", Some(file)) = (request.method, assets::find(path))
    {
        return Ok(file);
    }
    match ROUTES.iter().find(|(_, other, _)| *other == path) {
        None => Err(Refusal::new(404_u16, "no such route; the page is at /")),
        Some((method, ..)) if *method != request.method => {
            Err(Refusal::new(405_u16, format!("{path} takes {method}")))
        }
        Some((.., handler)) => Refusal::catch(|| handler(site, request)),
    }
}

impl Request<'_> {
    fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.body).context("bad request")
    }

    fn line(&self) -> Result<Line> {
        let moves = self.parameter("moves").unwrap_or_default();
        Ok(Line {
            game: self.parameter("game").context("the address names no game")?,
            position: self.parameter("position"),
            moves: moves.split_whitespace().map(str::to_owned).collect(),
        })
    }

    fn search(&self) -> Result<explain::Search> {
        let agent = self.parameter("agent");
        let depth = self.number("depth", MAX_DEPTH)?;
        Ok(explain::Search {
            agent,
            depth,
            nodes: self.number("nodes", limits::TREE_SEARCH_NODES)?,
        })
    }

    fn number(&self, name: &str, most: u32) -> Result<Option<u32>> {
        let read = |text: String| {
            text.trim().parse().ok().filter(|it| (1..=most).contains(it)).with_context(|| {
                let text = InputError::quote(&text);
                format!("{name} cannot be {text}; expected a whole number from 1 to {most}")
            })
        };
        self.parameter(name).map(read).transpose()
    }

    /// A parameter of the query, unless it is missing or empty.
    fn parameter(&self, name: &str) -> Option<String> {
        let mut parameters = form_urlencoded::parse(self.query.as_bytes());
        let found = parameters.find(|(other, value)| other == name && !value.is_empty());
        found.map(|(_, value)| value.into_owned())
    }
}

/// What to put after the page's address, so that it opens `game`.
pub fn link_to(game: &str) -> String {
    format!(
        "#{}",
        form_urlencoded::Serializer::new(String::new()).append_pair("game", game).finish()
    )
}
