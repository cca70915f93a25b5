/// What help, the page and Python say about an agent: its name, its purpose and its options.
#[derive(Clone, Debug)]
pub struct Agent {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub title: String,
    #[doc(hidden)]
    pub description: String,
    #[doc(hidden)]
    pub common_options: Vec<&'static str>,
    #[doc(hidden)]
    pub own_options: Vec<AgentOption>,
    #[doc(hidden)]
    pub effort: Effort,
    #[doc(hidden)]
    pub gives_scores: bool,
    #[doc(hidden)]
    pub probes_endgames: bool,
    #[doc(hidden)]
    pub scores_in_floats: bool,
    /// Whether it is the library's own, which is trusted to keep the contract of a search.
    #[doc(hidden)]
    pub is_bundled: bool,
}

/// An option, as help shows it: `name=values`, and what it does.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct AgentOption {
    pub name: &'static str,
    pub values: &'static str,
    pub help: &'static str,
}

/// How a search spends its time. That decides its limit where the user gives none, and its
/// [levels](super::Level).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// It visits the whole tree to a depth, as minimax does.
    FullWidth,
    /// It searches to a depth and skips much of the tree, as alpha-beta does.
    Pruning,
    /// It goes deeper until a number of nodes is used up, as the engine does.
    Deepening,
    /// It runs a number of simulations, as Monte Carlo tree search does.
    Sampling,
    /// It needs no limit: it answers at once, or takes as long as a proof does.
    Unlimited,
}

impl Agent {
    /// An agent that searches as alpha-beta does, and takes the options `depth`, `time`, `nodes`,
    /// `eval` and `endgames`.
    pub fn new(name: &str, description: &str) -> Self {
        let mut letters = name.chars();
        Self {
            name: name.to_lowercase(),
            title: letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
            description: description.to_owned(),
            common_options: vec!["depth", "time", "nodes", "eval", "endgames"],
            own_options: Vec::new(),
            effort: Effort::Pruning,
            gives_scores: true,
            probes_endgames: false,
            scores_in_floats: false,
            is_bundled: false,
        }
    }

    /// Sets what the page calls it.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Adds an option of its own, which help shows as `name=values`. Read its value from
    /// [`Setup::options`](super::Setup::options).
    #[must_use]
    pub fn with_option(
        mut self,
        name: &'static str,
        values: &'static str,
        help: &'static str,
    ) -> Self {
        self.own_options.push(AgentOption { name, values, help });
        self
    }

    /// Sets which it takes of the options that agents share: `depth`, `time`, `nodes`, `threads`,
    /// `hash`, `eval`, `ties` and `endgames`.
    #[must_use]
    pub fn with_common_options(self, names: &[&'static str]) -> Self {
        Self { common_options: names.to_vec(), ..self }
    }

    /// Sets how it spends its time.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Says that the scores in its reports mean nothing.
    #[must_use]
    pub fn without_scores(self) -> Self {
        Self { gives_scores: false, ..self }
    }

    /// Says that its search asks [`Setup::endgames`](super::Setup::endgames) itself. For any other
    /// agent, the engine takes over once play has reached the tables.
    #[must_use]
    pub fn probing_endgames(self) -> Self {
        Self { probes_endgames: true, ..self }
    }

    /// Says that its search uses [`Setup::float_evaluator`](super::Setup::float_evaluator), so that
    /// an evaluator's fractions need not be scaled to whole numbers for it.
    #[must_use]
    pub fn scoring_in_floats(self) -> Self {
        Self { scores_in_floats: true, ..self }
    }

    /// The names of all its options.
    #[doc(hidden)]
    pub fn options(&self) -> Vec<&'static str> {
        let own = self.own_options.iter().map(|option| option.name);
        self.common_options.iter().copied().chain(own).collect()
    }

    #[doc(hidden)]
    pub fn takes(&self, option: &str) -> bool {
        self.options().contains(&option)
    }

    /// Whether it looks a number of plies ahead.
    #[doc(hidden)]
    pub fn has_depth(&self) -> bool {
        matches!(self.effort, Effort::FullWidth | Effort::Pruning | Effort::Deepening)
    }
}
