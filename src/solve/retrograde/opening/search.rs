//! The null-window alpha-beta search from the opening down to the tables.

use super::super::EndgameIndex;
use super::super::cells::{Cell, Order};
use super::super::directory::TablebaseDir;
use super::super::file::TableFile;
use super::super::state_space::terminal_result;
use super::table::{Doubt, Entry, Table};
use super::{Opening, Span};
use crate::hardware::accelerated;
use crate::limits::Stopped;
use crate::{Game, MoveList, Player};

/// Is `position` worth at least `beta` to its mover?
pub struct Question<'a, G: Game> {
    pub position: &'a G::Position,
    pub beta: i32,
    /// Who loses the lines that end in a missing table, if any is missing.
    pub doubter: Option<Player>,
}

/// A lower bound that reaches beta with a move that does, or else an upper bound with the move
/// that came nearest. There is no move once the game is over.
pub type Found<M> = (i32, Option<M>);

/// What searches share.
pub struct Workspace<'a> {
    pub directory: &'a TablebaseDir,
    pub table: &'a Table,
    /// Counts a node.
    pub visit: &'a mut dyn FnMut() -> Result<(), Stopped>,
}

/// Where the worth of a position is to be had.
#[derive(Clone, Copy)]
enum Source<'a> {
    Known(i32),
    Endgame(&'a TableFile, u64),
    Opening { key: u64, plies: u32 },
}

struct Child<'a, G: Game> {
    mv: G::Move,
    position: G::Position,
    keeps_turn: bool,
    source: Source<'a>,
    priority: i32,
}

pub struct Search<'a, 'w, G: Game, I> {
    game: &'a G,
    index: &'a I,
    space: &'a mut Workspace<'w>,
    doubter: Option<Player>,
    /// Lists of children that are not in use.
    spare: Vec<Vec<Child<'w, G>>>,
}

impl<'a, 'w, G: Game, I: EndgameIndex<G>> Search<'a, 'w, G, I> {
    pub fn answer(
        game: &'a G,
        index: &'a I,
        space: &'a mut Workspace<'w>,
        Question { position, beta, doubter }: Question<G>,
    ) -> Result<Found<G::Move>, Stopped> {
        let mut search = Self { game, index, space, doubter, spare: Vec::new() };
        match search.source(position) {
            Source::Opening { key, plies } => search.expand(position, key, plies, beta),
            source => Ok((search.span(position, source).lower, None)),
        }
    }

    #[inline(always)]
    fn doubt(&self, position: &G::Position) -> Doubt {
        match self.doubter {
            None => Doubt::Nobody,
            Some(doubter) if doubter == self.game.to_move(position) => Doubt::Mover,
            Some(_) => Doubt::Opponent,
        }
    }

    #[inline(always)]
    fn unknown(&self, position: &G::Position) -> i32 {
        if self.doubt(position) == Doubt::Opponent { Order::END } else { -Order::END }
    }

    /// Also starts to load what it names.
    #[inline(always)]
    fn source(&self, position: &G::Position) -> Source<'w> {
        if let Ok(Some(score)) = terminal_result(self.game, position) {
            return Source::Known(Cell::of(score).map_or(0, |cell| cell.order().0));
        }
        if let Some(Opening { key, plies, .. }) = self.index.opening(self.game, position) {
            self.space.table.prefetch(key);
            return Source::Opening { key, plies };
        }
        if let Some(material) = self.index.material(position)
            && let Some(table) = self.space.directory.table(material)
        {
            let rank = self.index.rank(material, position);
            table.prefetch(rank);
            return Source::Endgame(table, rank);
        }
        Source::Known(self.unknown(position))
    }

    /// What is known of `position` without a search.
    #[inline(always)]
    fn span(&self, position: &G::Position, source: Source) -> Span {
        match source {
            Source::Known(worth) => Span::exactly(worth),
            Source::Endgame(table, rank) => {
                Span::exactly(table.order(rank).map_or(self.unknown(position), |order| order.0))
            }
            Source::Opening { key, .. } => self.space.table.probe(key, self.doubt(position)),
        }
    }

    #[inline(never)]
    fn expand(
        &mut self,
        position: &G::Position,
        key: u64,
        plies: u32,
        beta: i32,
    ) -> Result<Found<G::Move>, Stopped> {
        (self.space.visit)()?;
        let mut children = self.spare.pop().unwrap_or_default();
        let found = accelerated(
            #[inline(always)]
            || self.try_moves(position, beta, &mut children),
        )?;
        children.clear();
        self.spare.push(children);
        let entry = Entry { key, plies: plies as u16, span: Span::of_answer(found.0, beta) };
        self.space.table.store(entry, self.doubt(position));
        Ok(found)
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &G::Position,
        beta: i32,
        children: &mut Vec<Child<'w, G>>,
    ) -> Result<Found<G::Move>, Stopped> {
        let (game, mut moves) = (self.game, MoveList::new());
        game.moves(position, &mut moves);
        for &mv in &moves {
            let child = game.play(position, mv);
            let (keeps_turn, source) =
                (game.to_move(&child) == game.to_move(position), self.source(&child));
            children.push(Child { mv, position: child, keeps_turn, source, priority: 0 });
        }

        // Every move is looked up before any is searched. A proof that is there already costs
        // nothing, and so lines are led back into one another.
        let mut best = (i32::MIN, None);
        let mut is_enough = |worth: i32, mv| {
            if worth > best.0 {
                best = (worth, Some(mv));
            }
            worth >= beta
        };
        let mut open = 0;
        for child in children.iter_mut() {
            let span = self.span(&child.position, child.source).before_move(child.keeps_turn);
            match span.answer(beta) {
                Some(worth) if is_enough(worth, child.mv) => return Ok(best),
                Some(_) => child.priority = i32::MIN,
                None => open += 1,
            }
        }
        for child in children.iter_mut().filter(|child| child.priority != i32::MIN) {
            let estimate = match self.index.opening(game, &child.position) {
                Some(opening) => opening.estimate.clamp(-Order::END, Order::END),
                None => 0,
            };
            child.priority = if child.keeps_turn { estimate } else { -estimate };
        }
        for _ in 0..open {
            let Some(child) = children.iter_mut().rev().max_by_key(|child| child.priority) else {
                break;
            };
            child.priority = i32::MIN;
            // The moves before it may have proved it on their way.
            let mut span = self.span(&child.position, child.source);
            if let Source::Opening { key, plies } = child.source
                && span.before_move(child.keeps_turn).answer(beta).is_none()
            {
                let beta = Span::beta_after_move(beta, child.keeps_turn);
                span = Span::of_answer(self.expand(&child.position, key, plies, beta)?.0, beta);
            }
            let worth = span.before_move(child.keeps_turn).answer(beta);
            if worth.is_some_and(|worth| is_enough(worth, child.mv)) {
                break;
            }
        }
        Ok((best.0.max(-Order::END), best.1))
    }
}
