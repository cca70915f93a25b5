use plywise::{Player, Score};
use plywise_dynamic::records::Loaded;
use plywise_dynamic::review::{Judged, greatest_value};

use crate::plot::{Chart, Series};

/// The legend has room for no more.
const MOST_TURNS: usize = 6;

/// The first player's score over the game, with each turning point as a line of its own.
pub fn chart(loaded: &Loaded, moves: &[Judged]) -> Chart {
    let greatest = greatest_value(moves);
    let win = if greatest > 0.0 { 1.25 * greatest } else { 1.0 };
    let height = |judged: &Judged, score: Score| {
        let score = if judged.mover == Player::First { score } else { -score };
        score.to_number().clamp(-win, win)
    };
    let before = |judged: &Judged| (judged.ply as f64 - 1.0, height(judged, judged.best_score));
    let after = |judged: &Judged| (judged.ply as f64, height(judged, judged.score));
    let points = moves.iter().map(before).chain(moves.last().map(after)).collect::<Vec<_>>();
    let turns = moves.iter().filter(|judged| judged.mark.is_turning_point()).take(MOST_TURNS);
    let mut series: Vec<_> = turns
        .map(|judged| Series {
            name: format!("ply {}: {}{}", judged.ply, judged.played, judged.mark.symbol()),
            points: points[judged.ply - 1..=judged.ply].to_vec(),
        })
        .collect();
    series.insert(0, Series { name: "score".to_owned(), points });
    Chart {
        title: format!(
            "Record {}: score for {}",
            loaded.number,
            loaded.game.player_name(Player::First)
        ),
        x_label: "ply",
        y_label: "score (wins and losses at the edges)",
        logarithmic: false,
        series,
    }
}
