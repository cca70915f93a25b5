use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::fmt;

use foldhash::HashMap;

use super::error::{CHANCE, NO_MOVES, PAYOFF, Result, RetrogradeError};
use super::graph::Graph;
use crate::eval::{Oracle, terminal_score};
use crate::game::out_of_line;
use crate::{Chance, Game, Score, Stop};

/// Positions and moves are numbered in 32 bits, which this many bytes cannot outrun.
const MOST_MEGABYTES: usize = 32_000;

/// Every position that can be reached from one, solved outright: an [`Oracle`] for a small game,
/// cycles included. It needs only the five required methods, and uses symmetries if there are any.
///
/// ```
/// # use plywise::{Game, MoveList, Outcome, Player};
/// use plywise::eval::Oracle;
/// use plywise::solve::retrograde::StateSpace;
/// use plywise::{Score, Stop};
///
/// /// Take one or two stones, or put one back on a pile of three. The last stone wins.
/// struct PutBack;
/// # impl Game for PutBack {
/// #     type Position = (i8, Player);
/// #     type Move = i8;
/// #     fn start(&self) -> (i8, Player) { (6, Player::First) }
/// #     fn to_move(&self, at: &(i8, Player)) -> Player { at.1 }
/// #     fn moves(&self, at: &(i8, Player), out: &mut MoveList<i8>) {
/// #         out.extend((1..=at.0.min(2)).chain((at.0 == 3).then_some(-1)));
/// #     }
/// #     fn play(&self, at: &(i8, Player), n: i8) -> (i8, Player) { (at.0 - n, at.1.opponent()) }
/// #     fn outcome(&self, at: &(i8, Player)) -> Option<Outcome> {
/// #         (at.0 == 0).then_some(Outcome::Win(at.1.opponent()))
/// #     }
/// # }
///
/// let space = StateSpace::solve(&PutBack, &PutBack.start(), 64, &Stop::new())?;
/// assert_eq!(space.probe(&PutBack, &(2, Player::First)), Some(Score::Win(1)));
/// // From three stones, the pile goes to four and back for ever.
/// assert_eq!(space.probe(&PutBack, &(3, Player::First)), Some(Score::Value(0)));
/// # Ok::<(), plywise::solve::retrograde::RetrogradeError>(())
/// ```
pub struct StateSpace<G: Game> {
    ids: HashMap<G::Position, u32>,
    scores: Vec<Score<i32>>,
}

impl<G: Game> StateSpace<G> {
    /// Solves all that can be reached from `root`, if it fits in `megabytes`: about 100 bytes for a
    /// small position and 8 for each of its moves.
    pub fn solve(game: &G, root: &G::Position, megabytes: usize, stop: &Stop) -> Result<Self> {
        Self::solve_with(game, root, None, megabytes, &mut || stop.is_raised())
    }

    /// Goes no further where `known` has the score. `must_stop` is asked for each position.
    pub(crate) fn solve_with(
        game: &G,
        root: &G::Position,
        known: Option<&dyn Oracle<G>>,
        megabytes: usize,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Self> {
        if game.chance(root) != Chance::Never {
            return Err(RetrogradeError::Unsuitable(CHANCE.to_owned()));
        }
        let megabytes = megabytes.min(MOST_MEGABYTES);
        let mut explorer = Explorer {
            game,
            known,
            ids: HashMap::default(),
            graph: Graph::default(),
            frontier: VecDeque::new(),
            images: Vec::new(),
        };
        explorer.id_of(root.clone())?;
        while let Some((id, position)) = explorer.frontier.pop_front() {
            let positions = explorer.ids.len();
            if must_stop() {
                return Err(RetrogradeError::Stopped);
            } else if explorer.bytes() >> 20 >= megabytes {
                return Err(RetrogradeError::TooManyPositions { positions, megabytes });
            }
            let moves = out_of_line::moves(game, &position);
            if moves.is_empty() {
                return Err(RetrogradeError::at(&position, NO_MOVES));
            }
            for &mv in &moves {
                let child = explorer.id_of(game.play(&position, mv))?;
                explorer.graph.add_move(id, child);
            }
        }
        Ok(Self { ids: explorer.ids, scores: explorer.graph.solve() })
    }

    /// How many positions there are, finished ones included, up to symmetry.
    pub fn positions(&self) -> usize {
        self.scores.len()
    }
}

impl<G: Game> Oracle<G> for StateSpace<G> {
    fn probe(&self, game: &G, position: &G::Position) -> Option<Score<i32>> {
        let mut images = vec![position.clone()];
        game.symmetries(position, &mut images);
        images.iter().find_map(|image| self.ids.get(image)).map(|&id| self.scores[id as usize])
    }
}

impl<G: Game> fmt::Debug for StateSpace<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateSpace").field("positions", &self.positions()).finish_non_exhaustive()
    }
}

/// Numbers positions breadth first.
struct Explorer<'a, G: Game> {
    game: &'a G,
    known: Option<&'a dyn Oracle<G>>,
    ids: HashMap<G::Position, u32>,
    graph: Graph,
    frontier: VecDeque<(u32, G::Position)>,
    images: Vec<G::Position>,
}

impl<G: Game> Explorer<'_, G> {
    fn id_of(&mut self, position: G::Position) -> Result<u32> {
        let game = self.game;
        // Keys only choose among the images. If two collide, a position is merely stored twice.
        game.symmetries(&position, &mut self.images);
        let position = match self.images.drain(..).min_by_key(|image| game.key(image)) {
            Some(image) if game.key(&image) < game.key(&position) => image,
            _ => position,
        };
        let vacancy = match self.ids.entry(position) {
            Entry::Occupied(entry) => return Ok(*entry.get()),
            Entry::Vacant(vacancy) => vacancy,
        };
        let position = vacancy.key();
        let score = terminal_result(game, position)?.or_else(|| self.known?.probe(game, position));
        let id = self.graph.add_position(game.to_move(position), score);
        if score.is_none() {
            self.frontier.push_back((id, position.clone()));
        }
        Ok(*vacancy.insert(id))
    }

    fn bytes(&self) -> usize {
        // The map holds its old and its new room while it grows.
        let entries = 2 * self.ids.capacity() + self.frontier.len();
        entries * size_of::<(G::Position, u32)>() + self.graph.bytes()
    }
}

/// The score of a finished position. Retrograde analysis counts plies, so it refuses a payoff.
#[inline(always)]
pub(super) fn terminal_result<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Option<Score<i32>>> {
    let Some(score) = terminal_score(game, position, 0) else { return Ok(None) };
    Ok(Some(match score {
        Score::Loss(plies) => Score::Loss(plies),
        Score::Win(plies) => Score::Win(plies),
        Score::Value(_) if game.payoff(position).is_none() => Score::Value(0),
        Score::Value(_) => return Err(RetrogradeError::at(position, PAYOFF)),
    }))
}

/// The score of a move, given the `score` of the position after it.
#[inline(always)]
pub(super) fn before_move(score: Score<i32>, keeps_turn: bool) -> Score<i32> {
    let score = score.map_plies(|plies| plies + 1);
    if keeps_turn { score } else { -score }
}
