use std::sync::Arc;

use plywise::InputError;
use plywise::plugin::{Family, Spec};

use crate::agent::Offer;
use crate::game::{AnyGame, ExternalAgent};

/// The games that a program offers by name.
#[derive(Clone)]
pub struct Catalog {
    families: Vec<Arc<Family<AnyGame>>>,
    /// Other ways to write a name, such as the path of a file, each with that name.
    spellings: Vec<(String, String)>,
    external: Arc<[ExternalAgent]>,
}

impl Catalog {
    /// A catalog of `families`, in this order.
    pub fn new(families: impl IntoIterator<Item = Family<AnyGame>>) -> Self {
        let families = families.into_iter().map(Arc::new).collect();
        Self { families, spellings: Vec::new(), external: Arc::default() }
    }

    /// Puts `game` first, in place of any other of its name. Exactly `spelling` names it too.
    #[must_use]
    pub fn with_first(mut self, spelling: &str, game: AnyGame) -> Self {
        let (name, title) = (game.name().to_owned(), game.title().to_owned());
        let family = Family::new(&name, &title, move |_| Ok(game.clone()));
        self.families.retain(|other| other.name() != family.name());
        self.families.insert(0, Arc::new(family));
        self.spellings.push((spelling.to_owned(), name));
        self
    }

    /// Gives every game these agents besides its searches.
    #[must_use]
    pub fn with_external(self, agents: impl IntoIterator<Item = ExternalAgent>) -> Self {
        Self { external: agents.into_iter().collect(), ..self }
    }

    /// Each game with its usual rules.
    pub fn games(&self) -> impl Iterator<Item = AnyGame> {
        self.families.iter().filter_map(|family| self.create(family.name()).ok())
    }

    /// The agents of all games, each name once.
    pub fn offers(&self) -> Vec<Offer> {
        let mut offers: Vec<Offer> = Vec::new();
        for offer in self.games().flat_map(|game| game.offers()) {
            if offers.iter().all(|other| other.agent.name != offer.agent.name) {
                offers.push(offer);
            }
        }
        offers
    }

    /// Every game, with its options.
    pub fn families(&self) -> &[Arc<Family<AnyGame>>] {
        &self.families
    }

    /// The names of the games that are not minor.
    pub fn main_games(&self) -> Vec<&str> {
        self.families.iter().filter(|family| !family.is_minor()).map(|it| it.name()).collect()
    }

    /// The game that `NAME[:option=value,...]` names, at its start.
    pub fn create(&self, name: &str) -> Result<AnyGame, InputError> {
        let spelled = self.spellings.iter().find(|(spelling, _)| spelling == name);
        let spec: Spec = spelled.map_or(name, |(_, name)| name).parse()?;
        let is_named = |family: &&Arc<Family<AnyGame>>| {
            family.name() == spec.name() || family.aliases().contains(&spec.name())
        };
        match self.families.iter().find(is_named) {
            Some(family) => {
                let mut game = family.create(&spec)?;
                game.offer_external(self.external.clone());
                Ok(game)
            }
            None => Err(InputError::unknown(
                "game",
                spec.name(),
                self.families.iter().map(|it| it.name()),
            )),
        }
    }
}
