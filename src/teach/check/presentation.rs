//! What a game registers on its definition: evaluators, notation and view.

use super::case::{Case, Finding, moves_of, require};
use crate::game::portable_hash;
use crate::plugin::view::{Board, Click};
use crate::{Game, Random};

pub fn evaluators<G: Game>(case: &Case<G>) -> Finding {
    if case.game.outcome(case.position).is_some() {
        return Ok(());
    }
    for name in case.definition.evaluator_names() {
        let evaluator = case.definition.evaluator(name).map_err(|error| error.to_string())?;
        let [once, again] = [(); 2].map(|()| evaluator.evaluate(case.game, case.position));
        require!(once == again, "the evaluator {name} gives {once} and then {again}");
    }
    Ok(())
}

pub fn notation<G: Game>(case: &Case<G>) -> Finding {
    let text = case.definition.write_position(case.state);
    require!(!text.contains(['\n', '\r']), "the position is written on several lines");
    let read = case.definition.read_position(&text);
    let read = read.map_err(|error| format!("what it writes is refused: {error}"))?;
    let twin = read.position();
    require!(
        twin == case.position
            || (case.definition.write_position(&read) == text
                && play_alike(case.game, case.position, twin)),
        "'{text}' is read back as another position, {twin:?}"
    );
    Ok(())
}

/// Whether two unequal positions allow the same games. A notation may drop what does not matter.
fn play_alike<G: Game>(game: &G, one: &G::Position, other: &G::Position) -> bool {
    let mut random = Random::new(portable_hash(one));
    let mut pair = [one.clone(), other.clone()];
    for _ in 0..200 {
        let [facts, other_facts] = pair.each_ref().map(|position| {
            let ending = game.outcome(position).map(|outcome| (outcome, game.payoff(position)));
            (game.to_move(position), ending, moves_of(game, position))
        });
        match random.choose(&facts.2) {
            Some(&mv) if facts == other_facts => {
                pair = pair.map(|position| game.play(&position, mv))
            }
            _ => return facts == other_facts,
        }
    }
    true
}

pub fn view<G: Game>(case: &Case<G>) -> Finding {
    let Some(view) = case.definition.view() else { return Ok(()) };
    let clicks = |&mv: &G::Move| (mv.to_string(), view.clicks(case.game, case.position, mv));
    let paths: Vec<_> = case.moves().iter().map(clicks).collect();
    let boards = [case.position, case.state.first_position()].map(|at| view.board(case.game, at));
    board_and_clicks(&boards, &paths)
}

fn board_and_clicks([board, first]: &[Board; 2], paths: &[(String, Vec<Click>)]) -> Finding {
    let places = |board: &Board| {
        board.points.iter().map(|point| (point.column, point.row)).collect::<Vec<_>>()
    };
    require!(places(board) == places(first), "the board's points differ from those at the start");
    for point in &board.points {
        require!(
            point.column < board.columns && point.row < board.rows,
            "the point {} is off the grid",
            point.name
        );
    }
    let drawn = board.lines.iter().flatten().chain(board.highlights.iter().flatten()).copied();
    let clicked = paths.iter().flat_map(|(_, clicks)| clicks).map(|click| click.point());
    for index in drawn.chain(clicked) {
        require!(
            index < board.points.len(),
            "a line, highlight or click names point {index}, which is not there"
        );
    }
    for (mv, clicks) in paths {
        // One move may have no clicks, such as a pass: it becomes a button.
        let begins = |(other, longer): &&(String, Vec<Click>)| {
            other != mv && !clicks.is_empty() && longer.starts_with(clicks)
        };
        if let Some((other, _)) = paths.iter().find(begins) {
            return Err(format!("the clicks of {other} begin with all those of {mv}"));
        }
    }
    Ok(())
}
