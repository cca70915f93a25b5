//! The methods of the class `Game`. Their doc comments are its docstrings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use plywise::plugin::view::Shape;
use plywise::teach::Checker;
use plywise::teach::trace::Cap;
use plywise::{MAX_DEPTH, MAX_HASH_MB, MAX_THREADS, Outcome, Player};
use plywise_dynamic::AnyGame;
use plywise_dynamic::game::SolverOptions;
use plywise_dynamic::picture::board_svg;
use plywise_dynamic::scene::Scene;
use plywise_dynamic::text_board::draw as draw_board;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};
use serde_json::json;

use crate::analysis::Explained;
use crate::call::Call;
use crate::convert::{self, plain, refusal, within};
use crate::game::Game;
use crate::making::PICKLE_VERSION;
use crate::network::with_function;
use crate::{analysis, records};

type Object<'py> = PyResult<Bound<'py, PyAny>>;

#[pymethods]
impl Game {
    /// The game after a move. An illegal move raises `ValueError`.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.0.play(r#move).map(Self)
    }

    /// The legal moves, always in the same order; none once the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.0.legal_moves(py)
    }

    /// Where nature moves, a dictionary from each legal move to its probability; else None.
    #[getter]
    fn chance<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let probabilities = self.0.probabilities(py)?;
        if probabilities.is_empty() {
            return Ok(None);
        }
        self.0.legal_moves(py)?.iter().zip(probabilities).into_py_dict(py).map(Some)
    }

    /// "first" or "second", or None once the game is over. Where nature moves, it is the player for
    /// whom the dice are rolled.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.outcome().is_none().then(|| word(py, self.0.to_move()))
    }

    /// The winner, "first" or "second"; "draw"; or None while the game goes on.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) => word(py, winner),
            Outcome::Draw => intern!(py, "draw").clone(),
        })
    }

    /// What a finished game pays the first player, if it is played for points; else None.
    #[getter]
    fn payoff(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.0.payoff(py)
    }

    /// The game's name with its options.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The position as text.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<String> {
        self.0.position(py)
    }

    /// The position as your own rules made it; its text in a bundled game.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> Object<'py> {
        match self.0.scripted() {
            Some(state) => Ok(state.object(py).clone()),
            None => self.0.position(py)?.into_bound_py_any(py),
        }
    }

    /// The moves that led here.
    #[getter]
    fn history(&self) -> Vec<String> {
        self.0.history()
    }

    /// What each player holds beside the board, such as {"in hand": (9, 9)}.
    #[getter]
    fn counters(&self, py: Python<'_>) -> PyResult<BTreeMap<String, (u32, u32)>> {
        let counters = self.0.board(py)?.into_iter().flat_map(|board| board.counters);
        Ok(counters.map(|counter| (counter.label, counter.values.into())).collect())
    }

    /// The points on which a player has a piece, each with its shape: "disc", "king", "nought" or
    /// "cross".
    fn pieces<'py>(&self, py: Python<'py>, player: &str) -> PyResult<Bound<'py, PyDict>> {
        let owner = Player::BOTH.into_iter().find(|it| it.to_string() == player);
        let owner = owner
            .ok_or_else(|| refusal(plywise::InputError::unknown("player", player, Player::BOTH)))?;
        let pieces = PyDict::new(py);
        for point in self.0.board(py)?.into_iter().flat_map(|board| board.points) {
            let shape = match point.piece.filter(|piece| piece.owner == owner).map(|it| it.shape) {
                None => continue,
                Some(Shape::King) => intern!(py, "king"),
                Some(Shape::Nought) => intern!(py, "nought"),
                Some(Shape::Cross) => intern!(py, "cross"),
                Some(_) => intern!(py, "disc"),
            };
            pieces.set_item(point.name, shape)?;
        }
        Ok(pieces)
    }

    /// A guess at how well the side to move stands, with no search: "tuned", "classic", "zero",
    /// or in checkers "neural".
    ///
    /// Evaluators know nothing of wins, so look at `outcome` first.
    #[pyo3(signature = (evaluator = "tuned"))]
    fn evaluate<'py>(&self, py: Python<'py>, evaluator: &str) -> Object<'py> {
        match self.0.evaluate(py, evaluator)? {
            score if score.fract() == 0.0 => (score as i64).into_bound_py_any(py),
            score => score.into_bound_py_any(py),
        }
    }

    /// The best move that an agent finds, such as "engine:depth=12" or "mcts:time=1s".
    ///
    /// `evaluator` is a function from an unfinished game to its score for the side to move.
    /// `network` is one from such a game to `(priors, value)`, which guides "puct".
    /// With `top`, the result's `moves` are that many of the best, each with a score of its own.
    #[pyo3(signature = (agent = Explained::Agent("auto".into()), *, evaluator = None, network = None, top = None, seed = 0))]
    #[pyo3(
        text_signature = "($self, agent='auto', *, evaluator=None, network=None, top=None, seed=0)"
    )]
    fn search<'py>(
        &self,
        py: Python<'py>,
        agent: Explained<'py>,
        evaluator: Option<Bound<'py, PyAny>>,
        network: Option<Bound<'py, PyAny>>,
        top: Option<i128>,
        seed: i128,
    ) -> Object<'py> {
        let Explained::Agent(agent) = agent else {
            return Err(PyTypeError::new_err(
                "agent is a name such as 'engine:depth=4'; to search with an Agent or a function, \
                 call it: agent(game)",
            ));
        };
        let (agent, evaluator) = with_function(&agent, evaluator, network)?;
        let top = top.map(|count| within("top", count, 1..=usize::MAX)).transpose()?;
        analysis::search(py, self, agent, evaluator, top, convert::seed(seed)?)
    }

    /// Proves the result with best play. Draws by repetition or move count are ignored.
    ///
    /// `weak` leaves out the distance, and `each` solves every move too. `hash` is in megabytes,
    /// and `endgames` is a folder of tables.
    #[pyo3(signature = (*, weak = false, each = false, threads = 1, hash = None, endgames = None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        weak: bool,
        each: bool,
        threads: i128,
        hash: Option<i128>,
        endgames: Option<PathBuf>,
    ) -> Object<'py> {
        let threads = within("threads", threads, 1..=MAX_THREADS)?;
        let hash = hash.map(|size| within("hash", size, 1..=MAX_HASH_MB)).transpose()?;
        analysis::solve(py, self, SolverOptions { weak, threads, hash, endgames }, each)
    }

    /// The number of move sequences of exactly `depth` plies.
    fn perft(&self, py: Python<'_>, depth: i128) -> PyResult<u64> {
        analysis::perft(py, self, within("depth", depth, 0..=MAX_DEPTH)?)
    }

    /// The tree that a textbook search or "mcts" visits. A notebook steps through it.
    ///
    /// `agent` may be your own function from a game to a move. Its tree is then made of the
    /// positions that it plays and evaluates. With chance, the default is "expectimax:depth=2".
    ///
    /// It shows at most `max_nodes` nodes, and `plies` levels below the root.
    #[pyo3(signature = (agent = None, *, evaluator = None, network = None, max_nodes = 2000, plies = None, seed = 0))]
    #[pyo3(
        text_signature = "($self, agent='alphabeta:depth=2', *, evaluator=None, network=None, max_nodes=2000, plies=None, seed=0)"
    )]
    #[allow(clippy::too_many_arguments)]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        agent: Option<Explained<'py>>,
        evaluator: Option<Bound<'py, PyAny>>,
        network: Option<Bound<'py, PyAny>>,
        max_nodes: i128,
        plies: Option<i128>,
        seed: i128,
    ) -> Object<'py> {
        let has_chance = self.0.game(&Call::new(), None)?.has_chance();
        let usual = if has_chance { "expectimax:depth=2" } else { "alphabeta:depth=2" };
        let agent = agent.unwrap_or(Explained::Agent(usual.to_owned()));
        let name = if let Explained::Agent(name) = &agent { name } else { "a function" };
        let evaluator = with_function(name, evaluator, network)?.1;
        let plies = within("plies", plies.unwrap_or(MAX_DEPTH.into()), 0..=MAX_DEPTH)?;
        let cap = Cap::nodes(within("max_nodes", max_nodes, 1..=100_000)?).plies(plies);
        analysis::explain(py, self, agent, evaluator, cap, convert::seed(seed)?)
    }

    /// Tests the rules in about `positions` positions, and every search against minimax.
    ///
    /// Unless you set their number, a game with many moves gets fewer positions.
    #[pyo3(signature = (*, positions = None, seed = 0))]
    #[pyo3(text_signature = "($self, *, positions=2000, seed=0)")]
    fn check<'py>(&self, py: Python<'py>, positions: Option<i128>, seed: i128) -> Object<'py> {
        let checker = match positions {
            Some(count) => Checker::new().positions(within("positions", count, 1..=1_000_000)?),
            None => Checker::new().at_most(2000),
        };
        analysis::check(py, self, checker.seed(convert::seed(seed)?))
    }

    /// Each move of the history beside an agent's best, and each roll's luck.
    ///
    /// In a game with chance, "star" or "mcts" judges unless you name an agent.
    #[pyo3(signature = (agent = None, *, seed = 0))]
    #[pyo3(text_signature = "($self, agent='auto:nodes=100000', *, seed=0)")]
    fn review<'py>(
        &self,
        py: Python<'py>,
        agent: Option<&str>,
        seed: i128,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        records::review(py, self, agent, convert::seed(seed)?)
    }

    /// The game so far as the text of a record file, with these tags.
    #[pyo3(signature = (**tags))]
    fn record(&self, py: Python<'_>, tags: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
        if let Some(state) = self.0.scripted()
            && !state.can_be_recorded(py)?
        {
            return Err(refusal(
                "a record must begin at its start, unless the game has write_position and read_position",
            ));
        }
        let mut record = self.with_game(|game| game.record())?;
        for (name, value) in tags.into_iter().flatten() {
            record.tags.set(name.str()?.to_str()?, value.str()?.to_str()?);
        }
        record.to_text().map_err(refusal)
    }

    fn _scene<'py>(&self, py: Python<'py>) -> Object<'py> {
        let mut scene = json!(self.with_game(Scene::of)?);
        scene["has_chance"] = self.with_game(|game| game.has_chance())?.into();
        scene["position"] = self.0.position(py)?.into();
        plain(py, &scene)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let Some(board) = self.0.board(py)? else { return Ok(None) };
        Ok(Some(board_svg(&board, &self.with_game(|game| game.status())?)))
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(match self.0.scripted() {
            Some(state) if state.board(py)?.is_none() => {
                format!("{}\n{}", state.object(py).str()?, self.with_game(|game| game.status())?)
            }
            _ => anstream::adapter::strip_str(&self.with_game(draw_board)?).to_string(),
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<plywise.Game {} at {}>", self.0.name(), self.0.position(py)?))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.0.outcome() == other.0.outcome() && self.0.equals(py, &other.0)?)
    }

    fn __hash__(&self) -> u64 {
        self.0.key()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let (restore, [rules, first]) =
            (py.import("plywise._core")?.getattr("restore")?, self.0.origin(py));
        (restore, (PICKLE_VERSION, rules, first, self.0.history())).into_bound_py_any(py)
    }
}

impl Game {
    /// The answer to a quick question, or the exception that the rules raised on the way.
    fn with_game<T>(&self, question: impl FnOnce(&AnyGame) -> T) -> PyResult<T> {
        let call = Call::new();
        let answer = question(&self.0.game(&call, None)?);
        call.check().and(Ok(answer))
    }
}

fn word(py: Python<'_>, player: Player) -> Bound<'_, PyString> {
    match player {
        Player::First => intern!(py, "first").clone(),
        Player::Second => intern!(py, "second").clone(),
    }
}
