//! For bindings to other languages, where fractions are the usual numbers and rules run slowly.

use std::sync::Arc;

use super::Definition;
use crate::Game;
use crate::eval::SharedEvaluator;

struct Fractional<G: Game>(&'static str, SharedEvaluator<G, f64>, f64);

struct Slowness(f64);

#[doc(hidden)]
impl<G: Game> Definition<G> {
    /// Adds an evaluator that searches in floats use as it is. Searches in whole numbers get its
    /// scores multiplied by `scale` and rounded.
    #[must_use]
    pub fn with_fractional_evaluator(
        self,
        name: &'static str,
        scale: f64,
        evaluator: impl Fn(&G, &G::Position) -> f64 + Send + Sync + 'static,
    ) -> Self {
        let exact: SharedEvaluator<G, f64> = Arc::new(evaluator);
        let extra = Fractional(name, exact.clone(), scale);
        let rounded =
            move |game: &G, at: &G::Position| (scale * exact.evaluate(game, at)).round() as i32;
        self.with_evaluator(name, rounded).with_extra(extra)
    }

    /// The evaluator `name` with its fractions, if it has any.
    pub fn fractional_evaluator(&self, name: &str) -> Option<SharedEvaluator<G, f64>> {
        self.fractional(name).map(|it| it.1.clone())
    }

    /// What the scores of the evaluator `name` are multiplied by for searches in whole numbers.
    pub fn whole_number_scale(&self, name: &str) -> f64 {
        self.fractional(name).map_or(1.0, |it| it.2)
    }

    fn fractional(&self, name: &str) -> Option<&Fractional<G>> {
        self.extras::<Fractional<G>>().rfind(|it| it.0.eq_ignore_ascii_case(name))
    }

    /// Sets how many times as long a node takes as in a usual game, for agents' default limits.
    #[must_use]
    pub fn with_slowness(self, slowness: f64) -> Self {
        self.with_extra(Slowness(slowness))
    }

    /// See [`with_slowness`](Self::with_slowness).
    pub fn slowness(&self) -> f64 {
        self.extras::<Slowness>().next_back().map_or(1.0, |it| it.0)
    }
}
