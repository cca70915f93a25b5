//! Evaluators with fractions, for bindings to languages in which those are the usual numbers.

use std::sync::Arc;

use super::Definition;
use crate::Game;
use crate::eval::SharedEvaluator;

struct Fractional<G: Game>(&'static str, SharedEvaluator<G, f64>);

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
        let extra = Fractional(name, exact.clone());
        let rounded =
            move |game: &G, at: &G::Position| (scale * exact.evaluate(game, at)).round() as i32;
        self.with_evaluator(name, rounded).with_extra(extra)
    }

    /// The evaluator `name` with its fractions, if it has any.
    pub fn fractional_evaluator(&self, name: &str) -> Option<SharedEvaluator<G, f64>> {
        let found = self.extras::<Fractional<G>>().rfind(|it| it.0.eq_ignore_ascii_case(name));
        found.map(|it| it.1.clone())
    }
}
