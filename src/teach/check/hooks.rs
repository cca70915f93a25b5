//! The optional methods of [`Game`](crate::Game), against what the required ones say.

use foldhash::HashSet;

use super::case::{Case, Finding, require};
use super::erased::{Move, Moves, Position};
use super::game::GameUnderTest;
use crate::game::Noise;
use crate::{Outcome, Player};

/// An image is a true one if its moves lead to images of the original's children. One image is
/// tested in each position, since other positions test the others.
pub fn symmetries(case: &Case) -> Finding {
    let (game, position) = (case.game, case.position);
    let images = game.symmetries(position);
    let Some(image) = images.get(position.portable_hash() as usize % images.len().max(1)) else {
        return Ok(());
    };
    require!(
        game.to_move(image) == game.to_move(position)
            && game.outcome(image) == game.outcome(position),
        "its image {image:?} has another side to move or another outcome"
    );
    let (moves, replies) = (case.moves(), game.moves(image));
    require!(
        moves.len() == replies.len(),
        "it has {} moves, but its image {image:?} has {}",
        moves.len(),
        replies.len()
    );
    let odds = |position: &Position| {
        let (chance, count) = (game.chance(position), moves.len());
        let listed = (0..count).filter(|_| chance.is_here());
        let mut odds: Vec<_> = listed.map(|at| chance.probability(at, count) as f32).collect();
        odds.sort_by(f32::total_cmp);
        odds
    };
    require!(odds(position) == odds(image), "its image {image:?} has other probabilities");
    let children: HashSet<_> = replies.iter().map(|mv| game.play(image, &mv)).collect();
    for mv in moves.iter() {
        let child = game.play(position, &mv);
        let class = game.symmetries(&child);
        require!(
            children.contains(&child) || class.iter().any(|twin| children.contains(twin)),
            "no move in its image {image:?} corresponds to {mv}"
        );
    }
    Ok(())
}

pub fn speed_hooks(case: &Case) -> Finding {
    let (game, position, moves) = (case.game, case.position, case.moves());
    if moves.is_empty() {
        return Ok(());
    }
    let count = game.count_moves(position);
    require!(count == moves.len(), "count_moves gives {count}, but there are {}", moves.len());
    for mv in moves.iter() {
        let priority = game.move_priority(position, &mv);
        require!(
            priority.abs_diff(0) <= 1000,
            "move_priority gives {priority} for {mv}; keep it within 1,000"
        );
        if let Some(plies) = game.most_plies_left(position) {
            let child = game.play(position, &mv);
            let after =
                game.outcome(&child).map_or_else(|| game.most_plies_left(&child), |_| Some(0));
            require!(
                after.is_some_and(|after| after < plies),
                "most_plies_left gives {plies}, and {mv} does not lower that"
            );
        }
    }
    if game.chance(position).is_here() {
        return Ok(());
    }
    // Searches ask for noisy and safe moves only when they know of no win.
    if let Some(mv) = game.winning_move(position) {
        require!(moves.contains(&mv), "winning_move gives {mv}, which is not legal");
        require!(
            is_won_by(game, &game.play(position, &mv), game.to_move(position)),
            "winning_move gives {mv}, which does not win"
        );
        return Ok(());
    }
    let (noisy, noise) = game.noisy_moves(position);
    selection(case, "noisy_moves", &noisy, noise == Noise::Forced)?;
    let safe = game.safe_moves(position);
    selection(case, "safe_moves", &safe, true)?;
    let opponent = game.to_move(position).opponent();
    let loses_at_once = |mv: Move| is_won_by(game, &game.play(position, &mv), opponent);
    require!(
        !safe.iter().all(loses_at_once) || moves.iter().all(loses_at_once),
        "safe_moves gives only moves that lose at once, though another lasts longer"
    );
    Ok(())
}

/// `chosen` must be legal moves and, if they are to stand for all, leave out only losing ones.
fn selection(case: &Case, hook: &str, chosen: &Moves, stands_for_all: bool) -> Finding {
    let (game, moves) = (case.game, case.moves());
    for mv in chosen.iter() {
        require!(moves.contains(&mv), "{hook} gives {mv}, which is not legal");
        require!(!mv.is_repeat(), "{hook} gives {mv} twice");
    }
    if !stands_for_all {
        return Ok(());
    }
    require!(!chosen.is_empty(), "{hook} must give at least one move here");
    let opponent = game.to_move(case.position).opponent();
    for mv in moves.iter().filter(|mv| !chosen.contains(mv)) {
        let child = game.play(case.position, &mv);
        let can_win = |reply: Move| is_won_by(game, &game.play(&child, &reply), opponent);
        let may_choose = game.to_move(&child) == opponent && !game.chance(&child).is_here();
        require!(
            is_won_by(game, &child, opponent)
                || (may_choose && game.moves(&child).iter().any(can_win)),
            "{hook} leaves out {mv}, though the opponent cannot win at once after it"
        );
    }
    Ok(())
}

fn is_won_by(game: &dyn GameUnderTest, position: &Position, player: Player) -> bool {
    game.outcome(position) == Some(Outcome::Win(player))
}
