//! Games and positions as the page sees them.

use anyhow::{Context, Result, ensure};
use plywise::agent::Level;
use plywise_dynamic::AnyGame;
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::scene::Scene;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::limits;
use crate::site::{Load, Site};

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
    fn first_position(&self) -> &str {
        self.position.as_deref().unwrap_or("start")
    }

    /// The game after all its moves. As in a record, they may pass a draw that nobody claimed.
    pub fn play(&self, site: &Site) -> Result<AnyGame> {
        let mut game = site.catalog.create(&self.game)?.at(self.first_position())?;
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
pub fn games(site: &Site, load: Load) -> Result<Value> {
    let games: Value = rows::Family::all(&site.catalog)?.iter().map(Row::to_json).collect();
    let limits = json!({
        "request_bytes": limits::REQUEST_BYTES,
        "plies": limits::PLIES,
        "time_ms": limits::SEARCH_TIME.as_millis(),
        "searches": load.most,
    });
    Ok(json!({"games": games, "limits": limits, "searching": load.running}))
}

/// All that the page shows of a game but its analysis.
pub fn describe(site: &Site, request: &StateRequest) -> Result<Value> {
    let plies = request.line.moves.len();
    let ply = request.ply.unwrap_or(plies);
    ensure!(ply <= plies, "ply cannot be {ply}; expected a number from 0 to {plies}");
    let mut game = request.line.play(site)?;
    let (mut history, mut shown) = (Vec::new(), game.clone());
    for earlier in (0..plies).rev() {
        let mv = game.undo();
        history.push(json!({"move": mv, "player": game.to_move(), "chance": game.is_chance()}));
        if earlier >= ply {
            shown.undo();
        }
    }
    history.reverse();
    let roster = site.opponents.roster(&shown);
    let priors = roster.network.map_or(Ok(None), |path| shown.priors(path))?;
    Ok(json!({
        "game": shown.name(),
        "title": shown.title(),
        "rules": shown.description(),
        "agents": roster.agents,
        "levels": Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>(),
        "evaluators": roster.evaluators,
        "history": history,
        "warnings": shown.position_warnings(request.line.first_position()),
        "has_chance": shown.has_chance(),
        "probabilities": shown.probabilities(),
        "priors": priors.map(Value::from_iter),
        "scene": Scene::of(&shown),
    }))
}

#[derive(Deserialize)]
pub struct RefusalRequest {
    #[serde(flatten)]
    line: Line,
    #[serde(rename = "move")]
    attempt: String,
}

/// Why a move cannot be played at the end of a line, if the game says.
pub fn refusal(site: &Site, request: &RefusalRequest) -> Result<Value> {
    Ok(json!({"reason": request.line.play(site)?.why_illegal(&request.attempt)}))
}
