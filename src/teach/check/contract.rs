//! What the five required methods, the key and the draw rules promise.

use foldhash::HashSet;

use super::case::{Case, Finding, require};
use crate::game::Progress;
use crate::{Outcome, Player, Verdict};

pub fn moves(case: &Case) -> Finding {
    let (game, position, moves) = (case.game, case.position, case.moves());
    let mover = game.to_move(position);
    require!(mover == game.to_move(position), "to_move gives different answers for one position");
    require!(
        !moves.is_empty() || game.outcome(position).is_some(),
        "there is no move and no outcome; end the game here, or make a pass a move"
    );
    require!(moves == case.moves(), "moves gives different lists for one position");
    let mut names = HashSet::default();
    for mv in moves.iter() {
        let name = mv.to_string();
        require!(!mv.is_repeat(), "the move {name} is listed twice");
        require!(
            !name.is_empty() && !name.contains(char::is_whitespace),
            "the move {mv:?} prints as '{name}', which is not one word"
        );
        require!(names.insert(name), "two different moves both print as '{mv}'");
        let (once, again) = (game.play(position, &mv), game.play(position, &mv));
        require!(once == again, "playing {mv} twice gives {once:?} and then {again:?}");
        require!(
            once.portable_hash() == again.portable_hash(),
            "playing {mv} twice gives equal positions that hash differently"
        );
    }
    Ok(())
}

pub fn ending(case: &Case) -> Finding {
    let outcome = case.game.outcome(case.position);
    require!(outcome == case.game.outcome(case.position), "outcome gives different answers");
    let Some(outcome) = outcome else { return Ok(()) };
    let Some(payoff) = case.game.payoff(case.position) else { return Ok(()) };
    require!(payoff.is_finite(), "the payoff is {payoff}");
    let agrees = match Verdict::of(outcome, Player::First) {
        Verdict::Win => payoff > 0.0,
        Verdict::Draw => payoff == 0.0,
        Verdict::Loss => payoff < 0.0,
    };
    let winner = if outcome == Outcome::Draw {
        "nobody".to_owned()
    } else {
        format!("the {outcome} player")
    };
    require!(agrees, "{winner} has won, but the first player's payoff is {payoff}");
    Ok(())
}

pub fn keys(case: &Case) -> Finding {
    let (game, position, key) = (case.game, case.position, case.game.key(case.position));
    let seen = &mut *case.seen.borrow_mut();
    if let Some((equal, &earlier)) = seen.keys.get_key_value(position) {
        require!(key == earlier, "an equal position, {equal:?}, had another key");
        require!(
            game.to_move(equal) == game.to_move(position)
                && game.outcome(equal) == game.outcome(position)
                && game.moves(equal) == case.moves()
                && (game.outcome(position).is_some()
                    || game.chance(equal) == game.chance(position)),
            "the position equals {equal:?} but plays differently; does its Eq leave something out?"
        );
    }
    if let Some(other) = seen.by_key.get(&key) {
        require!(
            other == position,
            "another position, {other:?}, has the same key; does the key leave something out?"
        );
    }
    seen.keys.entry(position.clone()).or_insert(key);
    seen.by_key.entry(key).or_insert_with(|| position.clone());
    Ok(())
}

/// No position may come again across a move that was declared irreversible.
pub fn progress(case: &Case) -> Finding {
    let game = case.game;
    if !game.draw_rules().any() {
        return Ok(());
    }
    let (mut earlier, mut has_stood) = (case.state.first_position(), false);
    for mv in case.state.history().iter() {
        has_stood |= earlier == *case.position;
        require!(
            !has_stood || game.progress(&earlier, &mv) == Progress::Reversible,
            "progress calls {mv} irreversible, but a position from before it has come again"
        );
        earlier = game.play(&earlier, &mv);
    }
    Ok(())
}
