//! From an agent's name to a typed searcher and its limits.

use anyhow::{Result, bail};
use plywise::agent::{Effort, Setup};
use plywise::search::SearchError;
use plywise::teach::trace::{Cap, Trace};
use plywise::{Definition, Game, InputError, Limits, MAX_DEPTH, Referee, Searcher};

use super::endgames::{WithEndgames, open_endgames};
use super::{AgentSpec, Pace, TreeShape, bundled, evaluators};

/// The searcher that `spec` describes.
pub fn searcher<G: Game>(
    definition: &Definition<G>,
    spec: &AgentSpec,
    seed: u64,
) -> Result<Box<dyn Searcher<G>>> {
    let setup = setup(definition, spec, seed)?;
    let searcher = definition.searcher(&setup)?;
    Ok(match setup.endgames.clone().filter(|_| !spec.agent().probes_endgames) {
        Some(endgames) => {
            let finisher = Box::new(bundled::engine(&setup)?);
            Box::new(WithEndgames { searcher, finisher, endgames })
        }
        None => searcher,
    })
}

/// What the agent of `spec` does in the current position of `state`.
pub fn trace<G: Game>(
    definition: &Definition<G>,
    state: &Referee<G>,
    (spec, seed): (&AgentSpec, u64),
    limits: &Limits,
    cap: Cap,
) -> Result<Trace> {
    let mut searcher = definition.searcher(&observed(setup(definition, spec, seed)?))?;
    SearchError::check_chance(state, searcher.handles_chance())?;
    let Some(trace) = Trace::record_any(definition, state, &mut searcher, limits, cap)? else {
        bail!(
            "the search of {} cannot be drawn; expected {}",
            InputError::quote(&spec.to_string()),
            drawable(definition, state).join(", ")
        )
    };
    Ok(trace)
}

fn observed<G: Game>(mut setup: Setup<G>) -> Setup<G> {
    setup.is_observed = true;
    setup
}

/// The names of the agents that can be drawn. Each is asked for a search that ends at once.
fn drawable<G: Game>(definition: &Definition<G>, state: &Referee<G>) -> Vec<String> {
    let at_once = Limits::none().depth(1).nodes(1);
    let mut names = Vec::new();
    for agent in definition.agents() {
        if let Ok(options) = agent.name.parse()
            && let Ok(evaluator) = definition.evaluator("zero")
            && let Ok(mut searcher) = definition.searcher(&observed(Setup::new(
                definition,
                &options,
                0,
                ("zero", evaluator),
            )))
            && SearchError::check_chance(state, searcher.handles_chance()).is_ok()
            && searcher.search_observed(state, &at_once, &mut ()).is_some()
        {
            names.push(agent.name.clone());
        }
    }
    names
}

/// The limits of `spec`, or where it has none, ones that answer within about a second.
pub fn limits<G: Game>(definition: &Definition<G>, state: &Referee<G>, spec: &AgentSpec) -> Limits {
    if spec.has_limit() {
        spec.limits()
    } else if definition.has_whole_searches() {
        Limits::none().depth(MAX_DEPTH)
    } else if spec.agent().effort == Effort::Unlimited {
        Limits::none()
    } else {
        let eval = spec.eval(definition);
        let (known, pace) = (evaluators::slowness(definition, eval), Pace::of(definition, eval));
        spec.default_limits(&|| TreeShape::of(state), (known, pace))
    }
}

/// What the searcher of `spec` is made from.
pub fn setup<'a, G: Game>(
    definition: &'a Definition<G>,
    spec: &'a AgentSpec,
    seed: u64,
) -> Result<Setup<'a, G>> {
    let eval = spec.eval(definition);
    let mut setup =
        Setup::new(definition, spec.options(), seed, (eval, evaluators::named(definition, eval)?));
    setup.is_whole_search = definition.has_whole_searches() && !spec.has_limit();
    if let Some(folder) = &spec.endgames {
        setup.endgames = Some(open_endgames(definition, folder)?);
    }
    Ok(setup)
}
