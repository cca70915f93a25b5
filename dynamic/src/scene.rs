//! A position as the board component (`web/assets/board.js`) takes it.

use plywise::Player;
use plywise::plugin::view::{Board, Click};
use serde::Serialize;

use crate::game::AnyGame;

/// All that a clickable board shows of a game in progress.
#[derive(Serialize)]
pub struct Scene {
    board: Option<Board>,
    position: String,
    players: [String; 2],
    to_move: Option<Player>,
    outcome: Option<String>,
    status: String,
    plies_before_draw: Option<u32>,
    legal: Vec<Move>,
    /// The clicks of the move that led here.
    last: Vec<Click>,
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    name: String,
    clicks: Vec<Click>,
}

impl Scene {
    /// The current position of `game`.
    pub fn of(game: &AnyGame) -> Self {
        let mut before = game.clone();
        let last =
            before.undo().and_then(|name| legal(&before).into_iter().find(|mv| mv.name == name));
        Self {
            board: game.board(),
            position: game.position(),
            players: Player::BOTH.map(|player| game.player_name(player).to_owned()),
            to_move: game.outcome().is_none().then(|| game.to_move()),
            outcome: game.outcome().map(|outcome| outcome.to_string()),
            status: game.status(),
            plies_before_draw: game.plies_before_draw(),
            legal: legal(game),
            last: last.map(|mv| mv.clicks).unwrap_or_default(),
        }
    }
}

fn legal(game: &AnyGame) -> Vec<Move> {
    let mut clicks = game.clicks().into_iter();
    let with_clicks = |name| Move { name, clicks: clicks.next().unwrap_or_default() };
    game.legal_moves().into_iter().map(with_clicks).collect()
}
