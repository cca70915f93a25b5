//! "Show me why": the step-through page of the `explain` command.

use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue};
use plywise::teach::trace::Cap;

use super::opponents::Choice;
use super::reply::{self, Refusal, Reply};
use super::state::Line;
use super::{Server, limits};
use crate::explain::Format;
use crate::picture::escape;

/// The page is one file, with its script inline. It gets no share in the server's origin.
const POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; \
    style-src 'unsafe-inline'; img-src data:";

/// With no depth given, minimax would visit about this many nodes: few enough to step through.
const USUAL_NODES: f64 = 1500.0;

pub fn page(server: &Server, line: &Line, mut choice: Choice) -> Result<Reply, Refusal> {
    let game = line.play(server)?;
    choice.depth.get_or_insert_with(|| game.tree_shape().depth_within(USUAL_NODES));
    let spec = server.opponents.spec(&game, &choice)?;
    let body = server.searches.run(limits::SEARCH_TIME, move |stop, _| {
        let cap = Cap::nodes(Format::Html.max_nodes());
        match Refusal::catch(|| Ok(Format::Html.render(&[game.explain(&spec, 0, cap, stop)?]))) {
            Ok(page) => page,
            Err(refusal) => format!("<!doctype html><p>{}", escape::xml(refusal.message())),
        }
    })?;
    let mut reply = reply::stream("text/html; charset=utf-8", body);
    reply.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    Ok(reply)
}
