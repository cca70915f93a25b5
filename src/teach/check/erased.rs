//! Positions, moves and games in progress of any game, behind one type each.
//!
//! The checker's tests run on these, so they are compiled once and not for each game.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::game::portable_hash;
use crate::{Game, MoveList, Random, Referee};

/// The value behind an erased one.
pub fn typed<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a check handles the positions and moves of one game")
}

/// A position. It compares, hashes and prints as the game's own does.
#[derive(Clone)]
pub struct Position(Rc<dyn AnyPosition>);

trait AnyPosition: Any + Debug {
    fn equals(&self, other: &Position) -> bool;
    fn portable_hash(&self) -> u64;
}

impl<P: Any + Eq + Hash + Debug> AnyPosition for P {
    fn equals(&self, other: &Position) -> bool {
        self == other.typed::<P>()
    }

    fn portable_hash(&self) -> u64 {
        portable_hash(self)
    }
}

impl Position {
    pub fn new(position: impl Any + Eq + Hash + Debug) -> Self {
        Self(Rc::new(position))
    }

    pub fn typed<P: Any>(&self) -> &P {
        typed(&*self.0)
    }

    pub fn portable_hash(&self) -> u64 {
        (*self.0).portable_hash()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.portable_hash());
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A list of moves. It is erased as a whole, so that searching it stays quick.
#[derive(Clone)]
pub struct Moves(Rc<dyn AnyMoves>);

/// One move of a list. It prints as the game's own does.
#[derive(Clone)]
pub struct Move {
    list: Moves,
    index: usize,
}

trait AnyMoves: Any {
    fn count(&self) -> usize;
    fn equals(&self, other: &Moves) -> bool;
    fn index_of(&self, mv: &Move) -> Option<usize>;
    fn printable(&self, index: usize) -> (&dyn Display, &dyn Debug);
}

impl<M: Any + Copy + Eq + Debug + Display> AnyMoves for MoveList<M> {
    fn count(&self) -> usize {
        self.len()
    }

    fn equals(&self, other: &Moves) -> bool {
        self == typed::<Self>(&*other.0)
    }

    fn index_of(&self, mv: &Move) -> Option<usize> {
        let mv: M = mv.typed();
        self.iter().position(|&other| other == mv)
    }

    fn printable(&self, index: usize) -> (&dyn Display, &dyn Debug) {
        (&self[index], &self[index])
    }
}

impl Moves {
    pub fn new<M: Any + Copy + Eq + Debug + Display>(moves: MoveList<M>) -> Self {
        Self(Rc::new(moves))
    }

    pub fn len(&self) -> usize {
        self.0.count()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        (0..self.len()).map(|index| Move { list: self.clone(), index })
    }

    /// Where `mv` first stands.
    pub fn index_of(&self, mv: &Move) -> Option<usize> {
        self.0.index_of(mv)
    }

    pub fn contains(&self, mv: &Move) -> bool {
        self.index_of(mv).is_some()
    }

    /// One of them at random, or `None` if there are none.
    pub fn choose(&self, random: &mut Random) -> Option<Move> {
        self.iter().nth(random.below(self.len()))
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        AnyMoves::equals(&*self.0, other)
    }
}

impl Move {
    pub fn typed<M: Any + Copy>(&self) -> M {
        typed::<MoveList<M>>(&*self.list.0)[self.index]
    }

    /// Whether an equal move stands before it in its list.
    pub fn is_repeat(&self) -> bool {
        self.list.index_of(self).is_some_and(|first| first < self.index)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self.list.0.printable(self.index).0, f)
    }
}

impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.list.0.printable(self.index).1, f)
    }
}

/// The methods of a [`Referee`].
pub trait AnyReferee: Any {
    fn boxed_clone(&self) -> Box<dyn AnyReferee>;
    fn position(&self) -> Position;
    fn first_position(&self) -> Position;
    fn history(&self) -> Moves;
    /// The length of the history.
    fn plies(&self) -> usize;
    fn legal_moves(&self) -> Moves;
    fn play_unchecked(&mut self, mv: &Move);
}

impl<G: Game> AnyReferee for Referee<G> {
    fn boxed_clone(&self) -> Box<dyn AnyReferee> {
        Box::new(self.clone())
    }

    fn position(&self) -> Position {
        Position::new(Referee::position(self).clone())
    }

    fn first_position(&self) -> Position {
        Position::new(Referee::first_position(self).clone())
    }

    fn history(&self) -> Moves {
        Moves::new(MoveList::from_slice(Referee::history(self)))
    }

    fn plies(&self) -> usize {
        Referee::history(self).len()
    }

    fn legal_moves(&self) -> Moves {
        Moves::new(Referee::legal_moves(self))
    }

    fn play_unchecked(&mut self, mv: &Move) {
        Referee::play_unchecked(self, mv.typed());
    }
}
