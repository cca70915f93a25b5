//! The textbook searches with chance, as a [`Searcher`].

use std::sync::Arc;

use super::star2::{Moves, star2};
use super::{Negamax, SearchRoot, expectimax, star};
use crate::eval::SharedEvaluator;
use crate::search::{Observer, Report, SearchError, Searcher, Window};
use crate::{Evaluator, Game, Limits, Player, Referee, Score};

type Floats<G> = SharedEvaluator<G, f64>;

/// A [`Searcher`] that averages over chance: expectimax, or [Star1](Self::star) and
/// [Star2](Self::star2), which prune and give the same move and score.
///
/// Nature's moves count towards the depth like any other. The line ends where nature moves; if that
/// is at the root, it holds the likeliest outcome. Without chance, they are minimax and
/// alpha-beta.
///
/// ```
/// use plywise::eval::Zero;
/// use plywise::search::Expectimax;
/// use plywise::{Limits, Referee, Score, Searcher};
/// use plywise_games::pig::Pig;
///
/// // Three numbers of the six win at once, and a win counts 1.
/// let state = Referee::new(Pig::new().goal(4));
/// let report = Expectimax::new(Zero).search(&state, &Limits::none().depth(2))?;
/// assert_eq!(report.score, Score::Value(0.5));
/// # Ok::<(), plywise::search::SearchError>(())
/// ```
#[doc(alias("expectiminimax", "Star1", "*-minimax"))]
pub struct Expectimax<G: Game> {
    negamax: Negamax<G, Floats<G>, SearchRoot<G, Floats<G>>>,
    pruning: Pruning,
}

#[derive(Clone, Copy)]
enum Pruning {
    None,
    Star1,
    Star2,
}

impl<G: Game> Expectimax<G> {
    /// Expectimax, which visits every node.
    pub fn new(evaluator: impl Evaluator<G> + 'static) -> Self {
        Self::with(in_floats(evaluator), expectimax::expectimax, Pruning::None)
    }

    /// Star1, which skips what cannot matter. The closer the [bounds](Self::bounds), the more.
    pub fn star(evaluator: impl Evaluator<G> + 'static) -> Self {
        Self::with(
            in_floats(evaluator),
            |it, root, depth| star::star(it, root, depth, Window::FULL),
            Pruning::Star1,
        )
    }

    /// Star2, which first probes each outcome with one move. It skips more than Star1 where the
    /// first move is often good. It visits outcomes twice, and so cannot be drawn.
    pub fn star2(evaluator: impl Evaluator<G> + 'static) -> Self {
        Self::with(
            in_floats(evaluator),
            |it, root, depth| star2(it, root, depth, Window::FULL, Moves::All),
            Pruning::Star2,
        )
    }

    fn with(evaluator: Floats<G>, search_root: SearchRoot<G, Floats<G>>, pruning: Pruning) -> Self {
        Self { negamax: Negamax::new(evaluator, search_root).averaging(), pruning }
    }

    /// Sets the lowest and the highest score for the first player. In an average, a loss and a win
    /// count as these, and guesses are kept between them. A payoff outside them is an error.
    ///
    /// Unless they are set, they are the game's [`payoff_range`](Game::payoff_range). In a game
    /// without payoffs they are plus and minus the least power of ten, from 1, that covers the
    /// evaluator's guesses in a few seeded random games.
    #[must_use]
    pub fn bounds(mut self, lowest: f64, highest: f64) -> Self {
        self.negamax.bounds.stated = Some([lowest, highest]);
        self
    }

    /// Sets whether the opponent of the side to move is taken to play at random.
    #[must_use]
    pub fn random_opponent(mut self, is_random: bool) -> Self {
        self.negamax.has_random_opponent = is_random;
        self
    }

    /// Chooses among equally good moves at random.
    #[must_use]
    pub fn random_ties(self, seed: u64) -> Self {
        Self { negamax: self.negamax.random_ties(seed), ..self }
    }

    /// Sets whether it cuts only when alpha is above beta, and not at a tie.
    #[must_use]
    pub fn strict_cuts(self, is_strict: bool) -> Self {
        Self { negamax: self.negamax.strict_cuts(is_strict), ..self }
    }
}

fn in_floats<G: Game>(evaluator: impl Evaluator<G> + 'static) -> Floats<G> {
    Arc::new(move |game: &G, at: &G::Position| {
        Score::Value(evaluator.evaluate(game, at)).to_number()
    })
}

impl<G: Game> Searcher<G> for Expectimax<G> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.negamax.analyse(state, limits, on_progress)
    }

    fn search_observed(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Option<Result<Report<G::Move>, SearchError>> {
        match self.pruning {
            Pruning::None => {}
            Pruning::Star1 => observer.expect_windows(),
            Pruning::Star2 => return None,
        }
        self.negamax.search_observed(state, limits, observer)
    }

    fn handles_chance(&self) -> bool {
        true
    }

    fn take_side(&mut self, side: Option<Player>) {
        self.negamax.take_side(side);
    }

    fn clear(&mut self) {
        self.negamax.clear();
    }
}
