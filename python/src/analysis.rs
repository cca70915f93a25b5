//! The long questions about one position.

use std::path::PathBuf;

use plywise::Limits;
use plywise::game::Counting;
use plywise::solve::Solution;
use plywise::teach::Checker;
use plywise::teach::trace::Cap;
use plywise_dynamic::explain::{Explanation, Format};
use plywise_dynamic::game::SolverOptions;
use plywise_dynamic::report::report_json;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::agent::{Seat, unscaled};
use crate::call::Call;
use crate::convert::{plain, refusal, result, result_class};
use crate::game::Game;

pub fn search<'py>(
    py: Python<'py>,
    game: &Game,
    agent: &str,
    evaluator: Option<Bound<'py, PyAny>>,
    seed: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let call = Call::new();
    let Seat { game, spec, scale } = Seat::new(py, &call, game, agent, evaluator)?;
    let mut report =
        call.run(py, move |stop| game.agent(&spec, seed)?.analyse(&game, stop, &mut |_| {}))?;
    report.score = unscaled(report.score, scale);
    result(py, "Search", &report_json(&report))
}

pub fn solve<'py>(
    py: Python<'py>,
    game: &Game,
    options: SolverOptions,
    each: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let call = Call::new();
    let game = game.0.erase(&call, None)?;
    let fields = call.run(py, move |stop| {
        let (mut solver, limits) = (game.solver(&options)?, Limits::none().stop(stop.clone()));
        let row = |solution: &Solution<String>| {
            json!({
                "result": solution.result(),
                "plies": solution.plies().filter(|_| !options.weak),
                "move": solution.best_move(),
                "nodes": solution.nodes,
                "seconds": solution.elapsed.as_secs_f64(),
            })
        };
        let mut fields = row(&solver.solve(&game, &limits, &mut |_| {})?);
        if each {
            fields["moves"] =
                solver.solve_each(&game, &limits, &mut |_| {})?.iter().map(row).collect();
        }
        Ok(fields)
    })?;
    result(py, "Solution", &fields)
}

pub fn perft(py: Python<'_>, game: &Game, depth: u32) -> PyResult<u64> {
    let call = Call::new();
    let game = game.0.erase(&call, None)?;
    call.run(py, move |stop| Ok(game.perft(depth, Counting::Bulk, stop).unwrap_or_default()))
}

pub fn check<'py>(py: Python<'py>, game: &Game, checker: Checker) -> PyResult<Bound<'py, PyAny>> {
    let call = Call::new();
    let Seat { game, .. } = Seat::new(py, &call, game, "minimax", None)?;
    let fields = match call.run(py, move |stop| Ok(game.check(&checker.stop(stop.clone()))))? {
        Ok(checked) => json!({"passed": true, "positions": checked.positions}),
        Err(fault) => json!({
            "passed": false,
            "topic": fault.topic,
            "message": fault.message,
            "moves": fault.moves,
            "position": fault.position,
        }),
    };
    result(py, "Check", &fields)
}

pub fn explain<'py>(
    py: Python<'py>,
    game: &Game,
    agent: &str,
    evaluator: Option<Bound<'py, PyAny>>,
    cap: Cap,
    seed: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let call = Call::new();
    let Seat { game, spec, .. } = Seat::new(py, &call, game, agent, evaluator)?;
    let explanation = call.run(py, move |stop| game.explain(&spec, seed, cap, stop))?;
    let fields = plain(py, &report_json(&explanation.trace.report))?;
    fields.set_item("_trace", Trace([explanation]))?;
    result_class(py, "Explanation")?.call_method1("_of", (fields,))
}

/// What a search did, ready to be drawn.
#[pyclass(frozen, module = "plywise._core")]
pub struct Trace([Explanation; 1]);

#[pymethods]
impl Trace {
    /// The trace in the format that the name of a file asks for, or else as text.
    #[pyo3(signature = (file = None))]
    fn render(&self, py: Python<'_>, file: Option<PathBuf>) -> PyResult<String> {
        let format = file.as_deref().map_or(Ok(Format::Text), Format::of).map_err(refusal)?;
        let text = py.detach(|| format.render(&self.0));
        Ok(if format == Format::Text {
            anstream::adapter::strip_str(&text).to_string()
        } else {
            text
        })
    }

    /// It never changes. A DataFrame copies the fields of a result.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }

    /// The tree of each iteration, as nested dictionaries.
    fn trees<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        plain(py, &Value::from(self.0[0].trees()))
    }
}

/// The depth at which minimax takes about a second.
#[pyfunction]
pub fn fitting_depth(py: Python<'_>, game: &Game) -> PyResult<u32> {
    let (call, nodes) = (Call::new(), if game.0.scripted().is_some() { 1e5 } else { 2e7 });
    let game = game.0.erase(&call, None)?;
    call.run(py, move |_| Ok(game.tree_shape().depth_within(nodes)))
}
