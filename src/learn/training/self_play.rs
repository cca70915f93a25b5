//! Games in which a search plays both sides and labels the positions.

use std::collections::HashSet;
use std::sync::Arc;

use super::TrainingSettings;
use super::labels::{Annotation, Estimate, TD_LAMBDA, for_other_view, labels};
use crate::arena::TurnResult;
use crate::eval::SharedEvaluator;
use crate::game::{Noise, Progress, portable_hash};
use crate::learn::environment::runner;
use crate::learn::examples::{Examples, share};
use crate::learn::inputs::SharedInputs;
use crate::learn::network::expectation;
use crate::learn::player::POINTS;
use crate::learn::workers::Halt;
use crate::learn::{Model, NetPlayer, Network};
use crate::search::{Engine, Expectimax, SearchError};
use crate::{
    Definition, Evaluator, Game, InputError, Limits, MoveList, Player, Random, Referee, Report,
    Searcher, Stop, Verdict,
};

/// Games open with up to this many random plies.
const OPENING_PLIES: usize = 14;
/// The chance of a random move later on, which shows the network what a mistake looks like.
const EXPLORATION: f64 = 0.03;
/// The engine's nodes for each move of the games that give the held-out positions.
const HELD_OUT_NODES: u64 = 500;
/// From this depth on, a search meets positions again, and its score is worth more.
const DEEP: u32 = 4;
/// A sparse network is for the engine, which sees tactics itself. So its labels look further ahead,
/// most of all if the search is not deep.
const SPARSE_LAMBDAS: [f32; 2] = [0.9, 0.75];
/// Its games are broken off after this many reversible plies in a row, or they would be mostly that.
const MOST_REVERSIBLE_PLIES: usize = 16;
/// Of the positions that the engine never evaluates, it learns only this share, for other searches.
const UNEVALUATED_SHARE: f64 = 0.15;
/// Its deep searches are too costly for games that are decided. At each move whose score is this
/// far from an even share, a game is broken off with that chance.
const DECIDED: f64 = 0.42;
const RESIGNATION: f64 = 0.3;

type MakeSearcher<G> = dyn Fn(u64) -> Result<Box<dyn Searcher<G>>, SearchError> + Send + Sync;

/// Where a [`Training`](super::Training) gets its positions.
///
/// By default the engine plays itself with the network as its evaluator. A search knows more than
/// its evaluator, so the network learns from the scores, and the next games are better. In a game
/// with chance, expectimax takes the engine's place.
pub struct SelfPlay<G: Game> {
    pub(super) definition: Definition<G>,
    pub(super) teacher: Option<Teacher<G>>,
    pub(super) test: Vec<(G::Position, Verdict)>,
}

pub(super) struct Teacher<G: Game> {
    pub name: String,
    make: Box<MakeSearcher<G>>,
    limits: Limits,
}

struct Withheld<G: Game>(fn(&G, &G::Position) -> bool);

impl<G: Game> Definition<G> {
    /// Keeps the positions for which `is_withheld` is true out of all gradient training, so that a
    /// published test set stays a fair test.
    #[must_use]
    pub fn with_withheld_positions(self, is_withheld: fn(&G, &G::Position) -> bool) -> Self {
        self.with_extra(Withheld(is_withheld))
    }

    pub(in crate::learn) fn withholds(&self, position: &G::Position) -> bool {
        self.extras::<Withheld<G>>().any(|rule| rule.0(self.game(), position))
    }

    /// A key that all symmetric images of `position` share, and those images, itself included.
    #[inline(never)]
    pub(in crate::learn) fn images(&self, position: &G::Position) -> (u64, Vec<G::Position>) {
        let (game, mut images) = (self.game(), Vec::new());
        game.symmetries(position, &mut images);
        images.push(position.clone());
        (portable_hash(&images.iter().map(|image| game.key(image)).min()), images)
    }
}

impl<G: Game> SelfPlay<G> {
    /// Self-play of a game by the engine.
    pub fn new(definition: &Definition<G>) -> Self {
        Self { definition: definition.clone(), teacher: None, test: Vec::new() }
    }

    /// Lets the searchers that `make` gives for a seed play instead, such as the solver. A label is
    /// then the result that the search proved, or else the game's. Checkpoints note the `name`.
    #[must_use]
    pub fn with_teacher(
        self,
        name: &str,
        limits: Limits,
        make: impl Fn(u64) -> Result<Box<dyn Searcher<G>>, SearchError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            teacher: Some(Teacher { name: name.to_owned(), make: Box::new(make), limits }),
            ..self
        }
    }

    /// Adds positions with known results for the side to move. Each epoch reports its accuracy on
    /// them, and neither they nor their mirror images are trained on.
    #[must_use]
    pub fn with_test_positions(self, test: Vec<(G::Position, Verdict)>) -> Self {
        Self { test, ..self }
    }
}

/// Which positions self-play is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Training(&'a Network),
    /// The held-out share, from games in which the network has no part.
    HeldOut,
}

/// Self-play, whatever the game's type.
pub(super) trait ExampleSource: Send + Sync {
    /// Makes examples with the inputs of `model` from now on.
    fn use_inputs_of(&mut self, model: &Model) -> Result<(), InputError>;

    fn test_examples(&self) -> Examples;

    /// Plays games until they have had `positions` positions, and returns those that suit `purpose`.
    fn play(
        &self,
        purpose: Purpose,
        positions: usize,
        random: &mut Random,
        stop: &Stop,
    ) -> Result<Examples, Halt>;
}

pub(super) struct Generator<G: Game> {
    self_play: SelfPlay<G>,
    inputs: SharedInputs<G>,
    depth: u32,
    held_out: f64,
    is_sparse: bool,
    test_keys: HashSet<u64>,
}

impl<G: Game> Generator<G> {
    pub fn new(
        self_play: SelfPlay<G>,
        inputs: SharedInputs<G>,
        settings: &TrainingSettings,
    ) -> Self {
        let &TrainingSettings { depth, held_out, ref layers, .. } = settings;
        let keys =
            self_play.test.iter().map(|(position, _)| self_play.definition.images(position).0);
        let test_keys = keys.collect();
        Self { self_play, inputs, depth, held_out, is_sparse: layers.is_sparse, test_keys }
    }

    #[inline(never)]
    fn searcher(
        &self,
        purpose: Purpose,
        seed: u64,
    ) -> Result<(Box<dyn Searcher<G>>, Limits), SearchError> {
        let has_chance = self.self_play.definition.start().has_chance();
        let (evaluator, limits): (SharedEvaluator<G>, _) = match (&self.self_play.teacher, purpose)
        {
            (Some(teacher), _) => return Ok(((teacher.make)(seed)?, teacher.limits.clone())),
            (None, Purpose::Training(network)) => {
                let player = NetPlayer::new(self.inputs.clone(), network.clone(), None);
                let limits = Limits::none().depth(self.depth);
                if has_chance {
                    let result = move |game: &G, position: &G::Position| {
                        f64::from(player.expected_result(game, position))
                    };
                    return Ok((Box::new(Expectimax::star(result)), limits));
                }
                (Arc::new(player), limits)
            }
            (None, Purpose::HeldOut) => {
                let own = self.self_play.definition.evaluator("tuned");
                let own = own.map_err(|error| SearchError::Other(error.to_string()))?;
                let slowness = self.self_play.definition.slowness().min(10.0) as u64;
                (own, Limits::none().nodes(HELD_OUT_NODES / slowness.max(1)))
            }
        };
        if has_chance {
            return Ok((Box::new(Expectimax::star(evaluator)), limits));
        }
        // A shallow search meets no position twice, and is quicker without these.
        let is_deep = limits.max_depth() >= DEEP;
        let engine = Engine::new(evaluator).hash(1).table(is_deep).deepening(is_deep);
        let is_selective = self.refines(purpose);
        let engine = if is_selective { engine.selective(true).deepening(false) } else { engine };
        Ok((Box::new(engine), limits))
    }

    /// Whether deep searches label positions for a sparse network.
    fn refines(&self, purpose: Purpose) -> bool {
        self.is_sparse && self.depth >= DEEP && matches!(purpose, Purpose::Training(_))
    }

    /// The first player's share of a game that was broken off for lack of progress, as the game's
    /// own evaluator sees it. A shallow search cannot win such endings, and would learn that they
    /// are drawn.
    fn adjudicate(&self, state: &Referee<G>) -> Option<f32> {
        let (game, position) = (state.game(), state.position());
        let is_quiet = state.outcome().is_none() && !is_never_evaluated(game, position);
        let own = self.self_play.definition.evaluator("tuned").ok()?;
        let scale = own.scale().filter(|&scale| scale > 0 && is_quiet)?;
        let odds = own.evaluate(game, position) as f32 / scale as f32;
        Some(for_other_view(expectation(odds), state.to_move()))
    }

    /// Adds `position`, as any of its images, if it belongs to the share that `purpose` is for.
    fn keep(
        &self,
        (position, label): (&G::Position, f32),
        purpose: Purpose,
        random: &mut Random,
        examples: &mut Examples,
    ) {
        let definition = &self.self_play.definition;
        let (game, (key, images)) = (definition.game(), definition.images(position));
        let is_held_out = (key as f64) < self.held_out * u64::MAX as f64;
        let is_withheld = self.test_keys.contains(&key) || definition.withholds(position);
        let is_wanted = match purpose {
            Purpose::Training(_) => !is_held_out && !is_withheld,
            Purpose::HeldOut => is_held_out && label != 0.5,
        };
        let is_rare = is_wanted && self.is_sparse && is_never_evaluated(game, position);
        if is_wanted && (!is_rare || random.unit() < UNEVALUATED_SHARE) {
            let target = for_other_view(label, game.to_move(position));
            examples.push(&*self.inputs, (game, &images[random.below(images.len())]), target);
        }
    }
}

impl<G: Game> ExampleSource for Generator<G> {
    fn use_inputs_of(&mut self, model: &Model) -> Result<(), InputError> {
        model.inputs_in(&self.self_play.definition).map(|inputs| self.inputs = inputs)
    }

    fn test_examples(&self) -> Examples {
        let game = self.self_play.definition.game();
        let mut examples = Examples::of(&*self.inputs, game);
        for (position, verdict) in &self.self_play.test {
            examples.push(&*self.inputs, (game, position), share(*verdict));
        }
        examples
    }

    fn play(
        &self,
        purpose: Purpose,
        positions: usize,
        random: &mut Random,
        stop: &Stop,
    ) -> Result<Examples, Halt> {
        let definition = &self.self_play.definition;
        let (mut searcher, limits) = self.searcher(purpose, random.bits())?;
        let limits = limits.stop(stop.clone());
        let is_training = matches!(purpose, Purpose::Training(_));
        let refines = self.refines(purpose);
        let lambda = if self.is_sparse { SPARSE_LAMBDAS[usize::from(refines)] } else { TD_LAMBDA };
        let has_chance = definition.start().has_chance();
        let share_of: Option<fn(f32) -> f32> = match has_chance {
            _ if !is_training || self.self_play.teacher.is_some() => None,
            true => Some(|result| (result.clamp(-1.0, 1.0) + 1.0) / 2.0),
            false => Some(|score| expectation(score / POINTS)),
        };
        let mut examples = Examples::of(&*self.inputs, definition.game());
        let mut seen = 0;
        while seen < positions {
            let (mut state, mut annotations) = (definition.start(), Vec::new());
            let opening_plies = random.below(OPENING_PLIES + 1);
            let (runner, mut reversible_plies) = (runner(random), 0);
            let mut annotate = |state: &Referee<G>, annotations: &mut Vec<Annotation>| {
                let report = searcher.search(state, &limits)?;
                Halt::check(stop)?;
                let ply = state.history().len();
                let is_random = ply < opening_plies || is_training && random.unit() < EXPLORATION;
                let best = report.best_move();
                let mv =
                    if is_random { random.choose(&state.legal_moves()).copied() } else { best };
                let estimate = estimate(&report.map_moves(|_| ()), state.to_move(), share_of);
                annotations.push(Annotation { ply, estimate, was_followed: mv == best });
                let resigns = refines && is_decided(estimate) && random.unit() < RESIGNATION;
                Ok::<_, Halt>(mv.filter(|_| !resigns))
            };
            runner.run(&mut state, |state, _| {
                let Some(mv) = annotate(state, &mut annotations)? else {
                    return Ok(TurnResult::Abandoned);
                };
                if self.is_sparse && reversible_plies >= MOST_REVERSIBLE_PLIES {
                    return Ok(TurnResult::Abandoned);
                }
                let game = state.game();
                let is_reversible = game.draw_rules().any()
                    && game.progress(state.position(), mv) == Progress::Reversible;
                reversible_plies = if is_reversible { reversible_plies + 1 } else { 0 };
                state.play_unchecked(mv);
                Ok::<_, Halt>(TurnResult::Moved)
            })?;
            // The last position needs a label too, though nobody moves in it.
            let is_new = annotations.last().is_none_or(|last| last.ply < state.history().len());
            if is_new && !state.is_chance() {
                annotate(&state, &mut annotations)?;
            }
            if self.is_sparse
                && reversible_plies >= MOST_REVERSIBLE_PLIES
                && let Some(last) = annotations.last_mut()
                && matches!(last.estimate, Estimate::Guess(_))
                && let Some(share) = self.adjudicate(&state)
            {
                last.estimate = Estimate::Guess(share);
            }
            seen += annotations.len().max(1);
            let labels = labels(&annotations, lambda, has_chance);
            for (label, annotation) in labels.into_iter().zip(annotations).rev() {
                while state.history().len() > annotation.ply {
                    state.undo();
                }
                if let Some(label) = label {
                    self.keep((state.position(), label), purpose, random, &mut examples);
                }
            }
        }
        Ok(examples)
    }
}

fn is_decided(estimate: Estimate) -> bool {
    let (Estimate::Guess(share) | Estimate::Proof(share)) = estimate else { return false };
    f64::from((share - 0.5).abs()) > DECIDED
}

/// Whether the engine always searches on from `position`, as it does where a capture is forced.
#[inline(never)]
fn is_never_evaluated<G: Game>(game: &G, position: &G::Position) -> bool {
    let mut noisy = MoveList::new();
    game.outcome(position).is_none()
        && game.noisy_moves(position, &mut noisy) == Noise::Forced
        && !noisy.is_empty()
}

/// `share_of` turns a score into a share of the point, if the score's units are known.
fn estimate(report: &Report<()>, mover: Player, share_of: Option<fn(f32) -> f32>) -> Estimate {
    match (report.result, share_of) {
        (Some(verdict), _) => Estimate::Proof(for_other_view(share(verdict), mover)),
        (None, Some(share_of)) => {
            Estimate::Guess(for_other_view(share_of(report.score.to_number() as f32), mover))
        }
        (None, None) => Estimate::None,
    }
}
