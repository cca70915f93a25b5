//! "Show me why": the step-through page of the `explain` command.

use anyhow::Result;
use plywise::teach::trace::Cap;
use plywise_dynamic::explain::Format;
use plywise_dynamic::picture::escape;

use crate::limits;
use crate::opponents::Choice;
use crate::reply::{Refusal, Reply};
use crate::site::Site;
use crate::state::Line;

/// The page is one file, with its scripts inside. It gets no share in the server's origin.
const POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' data:; \
    style-src 'unsafe-inline'; img-src data:";

/// With no depth given, minimax would visit about this many nodes: few enough to step through.
const USUAL_NODES: f64 = 1500.0;

pub fn page(site: &Site, line: &Line, mut choice: Choice) -> Result<Reply> {
    let game = line.play(site)?;
    choice.depth.get_or_insert_with(|| game.tree_shape().depth_within(USUAL_NODES));
    let spec = site.opponents.spec(&game, &choice)?;
    let reply = Reply::job("text/html; charset=utf-8", limits::SEARCH_TIME, move |stop, _| {
        let cap = Cap::nodes(Format::Html.max_nodes());
        match Refusal::catch(|| Ok(Format::Html.render(&[game.explain(&spec, 0, cap, stop)?]))) {
            Ok(page) => page,
            Err(refusal) => format!("<!doctype html><p>{}", escape::xml(refusal.message())),
        }
    });
    Ok(Reply { policy: POLICY, ..reply })
}
