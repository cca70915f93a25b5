//! Games and positions as the page sees them.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Server, limits};
use crate::AnyGame;
use crate::scene::Scene;

/// A game as a request names it.
#[derive(Deserialize)]
pub struct Line {
    pub game: String,
    /// Where the moves begin.
    pub position: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

impl Line {
    /// The game after all its moves. As in a record, they may pass a draw that nobody claimed.
    pub fn play(&self, server: &Server) -> Result<AnyGame> {
        let position = self.position.as_deref().unwrap_or("start");
        let mut game = server.catalog.create(&self.game)?.at(position)?;
        let plies = game.history().len() + self.moves.len();
        ensure!(plies <= limits::PLIES, "a game may have at most {} plies", limits::PLIES);
        game.play_past_draws(true);
        for (ply, mv) in (1..).zip(&self.moves) {
            game.play(mv).with_context(|| format!("ply {ply}"))?;
        }
        game.play_past_draws(false);
        Ok(game)
    }
}

#[derive(Deserialize)]
pub struct StateRequest {
    #[serde(flatten)]
    line: Line,
    /// How many of the moves are played; the rest can be redone.
    ply: Option<usize>,
}

/// The games on offer, and the server's limits.
pub fn games(server: &Server) -> Result<Value> {
    let mut games = Vec::new();
    for family in server.catalog.families() {
        games.push(json!({
            "name": family.name(),
            "title": server.catalog.create(family.name())?.title(),
            "summary": family.summary(),
            "minor": family.is_minor(),
            "options": family.options(),
        }));
    }
    let limits = json!({
        "request_bytes": limits::REQUEST_BYTES,
        "plies": limits::PLIES,
        "time_ms": limits::SEARCH_TIME.as_millis(),
        "searches": server.searches.most(),
    });
    Ok(json!({"games": games, "limits": limits, "searching": server.searches.running()}))
}

/// All that the page shows of a game but its analysis.
pub fn describe(server: &Server, request: &StateRequest) -> Result<Value> {
    let plies = request.line.moves.len();
    let ply = request.ply.unwrap_or(plies);
    ensure!(ply <= plies, "ply cannot be {ply}; expected a number from 0 to {plies}");
    let mut game = request.line.play(server)?;
    let (mut history, mut shown) = (Vec::new(), game.clone());
    for earlier in (0..plies).rev() {
        let mv = game.undo();
        history.push(json!({"move": mv, "player": game.to_move()}));
        if earlier >= ply {
            shown.undo();
        }
    }
    history.reverse();
    let roster = server.opponents.roster(&shown);
    Ok(json!({
        "game": shown.name(),
        "title": shown.title(),
        "rules": shown.description(),
        "agents": roster.agents,
        "evaluators": roster.evaluators,
        "history": history,
        "scene": Scene::of(&shown),
    }))
}
