use std::sync::Arc;

use crate::eval::{Oracle, SharedEvaluator};
use crate::plugin::Spec;
use crate::{Definition, Game};

/// All that an agent's searcher is made from. Its limits come with each search.
#[non_exhaustive]
pub struct Setup<'a, G: Game> {
    /// The game that it is to play.
    pub definition: &'a Definition<G>,
    /// The agent's name and options as the user wrote them. It holds no undeclared option.
    pub options: &'a Spec,
    /// For any chance in its play.
    pub seed: u64,
    /// The evaluator that `eval=` names, or else the game's own.
    pub evaluator: SharedEvaluator<G>,
    /// Its name or file.
    #[doc(hidden)]
    pub evaluator_name: &'a str,
    /// The tables that `endgames=` names.
    pub endgames: Option<Arc<dyn Oracle<G>>>,
    /// Whether it will be asked for one search to the end of the game, which makes shallower
    /// searches on the way pointless.
    pub is_whole_search: bool,
    /// Whether its search will be [observed](crate::Searcher::search_observed), as for a picture.
    pub is_observed: bool,
}

impl<'a, G: Game> Setup<'a, G> {
    #[doc(hidden)]
    pub fn new(
        definition: &'a Definition<G>,
        options: &'a Spec,
        seed: u64,
        (evaluator_name, evaluator): (&'a str, SharedEvaluator<G>),
    ) -> Self {
        Self {
            definition,
            options,
            seed,
            evaluator,
            evaluator_name,
            endgames: None,
            is_whole_search: false,
            is_observed: false,
        }
    }

    /// The same [evaluator](Self::evaluator) in floats, with any fractions that it has. A search
    /// that scores in floats can also play games whose payoffs have fractions.
    pub fn float_evaluator(&self) -> SharedEvaluator<G, f64> {
        self.definition.fractional_evaluator(self.evaluator_name).unwrap_or_else(|| {
            let whole = self.evaluator.clone();
            Arc::new(move |game: &G, at: &G::Position| f64::from(whole.evaluate(game, at)))
        })
    }
}
