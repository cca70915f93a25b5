//! Games that never change, and cost little to keep.
//!
//! A student's search in Python makes millions of positions, and an [`AnyGame`] would copy its whole
//! history for each. A snapshot answers the quick questions itself, and gives its game for the rest.

use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use plywise::game::DrawRules;
use plywise::plugin::view::Board;
use plywise::{Definition, Game, InputError, MoveList, Outcome, Player, Referee};

use super::{AnyGame, Typed};

/// No more snapshots than this lean on each other, so that dropping one cannot overflow the stack.
const LONGEST_CHAIN: u32 = 64;

/// A snapshot, whatever its game.
pub type AnySnapshot = Arc<dyn Snapshot>;

/// The number of a move's text in the caller's table of strings. It saves printing moves again.
pub type Symbol = usize;

/// A score for the side to move, in a position that comes without its history.
pub type SnapshotEvaluator = Box<dyn Fn(AnySnapshot) -> f64 + Send + Sync>;

/// A game at one position. Methods that an [`AnyGame`] has too mean the same here.
pub trait Snapshot: Any + Send + Sync {
    /// The game, with its history.
    fn game(&self) -> AnyGame;
    /// The same with another `tuned` evaluator, whose scores are multiplied by `scale` for searches
    /// in whole numbers.
    fn game_with_evaluator(&self, evaluator: SnapshotEvaluator, scale: f64) -> AnyGame;

    fn name(&self) -> &str;
    fn position(&self) -> String;
    fn to_move(&self) -> Player;
    fn outcome(&self) -> Option<Outcome>;
    /// What a finished position pays the first player, in a game played for points.
    fn payoff(&self) -> Option<f64>;
    fn probabilities(&self) -> Vec<f64>;
    fn board(&self) -> Option<Board>;
    fn key(&self) -> u64;
    /// Whether the rules and the position are the same, however it was reached.
    fn equals(&self, other: &dyn Snapshot) -> bool;
    /// The guess of the evaluator `name`.
    fn evaluate(&self, name: &str) -> Result<i32, InputError>;

    /// Lists the legal moves. `intern` is asked about new ones, and must always use the same table.
    fn legal_moves(&self, intern: &dyn Fn(String) -> Symbol, out: &mut MoveList<Symbol>);
    /// The snapshot after the legal move that `is_meant`, if that move has been listed before.
    fn play_listed(self: Arc<Self>, is_meant: &dyn Fn(Symbol) -> bool) -> Option<AnySnapshot>;
    /// The snapshot after the one move that `text` means.
    fn play(self: Arc<Self>, text: &str) -> Result<AnySnapshot, InputError>;
}

/// Taking snapshots.
pub trait Snapshots {
    /// The game as it stands. Draws by history count from here on.
    fn snapshot(&self) -> AnySnapshot;
}

impl<G: Game> Snapshots for Typed<G> {
    fn snapshot(&self) -> AnySnapshot {
        native_only!();
        let start = self.typed_with_state(self.definition.start());
        let mut referee = self.state.clone();
        referee.play_past_draws(false);
        Node::whole(&Arc::new(Shared { start, symbols: Mutex::default() }), referee)
    }
}

/// What a snapshot shares with all that come from it.
struct Shared<G: Game> {
    start: Typed<G>,
    symbols: Mutex<HashMap<G::Move, Symbol>>,
}

struct Node<G: Game> {
    shared: Arc<Shared<G>>,
    position: G::Position,
    outcome: Option<Outcome>,
    past: Past<G>,
}

enum Past<G: Game> {
    Whole(Referee<G>),
    /// Where no rule asks about history, a snapshot only points to the one before.
    Step {
        from: Arc<Node<G>>,
        by: G::Move,
        chain: u32,
    },
}

impl<G: Game> Node<G> {
    fn whole(shared: &Arc<Shared<G>>, referee: Referee<G>) -> AnySnapshot {
        let (position, outcome) = (referee.position().clone(), referee.outcome());
        Arc::new(Self { shared: shared.clone(), position, outcome, past: Past::Whole(referee) })
    }

    fn rules(&self) -> &G {
        self.shared.start.state.game()
    }

    fn definition(&self) -> &Definition<G> {
        &self.shared.start.definition
    }

    fn referee(&self) -> Cow<'_, Referee<G>> {
        match &self.past {
            Past::Whole(referee) => Cow::Borrowed(referee),
            Past::Step { from, by, .. } => {
                let mut referee = from.referee().into_owned();
                referee.play_unchecked(*by);
                Cow::Owned(referee)
            }
        }
    }

    fn moves(&self, out: &mut MoveList<G::Move>) {
        if self.outcome.is_none() {
            self.rules().moves(&self.position, out);
        }
    }

    fn after(self: Arc<Self>, by: G::Move) -> AnySnapshot {
        let chain = match self.past {
            Past::Whole(_) => 1,
            Past::Step { chain, .. } => chain + 1,
        };
        if chain > LONGEST_CHAIN || self.rules().draw_rules() != DrawRules::NONE {
            let mut referee = self.referee().into_owned();
            referee.play_unchecked(by);
            return Self::whole(&self.shared, referee);
        }
        let position = self.rules().play(&self.position, by);
        let (shared, outcome) = (self.shared.clone(), self.rules().outcome(&position));
        Arc::new(Self { shared, position, outcome, past: Past::Step { from: self, by, chain } })
    }
}

impl<G: Game> Snapshot for Node<G> {
    fn game(&self) -> AnyGame {
        self.shared.start.with_state(self.referee().into_owned())
    }

    fn game_with_evaluator(&self, evaluator: SnapshotEvaluator, scale: f64) -> AnyGame {
        let shared = self.shared.clone();
        let score = move |_: &G, position: &G::Position| {
            evaluator(Self::whole(&shared, shared.start.state.restarted_at(position.clone())))
        };
        let definition = self.definition().clone().with_fractional_evaluator("tuned", scale, score);
        let mut typed = self.shared.start.typed_with_state(self.referee().into_owned());
        typed.definition = Arc::new(definition);
        AnyGame(Box::new(typed))
    }

    fn name(&self) -> &str {
        self.definition().name()
    }

    fn position(&self) -> String {
        match self.definition().notation() {
            Some(notation) => notation.write_position(self.rules(), &self.position),
            None => self.game().position(),
        }
    }

    fn to_move(&self) -> Player {
        self.rules().to_move(&self.position)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn payoff(&self) -> Option<f64> {
        self.rules().outcome(&self.position).and_then(|_| self.rules().payoff(&self.position))
    }

    fn probabilities(&self) -> Vec<f64> {
        let (chance, mut outcomes) = (self.rules().chance(&self.position), MoveList::new());
        if chance.is_here() {
            self.moves(&mut outcomes);
        }
        (0..outcomes.len()).map(|index| chance.probability(index, outcomes.len())).collect()
    }

    fn board(&self) -> Option<Board> {
        Some(self.definition().view()?.board(self.rules(), &self.position))
    }

    fn key(&self) -> u64 {
        self.rules().key(&self.position)
    }

    fn equals(&self, other: &dyn Snapshot) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| self.position == other.position && self.name() == other.name())
    }

    fn evaluate(&self, name: &str) -> Result<i32, InputError> {
        Ok(self.definition().evaluator(name)?.evaluate(self.rules(), &self.position))
    }

    fn legal_moves(&self, intern: &dyn Fn(String) -> Symbol, out: &mut MoveList<Symbol>) {
        let mut legal = MoveList::new();
        self.moves(&mut legal);
        let mut symbols = self.shared.symbols.lock().unwrap();
        for &mv in &legal {
            out.push(*symbols.entry(mv).or_insert_with(|| intern(mv.to_string())));
        }
    }

    fn play_listed(self: Arc<Self>, is_meant: &dyn Fn(Symbol) -> bool) -> Option<AnySnapshot> {
        let mut legal = MoveList::new();
        self.moves(&mut legal);
        let symbols = self.shared.symbols.lock().unwrap();
        let mv = *legal.iter().find(|mv| symbols.get(mv).is_some_and(|&it| is_meant(it)))?;
        drop(symbols);
        Some(self.after(mv))
    }

    fn play(self: Arc<Self>, text: &str) -> Result<AnySnapshot, InputError> {
        let mv = self.definition().read_move(&self.referee(), text)?;
        Ok(self.after(mv))
    }
}
