//! Matches between named agents and Python functions.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use plywise::arena::Match;
use plywise::{MAX_THREADS, Report, Score, Stop};
use plywise_dynamic::AnyGame;
use plywise_dynamic::agent::parse_time;
use plywise_dynamic::arena::{Conditions, Entrant, Forfeit, Reason, Series};
use plywise_dynamic::files::Source;
use plywise_dynamic::game::AnyAgent;
use plywise_dynamic::rows::{self, Row};
use pyo3::prelude::*;

use crate::agent::{Seat, USUAL_TIME};
use crate::call::Call;
use crate::convert::{self, plain, refusal, within};
use crate::game::Game;
use crate::script::spelling;
use crate::state::State;

const MAX_GAMES: u64 = 1_000_000;
const MAX_OPENING_PLIES: u32 = 200;

/// One side: its name, then a function that picks moves or an agent with any evaluator.
type Side<'py> = (String, Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

/// How the sides meet, as `plywise.match` was told.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Pairing {
    games: i128,
    time: Option<String>,
    opening_plies: i128,
    jobs: i128,
    seed: i128,
    /// Where other processes find rules that are written in Python.
    source: Option<String>,
}

/// The fields of a match's result, with a row for each game.
#[pyfunction]
pub fn play_match<'py>(
    py: Python<'py>,
    game: &Game,
    sides: [Side<'py>; 2],
    pairing: Pairing,
) -> PyResult<Bound<'py, PyAny>> {
    let games = within("games", pairing.games, 1..=MAX_GAMES)?;
    let plies = within("opening_plies", pairing.opening_plies, 0..=MAX_OPENING_PLIES)?;
    let (jobs, seed) =
        (within("jobs", pairing.jobs, 1..=MAX_THREADS)?, convert::seed(pairing.seed)?);
    if game.0.outcome().is_some() {
        return Err(refusal("the game is already over"));
    }
    let time = pairing.time.as_deref().map(parse_time).transpose().map_err(refusal)?;
    let (call, clock) = (Call::new(), time.map(|time| Clock::new(py, time)).transpose()?);
    let [a, b] = sides.map(|side| entrant(&call, game, side, clock.clone()));
    let (a, b, mut game) = (a?, b?, game.0.game(&call, None)?);
    if let Some(source) = pairing.source.as_deref().and_then(Source::parse) {
        game.set_source(source);
    }
    let fields = call.run(py, move |stop| {
        let openings = game.random_openings(plies, games.div_ceil(2) as usize, seed);
        let conditions = &Conditions { openings, max_plies: Match::MAX_PLIES, seed };
        let series = Series { entrants: [&a, &b], conditions, games, jobs, sprt: None };
        let mut each = Vec::new();
        let summary = series.play(stop, &mut |played, _| {
            each.push(rows::Played::of(played, [&a.name, &b.name]).to_json());
            Ok(())
        })?;
        let mut fields = rows::Match::of(&summary).to_json();
        fields["played"] = each.into();
        Ok(fields)
    })?;
    plain(py, &fields)
}

fn entrant(
    call: &Arc<Call>,
    game: &Game,
    side: Side<'_>,
    clock: Option<Clock>,
) -> PyResult<Entrant<'static>> {
    let ((name, player, evaluator), call) = (side, call.clone());
    let time = clock.as_ref().map(|clock| clock.limit);
    if player.is_callable() {
        let function = Arc::new(player.unbind());
        return Ok(Entrant::new(&name, move |_| {
            let agent =
                Function { function: function.clone(), call: call.clone(), clock: clock.clone() };
            Ok(Box::new(Enlisted { agent: Box::new(agent), call: call.clone() }))
        }));
    }
    let uses_python = evaluator.is_some() || game.0.scripted().is_some();
    let seat = Seat::timed(&call, game, (player.extract()?, evaluator), time.or(Some(USUAL_TIME)))?;
    let entrant = Entrant::from_spec(&seat.game, &seat.spec, time).map_err(refusal)?;
    Ok(Entrant::new(&name, move |seed| {
        let agent = entrant.agent(seed)?;
        Ok(if uses_python { Box::new(Enlisted { agent, call: call.clone() }) } else { agent })
    }))
}

type OnProgress<'a> = &'a mut dyn FnMut(&Report<String>);

/// The limit for a move, and the `plywise._clock.Clock` that holds functions to it.
#[derive(Clone)]
struct Clock {
    limit: Duration,
    keeper: Arc<Py<PyAny>>,
}

impl Clock {
    fn new(py: Python<'_>, limit: Duration) -> PyResult<Self> {
        let keeper = py.import("plywise._clock")?.call_method1("Clock", (limit.as_secs_f64(),))?;
        Ok(Self { limit, keeper: Arc::new(keeper.unbind()) })
    }
}

/// A Python function from a game to a move.
struct Function {
    function: Arc<Py<PyAny>>,
    call: Arc<Call>,
    clock: Option<Clock>,
}

impl Function {
    /// `None` if it overran.
    fn answer<'py>(&self, py: Python<'py>, game: Game) -> PyResult<Option<Bound<'py, PyAny>>> {
        let function = self.function.bind(py);
        let Some(clock) = &self.clock else { return function.call1((game,)).map(Some) };
        let answer = clock.keeper.bind(py).call_method1("ask", (function, game))?;
        (!answer.is_none()).then(|| answer.get_item(0)).transpose()
    }
}

impl AnyAgent for Function {
    fn analyse(
        &mut self,
        game: &AnyGame,
        _: &Stop,
        _: OnProgress,
    ) -> anyhow::Result<Report<String>> {
        let choose = |py: Python<'_>| {
            let state = State::of(game);
            let Some(answer) = self.answer(py, Game(state.clone()))? else { return Ok(None) };
            // A result of `search` or `solve` stands for its move.
            let mv = answer.getattr_opt("move")?.unwrap_or(answer);
            Ok(Some(if state.scripted().is_some() {
                spelling(&mv)?
            } else {
                mv.str()?.to_string()
            }))
        };
        let Some(mv) = self.call.ask(choose).context("the match was stopped")? else {
            let limit = self.clock.as_ref().map(|clock| clock.limit).unwrap_or_default();
            let detail = format!("gave no answer within {limit:?}");
            return Err(Forfeit { reason: Reason::Timeout, detail, log: String::new() }.into());
        };
        Ok(Report::new(vec![mv], Score::Value(0.0)))
    }

    fn clear(&mut self) {}
}

/// An agent that runs Python code on one of the match's threads.
struct Enlisted {
    agent: Box<dyn AnyAgent>,
    call: Arc<Call>,
}

impl AnyAgent for Enlisted {
    fn analyse(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        _: OnProgress,
    ) -> anyhow::Result<Report<String>> {
        self.call.enlist(|| self.agent.analyse(game, stop, &mut |_| {}))
    }

    fn clear(&mut self) {
        self.agent.clear();
    }
}
