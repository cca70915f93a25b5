use std::any::Any;
use std::sync::Arc;

use super::view::{Board, BoardView};
use super::{InputError, Notation, View};
use crate::eval::{SharedEvaluator, Zero};
use crate::hardware::accelerated;
use crate::{Evaluator, Game, Player, Referee};

/// A game's rules together with all that it offers to people and programs.
///
/// Only the name and the rules are needed; each `with_` method adds a refinement.
///
/// ```
/// use plywise::Definition;
/// use plywise_games::connect4::{Classic, Connect4};
///
/// let definition = Definition::new("four", Connect4::new())
///     .with_players("Red", "Yellow")
///     .with_evaluator("tuned", Classic);
/// // With no notation, a position is the moves that lead to it.
/// assert_eq!(definition.read_position("4 4 5")?.history().len(), 3);
/// # Ok::<(), plywise::InputError>(())
/// ```
pub struct Definition<G: Game> {
    name: String,
    title: String,
    description: String,
    players: [String; 2],
    start: Referee<G>,
    notation: Option<Arc<dyn Notation<G>>>,
    view: Option<Arc<dyn View<G>>>,
    evaluators: Vec<(&'static str, SharedEvaluator<G>)>,
    /// The evaluator of `auto`.
    strongest: &'static str,
    searched_whole: bool,
    /// What higher layers register, found by type, so that this layer need not know them.
    extras: Vec<Arc<dyn Any + Send + Sync>>,
}

impl<G: Game> Definition<G> {
    /// A definition with nothing but the rules. `name` includes any options.
    pub fn new(name: &str, game: G) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            description: String::new(),
            players: ["First".to_owned(), "Second".to_owned()],
            start: Referee::new(game),
            notation: None,
            view: None,
            evaluators: vec![("zero", Arc::new(Zero))],
            strongest: "tuned",
            searched_whole: false,
            extras: Vec::new(),
        }
    }

    /// Sets the name for headings, and a short statement of the rules.
    #[must_use]
    pub fn with_description(self, title: &str, rules: &str) -> Self {
        Self { title: title.to_owned(), description: rules.to_owned(), ..self }
    }

    /// Sets what the players are called.
    #[must_use]
    pub fn with_players(self, first: &str, second: &str) -> Self {
        Self { players: [first.to_owned(), second.to_owned()], ..self }
    }

    /// Sets how positions are written.
    #[must_use]
    pub fn with_notation(self, notation: impl Notation<G> + 'static) -> Self {
        Self { notation: Some(Arc::new(notation)), ..self }
    }

    /// Sets how the board looks, and which clicks enter each move.
    #[must_use]
    pub fn with_view(self, view: impl View<G> + 'static) -> Self {
        Self { view: Some(Arc::new(view)), ..self }
    }

    /// Sets how the board looks, and works out each move's clicks from what the move changes on it.
    /// A move whose clicks are not clear becomes a button.
    #[must_use]
    pub fn with_board(
        self,
        board: impl Fn(&G, &G::Position) -> Board + Send + Sync + 'static,
    ) -> Self {
        self.with_view(BoardView::new(Box::new(board)))
    }

    /// Adds an evaluator under a name in lower case. Agents use the one called `tuned` by default,
    /// or else the last one added.
    #[must_use]
    pub fn with_evaluator(
        mut self,
        name: &'static str,
        evaluator: impl Evaluator<G, Value = i32> + 'static,
    ) -> Self {
        self.evaluators.retain(|(other, _)| *other != name);
        self.evaluators.push((name, Arc::new(Accelerated(evaluator))));
        if name == "tuned" {
            self.strongest = name;
        }
        self
    }

    /// Adds an evaluator that is stronger but slower than `tuned`, such as a network. It is the
    /// default of `auto` alone, until a new `tuned` is added.
    #[must_use]
    pub fn with_strongest_evaluator(
        self,
        name: &'static str,
        evaluator: impl Evaluator<G, Value = i32> + 'static,
    ) -> Self {
        Self { strongest: name, ..self.with_evaluator(name, evaluator) }
    }

    /// Makes agents that are given no limit search once, to the end of the game.
    #[must_use]
    pub fn with_whole_searches(self) -> Self {
        Self { searched_whole: true, ..self }
    }

    pub(crate) fn with_extra<T: Any + Send + Sync>(mut self, extra: T) -> Self {
        self.extras.push(Arc::new(extra));
        self
    }

    /// The extras of one type, in the order in which they were added.
    pub(crate) fn extras<T: Any>(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.extras.iter().filter_map(|extra| extra.downcast_ref())
    }

    /// The name with its options.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name for headings.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// A short statement of the rules, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What `player` is called.
    pub fn player_name(&self, player: Player) -> &str {
        &self.players[player.index()]
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.start.game()
    }

    /// A new game at its start.
    pub fn start(&self) -> Referee<G> {
        self.start.clone()
    }

    /// The notation, if the game has its own.
    pub fn notation(&self) -> Option<&dyn Notation<G>> {
        self.notation.as_deref()
    }

    /// The board view, if the game has one.
    pub fn view(&self) -> Option<&dyn View<G>> {
        self.view.as_deref()
    }

    /// Whether agents that are given no limit search to the end of the game.
    pub fn has_whole_searches(&self) -> bool {
        self.searched_whole
    }

    /// The names of the evaluators. `zero` is always among them.
    pub fn evaluator_names(&self) -> Vec<&'static str> {
        self.evaluators.iter().rev().map(|(name, _)| *name).collect()
    }

    /// Whether it has an evaluator besides `zero`.
    pub fn has_evaluator(&self) -> bool {
        self.evaluators.len() > 1
    }

    /// The name of the evaluator that `auto` takes by default.
    #[doc(hidden)]
    pub fn strongest_evaluator(&self) -> &'static str {
        self.strongest
    }

    /// The evaluator called `name`. In a game that has no `tuned` one, that name means the last
    /// one added.
    pub fn evaluator(&self, name: &str) -> Result<SharedEvaluator<G>, InputError> {
        let named = self.evaluators.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        let default = self.evaluators.last().filter(|_| name.eq_ignore_ascii_case("tuned"));
        match named.or(default) {
            Some((_, evaluator)) => Ok(evaluator.clone()),
            None => Err(InputError::unknown("evaluator", name, self.evaluator_names())),
        }
    }
}

impl<G: Game> Clone for Definition<G> {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            title: self.title.clone(),
            description: self.description.clone(),
            players: self.players.clone(),
            start: self.start.clone(),
            notation: self.notation.clone(),
            view: self.view.clone(),
            evaluators: self.evaluators.clone(),
            strongest: self.strongest,
            searched_whole: self.searched_whole,
            extras: self.extras.clone(),
        }
    }
}

/// An evaluator that keeps the processor's bit instructions when it is called through a pointer.
struct Accelerated<E>(E);

impl<G: Game, E: Evaluator<G>> Evaluator<G> for Accelerated<E> {
    type Value = E::Value;

    fn evaluate(&self, game: &G, position: &G::Position) -> E::Value {
        accelerated(
            #[inline(always)]
            || self.0.evaluate(game, position),
        )
    }

    fn scale(&self) -> Option<E::Value> {
        self.0.scale()
    }
}
