//! Games in which the search plays both sides. This is all of a run that knows the game's type.

use std::sync::Arc;

use super::mirrors::Mirror;
use super::targets::{for_image, improved_policy};
use crate::arena::TurnResult;
use crate::game::{out_of_line, random_games};
use crate::learn::environment::runner;
use crate::learn::examples::Examples;
use crate::learn::guide::{MoveOutputs, NetGuide};
use crate::learn::inputs::{Inputs, SharedInputs};
use crate::learn::training::labels::{Annotation, Estimate, TD_LAMBDA, for_other_view, labels};
use crate::learn::workers::Halt;
use crate::learn::{Model, Shape};
use crate::search::Puct;
use crate::{Definition, Game, InputError, Limits, Random, Referee, Searcher};

/// Games open with up to this many random plies, and at most two thirds of a random game.
const OPENING_PLIES: usize = 14;
/// The positions of the random games that show how long one is.
const SAMPLED: usize = 1000;
/// The share of the root's priors that goes to noise.
const NOISE: f64 = 0.25;
/// The chance that a move is drawn from the improved policy, and is not simply the best.
const EXPLORATION: f64 = 0.5;
/// The chance that a game is broken off at each move whose result the search has proved.
const RESIGNATION: f64 = 0.25;
/// A position is shown as up to this many of its symmetric images.
const IMAGES: usize = 4;

/// Some games for one thread to play.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub model: &'a Model,
    pub games: usize,
    pub seed: u64,
    /// Those of each search.
    pub limits: &'a Limits,
}

/// Self-play, whatever the game's type.
pub(super) trait Games: Send + Sync {
    fn play(&self, job: Job) -> Result<Examples, Halt>;

    /// The same games, whose examples hold the grid of the inputs called `name`; and its shape.
    fn for_export(&self, name: &str) -> Result<(Box<dyn Games>, Shape), InputError>;
}

pub(super) struct TypedGames<G: Game> {
    definition: Definition<G>,
    /// What the network sees, and what the examples hold.
    inputs: SharedInputs<G>,
    recorded: SharedInputs<G>,
    opening_plies: usize,
    mirrors: Arc<[Mirror<G>]>,
}

/// What the search of one position found.
struct Searched<G: Game> {
    position: G::Position,
    /// Its legal moves, and the share of each.
    moves: Vec<G::Move>,
    policy: Vec<f32>,
    /// What it is worth to the first player.
    label: f32,
}

impl<G: Game> TypedGames<G> {
    /// The network sees `inputs`, which are made of the game's `grid`.
    pub fn new(definition: &Definition<G>, inputs: SharedInputs<G>, grid: &dyn Inputs<G>) -> Self {
        let length = SAMPLED / random_games(definition.game(), SAMPLED, &mut |_, _| {});
        let opening_plies = OPENING_PLIES.min(length * 2 / 3);
        let (mirrors, recorded) = (Mirror::find(definition.game(), grid).into(), inputs.clone());
        Self { definition: definition.clone(), inputs, recorded, opening_plies, mirrors }
    }

    /// Plays one game, and returns its positions and some of their symmetric images.
    fn play_game(
        &self,
        puct: &mut Puct<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Result<Vec<Searched<G>>, Halt> {
        let (mut state, mut found, mut annotations) = (self.definition.start(), vec![], vec![]);
        let mut opening_plies = random.below(self.opening_plies + 1);
        runner(random).run(&mut state, |state: &mut Referee<G>, mover| {
            if opening_plies > 0
                && let Some(&mv) = random.choose(&state.legal_moves())
            {
                opening_plies -= 1;
                state.play_unchecked(mv);
                if state.outcome().is_none() {
                    return Ok(TurnResult::Moved);
                }
                // A short game must not be all opening.
                opening_plies = 0;
                state.undo();
            }
            let best = puct.search(state, limits)?.best_move();
            Halt::check(&limits.stop)?;
            let moves = puct.root_moves();
            let Some(best) = moves.iter().find(|it| Some(it.mv) == best) else {
                return Ok(TurnResult::Abandoned);
            };
            let policy =
                improved_policy(&moves.iter().map(|it| it.with_move(())).collect::<Vec<_>>());
            let explores = random.unit() < EXPLORATION;
            let played = if explores { &moves[draw(&policy, random)] } else { best };
            let share = for_other_view((best.value.clamp(-1.0, 1.0) + 1.0) / 2.0, mover);
            let estimate =
                if best.is_proved { Estimate::Proof(share) } else { Estimate::Guess(share) };
            let was_followed = played.mv == best.mv;
            annotations.push(Annotation { ply: state.history().len(), estimate, was_followed });
            let (position, moves) =
                (state.position().clone(), moves.iter().map(|it| it.mv).collect());
            found.push((position, moves, policy));
            if best.is_proved && random.unit() < RESIGNATION {
                return Ok(TurnResult::Abandoned);
            }
            state.play_unchecked(played.mv);
            Ok::<_, Halt>(TurnResult::Moved)
        })?;
        // Every position has an estimate, so every one gets a label.
        let labels = labels(&annotations, TD_LAMBDA, state.has_chance()).into_iter().flatten();
        let labelled =
            |((position, moves, policy), label)| Searched { position, moves, policy, label };
        let searched: Vec<Searched<G>> = found.into_iter().zip(labels).map(labelled).collect();

        let (mut all, mut mirrors) = (Vec::new(), Vec::from_iter(&*self.mirrors));
        random.shuffle(&mut mirrors);
        for mirror in mirrors.into_iter().take(IMAGES - 1) {
            let Some(images) = mirror.replay(state.game(), state.history()) else { continue };
            for (Searched { policy, label, .. }, at) in searched.iter().zip(&annotations) {
                let (position, moves) = images[at.ply].clone();
                all.push(Searched { position, moves, policy: policy.clone(), label: *label });
            }
        }
        all.extend(searched.into_iter().flat_map(|original| self.images(original, random)));
        Ok(all)
    }

    /// A position and the images that its game names, or a few of them at random, each with its policy.
    fn images(&self, original: Searched<G>, random: &mut Random) -> Vec<Searched<G>> {
        let mut images = self.definition.images(&original.position).1;
        if images.len() == 1 {
            return vec![original];
        }
        random.shuffle(&mut images);
        let keys = self.result_keys(&original.position);
        let with_policy = |position| {
            let policy = match position == original.position {
                true => original.policy.clone(),
                false => for_image(&original.policy, &keys, &self.result_keys(&position)),
            };
            let moves = out_of_line::moves(self.definition.game(), &position).to_vec();
            Searched { position, moves, policy, label: original.label }
        };
        images.into_iter().take(IMAGES).map(with_policy).collect()
    }

    /// A game names the images of positions, not of moves. So moves are matched by their results.
    fn result_keys(&self, position: &G::Position) -> Vec<u64> {
        let game = self.definition.game();
        let key = |&mv| self.definition.images(&out_of_line::play(game, position, mv)).0;
        out_of_line::moves(game, position).iter().map(key).collect()
    }
}

impl<G: Game> Games for TypedGames<G> {
    fn play(&self, job: Job) -> Result<Examples, Halt> {
        let (game, mut random) = (self.definition.game(), Random::new(job.seed));
        let guide =
            NetGuide::new(self.inputs.clone(), job.model.network().clone(), job.model.policy());
        let mut puct = Puct::new(guide, random.bits()).noise(NOISE);
        let mut outputs = MoveOutputs::<G>::new(job.model.policy());
        let mut examples = Examples::new(self.recorded.shape(game).size());
        for _ in 0..job.games {
            let played = self.play_game(&mut puct, job.limits, &mut random)?;
            for Searched { position, moves, policy, label } in played {
                if !self.definition.withholds(&position) {
                    let policy = outputs.of(&moves).iter().copied().zip(policy);
                    let value = for_other_view(label, game.to_move(&position));
                    self.recorded.write(game, &position, examples.push_with_policy(value, policy));
                }
            }
        }
        Ok(examples)
    }

    fn for_export(&self, name: &str) -> Result<(Box<dyn Games>, Shape), InputError> {
        let recorded = self.definition.grid_inputs(name)?;
        let shape = recorded.shape(self.definition.game());
        let (definition, inputs) = (self.definition.clone(), self.inputs.clone());
        let mirrors = self.mirrors.clone();
        Ok((Box::new(Self { definition, inputs, recorded, mirrors, ..*self }), shape))
    }
}

/// An index, with the chances of `policy`.
fn draw(policy: &[f32], random: &mut Random) -> usize {
    let mut left = random.unit() as f32;
    let is_reached = |share: &f32| {
        left -= share;
        left < 0.0
    };
    policy.iter().position(is_reached).unwrap_or(policy.len() - 1)
}
