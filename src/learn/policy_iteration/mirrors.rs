//! The symmetries of a game that names none. Each way to turn or flip the board is tried in random
//! games: it is a symmetry if every move has a twin that keeps a second game the image of the first.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::game::{out_of_line, random_games};
use crate::learn::{Inputs, Shape};
use crate::{Chance, Game, Random};

/// A symmetry must hold in whole random games of this many positions together.
const SURVEYED: usize = 600;
const LONGEST_GAME: usize = 400;

/// A turned position, with the twins of the legal moves in their order.
type Image<G> = (<G as Game>::Position, Vec<<G as Game>::Move>);

/// A symmetry, as the twin of each move that the random games offered.
pub(super) struct Mirror<G: Game>(HashMap<G::Move, G::Move>);

impl<G: Game> Mirror<G> {
    /// All that the grid of `inputs` shows. None if the game has chance or symmetries of its own.
    #[inline(never)]
    pub fn find(game: &G, inputs: &dyn Inputs<G>) -> Vec<Self> {
        let (mut images, mut has_chance) = (Vec::new(), false);
        random_games(game, 1, &mut |position, _| {
            game.symmetries(position, &mut images);
            has_chance |= !matches!(game.chance(position), Chance::Never);
        });
        if has_chance || !images.is_empty() {
            return Vec::new();
        }
        let orders = reorderings(inputs.shape(game));
        orders.iter().filter_map(|order| Self::survey(game, inputs, order)).collect()
    }

    fn survey(game: &G, inputs: &dyn Inputs<G>, order: &[usize]) -> Option<Self> {
        let grid = |position: &G::Position| {
            let mut grid = vec![0.0; order.len()];
            inputs.write(game, position, &mut grid);
            grid
        };
        let turned = |position: &G::Position| {
            let grid = grid(position);
            order.iter().map(|&place| grid[place]).collect::<Vec<_>>()
        };
        let (mut mirror, mut random, mut seen) = (Self(HashMap::default()), Random::new(0), 0);
        while seen < SURVEYED {
            let (mut position, mut image) = (game.start(), game.start());
            for _ in 0..LONGEST_GAME {
                seen += 1;
                if turned(&position) != grid(&image) || !stand_alike(game, &position, &image) {
                    return None;
                } else if out_of_line::outcome(game, &position).is_some() {
                    break;
                }
                let [moves, twins] = [&position, &image].map(|at| out_of_line::moves(game, at));
                let mut results = None;
                for &mv in &moves {
                    if let Entry::Vacant(entry) = mirror.0.entry(mv) {
                        let result = |&twin| grid(&out_of_line::play(game, &image, twin));
                        let results: &Vec<_> =
                            results.get_or_insert_with(|| twins.iter().map(result).collect());
                        let wanted = turned(&out_of_line::play(game, &position, mv));
                        entry.insert(twins[results.iter().position(|it| *it == wanted)?]);
                    }
                }
                let twins = mirror.twins(&moves, &twins)?;
                // Moves that look alike on the grid cannot be told apart.
                if (1..twins.len()).any(|index| twins[..index].contains(&twins[index])) {
                    return None;
                }
                let index = random.below(moves.len().max(1));
                position = out_of_line::play(game, &position, *moves.get(index)?);
                image = out_of_line::play(game, &image, twins[index]);
            }
        }
        Some(mirror)
    }

    /// The twins of `moves` in their order, if those are exactly the `legal` moves.
    fn twins(&self, moves: &[G::Move], legal: &[G::Move]) -> Option<Vec<G::Move>> {
        let twin = |mv| self.0.get(mv).copied().filter(|twin| legal.contains(twin));
        moves.iter().map(twin).collect::<Option<_>>().filter(|_| moves.len() == legal.len())
    }

    /// The image of the position before each move of a game.
    /// `None` if this game shows that the symmetry does not always hold.
    #[inline(never)]
    pub fn replay(&self, game: &G, played: &[G::Move]) -> Option<Vec<Image<G>>> {
        let (mut position, mut image, mut images) = (game.start(), game.start(), Vec::new());
        for next in played.iter().map(Some).chain([None]) {
            if !stand_alike(game, &position, &image) {
                return None;
            } else if out_of_line::outcome(game, &position).is_none() {
                let [moves, legal] = [&position, &image].map(|at| out_of_line::moves(game, at));
                images.push((image.clone(), self.twins(&moves, &legal)?));
            }
            if let Some(mv) = next {
                position = out_of_line::play(game, &position, *mv);
                image = out_of_line::play(game, &image, *self.0.get(mv)?);
            }
        }
        Some(images)
    }
}

/// Whether both have the same player to move, or the same result.
fn stand_alike<G: Game>(game: &G, one: &G::Position, other: &G::Position) -> bool {
    let outcome = out_of_line::outcome(game, one);
    outcome == out_of_line::outcome(game, other)
        && game.to_move(one) == game.to_move(other)
        && (outcome.is_none() || game.payoff(one) == game.payoff(other))
}

/// For each way to turn or flip a grid that changes it, the input that comes to each place.
fn reorderings(shape: Shape) -> Vec<Vec<usize>> {
    let Shape { rows, columns, channels, .. } = shape;
    let reordering = |way: usize| -> Vec<usize> {
        let source = |place: usize| {
            let (row, column) = (place / channels / columns, place / channels % columns);
            let row = if way & 1 == 0 { row } else { rows - 1 - row };
            let column = if way & 2 == 0 { column } else { columns - 1 - column };
            let (row, column) = if way & 4 == 0 { (row, column) } else { (column, row) };
            shape.index(row, column, place % channels)
        };
        (0..shape.size()).map(source).collect()
    };
    let mut all: Vec<_> = (0..if rows == columns { 8 } else { 4 }).map(reordering).collect();
    all.sort_unstable();
    all.dedup();
    // The order that changes nothing sorts first.
    all.split_off(1)
}
