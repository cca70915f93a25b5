//! The fixed opponent that measures networks, and that they never learn from.

use crate::{Definition, Game, MoveList, Outcome, Random};

type Rule<G> = fn(&G, &<G as Game>::Position, &mut Random) -> Option<<G as Game>::Move>;

pub(super) struct Rival<G: Game> {
    pub name: &'static str,
    pub choose: Rule<G>,
}

impl<G: Game> Definition<G> {
    /// Sets the fixed opponent that learning curves are measured against: `choose` gives its move
    /// in an unfinished position. The default, `win-block`, wins at once if it can, and else plays
    /// any move after which it cannot lose at once.
    #[must_use]
    pub fn with_rival(
        self,
        name: &'static str,
        choose: fn(&G, &G::Position, &mut Random) -> Option<G::Move>,
    ) -> Self {
        self.with_extra(Rival { name, choose })
    }
}

impl<G: Game> Rival<G> {
    pub fn of(definition: &Definition<G>) -> Self {
        match definition.extras::<Self>().next_back() {
            Some(&Self { name, choose }) => Self { name, choose },
            None => Self { name: "win-block", choose: win_or_block },
        }
    }
}

fn win_or_block<G: Game>(game: &G, position: &G::Position, random: &mut Random) -> Option<G::Move> {
    let (mover, mut moves) = (game.to_move(position), MoveList::new());
    game.moves(position, &mut moves);
    random.shuffle(&mut moves);
    let wins = |position: &G::Position, mv, player| {
        game.outcome(&game.play(position, mv)) == Some(Outcome::Win(player))
    };
    let is_safe = |mv: &&G::Move| {
        let (after, mut replies) = (game.play(position, **mv), MoveList::new());
        match game.outcome(&after) {
            Some(outcome) => return outcome == Outcome::Draw,
            None if game.to_move(&after) != mover => game.moves(&after, &mut replies),
            None => {}
        }
        !replies.iter().any(|&reply| wins(&after, reply, mover.opponent()))
    };
    let winning = moves.iter().find(|&&mv| wins(position, mv, mover));
    winning.or_else(|| moves.iter().find(is_safe)).or(moves.first()).copied()
}
