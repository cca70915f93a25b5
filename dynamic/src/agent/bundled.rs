//! The agents that every game gets. They register as a student's do.

use plywise::agent::{Agent, Effort, Setup};
use plywise::eval::SharedEvaluator;
use plywise::plugin::Spec;
use plywise::search::uct::Ucb1;
use plywise::search::{Algorithm, Auto, Engine, Expectimax, Mcts, RandomMover, Textbook, Uct};
use plywise::solve::DrawingMove;
use plywise::{Definition, Game, InputError, Searcher, Solver};

use super::networks;
use super::rewards::LearntScale;
use super::spec::{COMMON_OPTIONS, Tuning};

/// Who plays where no agent is named.
pub const DEFAULT: &str = "auto";

/// The bundled evaluators count about 100 for a piece.
const DEFAULT_SCALE: f64 = 200.0;

const SELECTIVE: &str = "search unlikely lines less deeply";

/// `definition` with the bundled agents, apart from those whose names it uses itself.
pub fn register_bundled<G: Game>(mut definition: Definition<G>) -> Definition<G> {
    for &algorithm in Algorithm::ALL.iter().chain(&[Algorithm::NegaScout, Algorithm::Mtdf]) {
        definition =
            add(definition, describe_textbook(algorithm), move |it| textbook(algorithm, it));
    }
    for prunes in [false, true] {
        definition = add(definition, describe_expectimax(prunes), move |it| expectimax(prunes, it));
    }
    definition = add(definition, describe_engine(), engine);
    definition = add(definition, describe_uct(), uct);
    definition = add(definition, describe_mcts(), mcts);
    definition = add(definition, describe_auto(), auto);
    definition = add(definition, describe_perfect(), perfect);
    definition = add(definition, networks::describe_net(), networks::net);
    definition = add(definition, networks::describe_puct(), networks::puct);
    add(definition, describe_random(), |setup| Ok(RandomMover::new(setup.seed)))
}

fn add<G: Game, S: Searcher<G> + 'static>(
    definition: Definition<G>,
    mut agent: Agent,
    make: impl Fn(&Setup<G>) -> Result<S, InputError> + Send + Sync + 'static,
) -> Definition<G> {
    agent.is_bundled = true;
    let is_taken = definition.agents().iter().any(|own| own.name == agent.name);
    if is_taken { definition } else { definition.with_agent(agent, make) }
}

/// An agent that takes every common option.
fn search(name: &str, description: &str) -> Agent {
    Agent::new(name, description).with_common_options(&COMMON_OPTIONS.map(|option| option.name))
}

fn describe_textbook(algorithm: Algorithm) -> Agent {
    let (title, description, effort) = match algorithm {
        Algorithm::Minimax => ("Minimax", "visits every node", Effort::FullWidth),
        Algorithm::Memo => ("Memoised minimax", "scores each position once", Effort::FullWidth),
        Algorithm::AlphaBeta => ("Alpha-beta", "skips moves that cannot matter", Effort::Pruning),
        Algorithm::Table => {
            ("Alpha-beta with table", "alpha-beta with a transposition table", Effort::Pruning)
        }
        Algorithm::NegaScout => {
            ("NegaScout", "alpha-beta that tests moves with null windows", Effort::Pruning)
        }
        Algorithm::Mtdf => {
            ("MTD(f)", "table with null windows, until the bounds meet", Effort::Pruning)
        }
        _ => ("Iterative deepening", "table at growing depths, best move first", Effort::Pruning),
    };
    let agent = search(algorithm.name(), description).with_title(title).with_effort(effort);
    let agent = agent.scoring_in_floats();
    if effort == Effort::Pruning { with_cut_option(agent) } else { agent }
}

fn with_cut_option(agent: Agent) -> Agent {
    agent.with_option("cut", "equal|strict", "cut when alpha >= beta, or only when alpha > beta")
}

fn has_strict_cuts(options: &Spec) -> Result<bool, InputError> {
    Ok(options.choice("cut", &["equal", "strict"])? == Some("strict"))
}

/// Textbook searches score in floats here, so that payoffs may have fractions.
fn textbook<G: Game>(
    algorithm: Algorithm,
    setup: &Setup<G>,
) -> Result<Textbook<G, SharedEvaluator<G, f64>>, InputError> {
    let tuning = Tuning::read(setup.options)?;
    let once = algorithm == Algorithm::Deepening && setup.is_whole_search;
    let algorithm = if once { Algorithm::Table } else { algorithm };
    let mut textbook = Textbook::new(algorithm, setup.float_evaluator());
    if let Some(megabytes) = tuning.hash {
        textbook = textbook.hash(megabytes);
    }
    textbook = textbook.strict_cuts(has_strict_cuts(setup.options)?);
    Ok(if tuning.random_ties { textbook.random_ties(setup.seed) } else { textbook })
}

fn describe_expectimax(prunes: bool) -> Agent {
    let agent = if prunes {
        with_cut_option(
            search("star", "expectimax that skips what cannot matter").with_title("Star"),
        )
        .with_option(
            "probe",
            "on|off",
            "Star2 or Star1; off in pictures and on numbered trees",
        )
    } else {
        search("expectimax", "minimax that averages over chance")
    };
    // Star saves too little for the depths of alpha-beta.
    agent
        .with_effort(Effort::FullWidth)
        .scoring_in_floats()
        .with_option("opponent", "best|random", "how the opponent is taken to play")
        .with_option(
            "bounds",
            "LOW..HIGH",
            "the range of scores; a loss and a win count as its ends",
        )
}

fn expectimax<G: Game>(prunes: bool, setup: &Setup<G>) -> Result<Expectimax<G>, InputError> {
    let (options, evaluator) = (setup.options, setup.float_evaluator());
    // Courses work Star1 by hand, so that is what a picture or a tree from a book gets.
    let is_by_hand = setup.is_observed || setup.is_whole_search;
    let mut search = match (prunes, switch(options, "probe")?.unwrap_or(!is_by_hand)) {
        (false, _) => Expectimax::new(evaluator),
        (true, false) => Expectimax::star(evaluator),
        (true, true) => Expectimax::star2(evaluator),
    };
    if let Some((lowest, highest)) = bounds(options)? {
        search = search.bounds(lowest, highest);
    }
    let is_random = options.choice("opponent", &["best", "random"])? == Some("random");
    search = search.random_opponent(is_random).strict_cuts(has_strict_cuts(options)?);
    Ok(if Tuning::read(options)?.random_ties { search.random_ties(setup.seed) } else { search })
}

/// The search that others are held against.
pub(crate) fn unpruned<G: Game>(
    setup: &Setup<G>,
    has_chance: bool,
) -> Result<Box<dyn Searcher<G>>, InputError> {
    Ok(match has_chance {
        true => Box::new(expectimax(false, setup)?),
        false => Box::new(Textbook::new(Algorithm::Minimax, setup.float_evaluator())),
    })
}

fn bounds(options: &Spec) -> Result<Option<(f64, f64)>, InputError> {
    let Some(text) = options.text("bounds") else { return Ok(None) };
    let number = |text: &str| text.trim().parse::<f64>().ok();
    // A third dot could belong to either number.
    let ends = text.split_once("..").filter(|_| !text.contains("..."));
    match ends.and_then(|(lowest, highest)| number(lowest).zip(number(highest))) {
        Some((lowest, highest)) if lowest < highest => Ok(Some((lowest, highest))),
        _ => Err(options.refuse("bounds", "the lowest and the highest score, as in -2..2")),
    }
}

fn describe_engine() -> Agent {
    search("engine", "the tuned search")
        .with_effort(Effort::Deepening)
        .probing_endgames()
        .with_option("ordering", "on|off", "try likely moves first")
        .with_option("table", "on|off", "remember positions")
        .with_option("quiescence", "on|off", "play out captures before evaluating")
        .with_option("selective", "on|off", SELECTIVE)
}

pub(super) fn engine<G: Game>(
    setup: &Setup<G>,
) -> Result<Engine<G, SharedEvaluator<G>>, InputError> {
    let (options, tuning) = (setup.options, Tuning::read(setup.options)?);
    let mut engine = Engine::new(setup.evaluator.clone())
        .threads(tuning.threads)
        .deepening(!setup.is_whole_search)
        .ordering(switch(options, "ordering")?.unwrap_or(true))
        .table(switch(options, "table")?.unwrap_or(true))
        .quiescence(switch(options, "quiescence")?.unwrap_or(true));
    if let Some(on) = switch(options, "selective")? {
        engine = engine.selective(on);
    }
    if let Some(megabytes) = tuning.hash {
        engine = engine.hash(megabytes);
    }
    if let Some(endgames) = &setup.endgames {
        engine = engine.oracle(endgames.clone());
    }
    Ok(if tuning.random_ties { engine.random_ties(setup.seed) } else { engine })
}

fn describe_uct() -> Agent {
    Agent::new("uct", "plain Monte Carlo tree search")
        .with_title("UCT")
        .with_common_options(&["depth", "time", "nodes", "hash", "endgames"])
        .with_effort(Effort::Sampling)
        .with_option("c", "1.41", "the weight of exploration")
}

fn uct<G: Game>(setup: &Setup<G>) -> Result<Uct<G>, InputError> {
    let mut uct = Uct::new(setup.seed);
    if let Some(c) = setup.options.number("c", 0.0..=100.0)? {
        uct = uct.selection(Ucb1 { c });
    }
    Ok(if let Some(megabytes) = Tuning::read(setup.options)?.hash {
        uct.hash(megabytes)
    } else {
        uct
    })
}

fn describe_mcts() -> Agent {
    search("mcts", "tuned Monte Carlo tree search; eval= replaces its playouts")
        .with_title("Monte Carlo")
        .with_effort(Effort::Sampling)
        .with_option("c", "1.41", "the weight of exploration; 0.1 with rave")
        .with_option("rave", "off|on", "also learn from the later moves of each simulation")
        .with_option("scale", "200", "the evaluator's score for a clear lead")
        .with_option("reuse", "on|off", "keep the tree from one move to the next")
}

fn mcts_with_playouts<G: Game>(setup: &Setup<G>) -> Result<Mcts<G>, InputError> {
    let (options, tuning) = (setup.options, Tuning::read(setup.options)?);
    let reuse = switch(options, "reuse")?.unwrap_or(true);
    let rave = switch(options, "rave")?.unwrap_or(false);
    let mut mcts = Mcts::new(setup.seed).threads(tuning.threads).reuse(reuse).rave(rave);
    if let Some(c) = options.number("c", 0.0..=100.0)? {
        mcts = mcts.exploration(c);
    }
    Ok(if let Some(megabytes) = tuning.hash { mcts.hash(megabytes) } else { mcts })
}

fn mcts<G: Game>(setup: &Setup<G>) -> Result<Mcts<G>, InputError> {
    let (options, mcts) = (setup.options, mcts_with_playouts(setup)?);
    let scale = options.number("scale", 0.001..=1e9)?;
    let fractional = setup.definition.fractional_evaluator(setup.evaluator_name);
    Ok(match (fractional, scale) {
        (_, None) if options.text("eval").is_none() => mcts,
        (None, _) => mcts.evaluator(setup.evaluator.clone(), scale.unwrap_or(DEFAULT_SCALE)),
        (Some(exact), Some(scale)) => mcts.evaluator(exact, scale),
        (Some(exact), None) => {
            let scale = LearntScale::at_most(DEFAULT_SCALE);
            let leads = move |game: &G, at: &G::Position| scale.divide(exact.evaluate(game, at));
            mcts.evaluator(leads, 1.0)
        }
    })
}

fn describe_auto() -> Agent {
    search("auto", "picks engine, star or mcts to suit the game; the default")
        .with_title("Automatic")
        .with_effort(Effort::Deepening)
        .probing_endgames()
        .with_option("selective", "on|off", SELECTIVE)
}

fn auto<G: Game>(setup: &Setup<G>) -> Result<Auto<G>, InputError> {
    let has_evaluator = match setup.options.text("eval").map(str::to_lowercase).as_deref() {
        None | Some("tuned") => setup.definition.has_evaluator(),
        Some(name) => name != "zero",
    };
    let star = has_evaluator.then(|| expectimax(true, setup)).transpose()?;
    let auto = Auto::from_searches(engine(setup)?, star, mcts_with_playouts(setup)?);
    // A numbered tree that is not searched to its end has estimates, which the engine would round.
    let has_estimates = setup.definition.has_whole_searches() && !setup.is_whole_search;
    Ok(if has_estimates { auto.keeping_fractions() } else { auto })
}

fn describe_perfect() -> Agent {
    Agent::new("perfect", "the exact solver; with no limit, it takes as long as the proof does")
        .with_common_options(&["time", "nodes", "threads", "hash", "endgames"])
        .with_effort(Effort::Unlimited)
        .probing_endgames()
        .with_option("draws", "tricky|random|first", "with tables, which drawing move to play")
}

fn perfect<G: Game>(setup: &Setup<G>) -> Result<Solver<G>, InputError> {
    let tuning = Tuning::read(setup.options)?;
    let choice = match setup.options.choice("draws", &["tricky", "random", "first"])? {
        Some("first") => DrawingMove::First,
        Some("random") => DrawingMove::Random,
        _ => DrawingMove::Tricky,
    };
    let mut solver =
        Solver::new().threads(tuning.threads).shared().drawing_move(choice, setup.seed);
    if let Some(megabytes) = tuning.hash {
        solver = solver.hash(megabytes);
    }
    Ok(if let Some(endgames) = &setup.endgames { solver.oracle(endgames.clone()) } else { solver })
}

fn describe_random() -> Agent {
    Agent::new("random", "any legal move")
        .with_common_options(&[])
        .with_effort(Effort::Unlimited)
        .without_scores()
}

/// An on-or-off option, if it was given.
fn switch(options: &Spec, name: &str) -> Result<Option<bool>, InputError> {
    Ok(options.choice(name, &["on", "off"])?.map(|value| value == "on"))
}
