//! The games that come with plywise.

use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex};

use ahash::AHashMap;
use plywise::game::DrawRules;
use plywise::plugin::view::Board;
use plywise::plugin::{Family, Host, Spec};
use plywise::{Definition, Game, InputError, MoveList, Outcome, Player, Referee};
use plywise_dynamic::AnyGame;
use plywise_dynamic::catalog::Catalog;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::{Judge, Shared, State, host};
use crate::call::Call;
use crate::convert::refusal;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(plywise_games::all()));

/// No more states than this lean on each other, so that dropping one cannot overflow the stack.
const LONGEST_CHAIN: u32 = 64;

/// The game that `NAME[:option=value,...]` names, at `position`.
pub fn start(name: &str, position: &str) -> Result<Shared, InputError> {
    static FAMILIES: LazyLock<Vec<Family<Starter>>> = LazyLock::new(plywise_games::all);
    // The catalog knows the aliases, and words the refusals.
    let spec: Spec = CATALOG.create(name)?.name().parse()?;
    let family = FAMILIES.iter().find(|family| family.name() == spec.name());
    family.expect("the catalog holds the same games").create(&spec)?.0(position)
}

type Start = dyn Fn(&str) -> Result<Shared, InputError>;
struct Starter(Box<Start>);

impl Host for Starter {
    fn host<G: Game>(definition: Definition<G>) -> Self {
        let rules = Arc::new(Rules { definition, words: Mutex::default() });
        Self(Box::new(move |text| Ok(Node::whole(&rules, rules.definition.read_position(text)?))))
    }
}

struct Rules<G: Game> {
    definition: Definition<G>,
    /// Each move that was listed so far, as an interned string.
    words: Mutex<AHashMap<G::Move, Py<PyString>>>,
}

struct Node<G: Game> {
    rules: Arc<Rules<G>>,
    position: G::Position,
    outcome: Option<Outcome>,
    past: Past<G>,
}

enum Past<G: Game> {
    Whole(Referee<G>),
    /// Where no rule asks about history, a state only points to the one before.
    Step {
        from: Arc<Node<G>>,
        by: G::Move,
        chain: u32,
    },
}

impl<G: Game> Node<G> {
    fn whole(rules: &Arc<Rules<G>>, referee: Referee<G>) -> Shared {
        let (position, outcome) = (referee.position().clone(), referee.outcome());
        Arc::new(Self { rules: rules.clone(), position, outcome, past: Past::Whole(referee) })
    }

    fn game(&self) -> &G {
        self.rules.definition.game()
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
            self.game().moves(&self.position, out);
        }
    }

    /// The legal move that `text` means. A string from `legal_moves` is known by its address.
    fn read_move(&self, text: &Bound<'_, PyAny>) -> PyResult<G::Move> {
        let mut legal = MoveList::new();
        self.moves(&mut legal);
        let words = self.rules.words.lock().unwrap();
        if let Some(&mv) = legal.iter().find(|mv| words.get(mv).is_some_and(|word| word.is(text))) {
            return Ok(mv);
        }
        drop(words);
        self.rules.definition.read_move(&self.referee(), text.str()?.to_str()?).map_err(refusal)
    }

    fn write(&self, position: &G::Position) -> String {
        let definition = &self.rules.definition;
        let notation = definition.notation().expect("every bundled game has a notation");
        notation.write_position(definition.game(), position)
    }
}

impl<G: Game> State for Node<G> {
    fn name(&self) -> &str {
        self.rules.definition.name()
    }

    fn position(&self, _: Python<'_>) -> PyResult<String> {
        Ok(self.write(&self.position))
    }

    fn history(&self) -> Vec<String> {
        self.referee().history().iter().map(ToString::to_string).collect()
    }

    fn to_move(&self) -> Player {
        self.game().to_move(&self.position)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn key(&self) -> u64 {
        self.game().key(&self.position)
    }

    fn equals(&self, _: Python<'_>, other: &dyn State) -> PyResult<bool> {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        Ok(other
            .is_some_and(|other| self.position == other.position && self.name() == other.name()))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut legal = MoveList::new();
        self.moves(&mut legal);
        // Making a list may start the garbage collector, and with it any code, so the lock is
        // given back first.
        let mut words = self.rules.words.lock().unwrap();
        let new = |mv: &G::Move| PyString::intern(py, &mv.to_string()).unbind();
        let word = |&mv| words.entry(mv).or_insert_with_key(new).bind(py).clone();
        let listed: MoveList<_> = legal.iter().map(word).collect();
        drop(words);
        PyList::new(py, &listed)
    }

    fn play(self: Arc<Self>, mv: &Bound<'_, PyAny>) -> PyResult<Shared> {
        let by = self.read_move(mv)?;
        let chain = match self.past {
            Past::Whole(_) => 1,
            Past::Step { chain, .. } => chain + 1,
        };
        if chain > LONGEST_CHAIN || self.game().draw_rules() != DrawRules::NONE {
            let mut referee = self.referee().into_owned();
            referee.play_unchecked(by);
            return Ok(Self::whole(&self.rules, referee));
        }
        let position = self.game().play(&self.position, by);
        let (rules, outcome) = (self.rules.clone(), self.game().outcome(&position));
        Ok(Arc::new(Self { rules, position, outcome, past: Past::Step { from: self, by, chain } }))
    }

    fn board(&self) -> Option<Board> {
        Some(self.rules.definition.view()?.board(self.game(), &self.position))
    }

    fn evaluate(&self, _: Python<'_>, name: &str) -> PyResult<f64> {
        let evaluator = self.rules.definition.evaluator(name).map_err(refusal)?;
        Ok(evaluator.evaluate(self.game(), &self.position).into())
    }

    fn origin<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyAny>; 2]> {
        let first = self.write(self.referee().first_position());
        Ok([self.name(), &first].map(|text| PyString::new(py, text).into_any()))
    }

    fn after(self: Arc<Self>, _: Python<'_>, moves: &[String]) -> PyResult<Shared> {
        let mut referee = self.referee().into_owned();
        referee.play_past_draws(true);
        for text in moves {
            referee
                .play_unchecked(self.rules.definition.read_move(&referee, text).map_err(refusal)?);
        }
        referee.play_past_draws(false);
        Ok(Self::whole(&self.rules, referee))
    }

    fn adopt(&self, py: Python<'_>, game: &AnyGame) -> PyResult<Shared> {
        let (definition, position) = (&self.rules.definition, game.first_position());
        let first = match game.name() == self.name() {
            true => definition.read_position(&position).map(|it| Self::whole(&self.rules, it)),
            false => start(game.name(), &position),
        };
        first.map_err(refusal)?.after(py, &game.history())
    }

    fn erase(&self, call: &Arc<Call>, judge: Option<Judge>) -> PyResult<AnyGame> {
        let mut definition = self.rules.definition.clone();
        if let Some(judge) = judge {
            let (rules, start) = (self.rules.clone(), definition.start());
            let show = move |at: &G::Position| Self::whole(&rules, start.restarted_at(at.clone()));
            definition = judge.appoint(definition, call, show);
        }
        host(definition, &self.write(self.referee().first_position()), &self.history())
    }
}
