use std::marker::PhantomData;

use crate::plugin::{Family, Host};
use crate::teach::tree::TreeGame;
use crate::{Definition, Game};

/// Agents that can play any game. It is a trait because a closure cannot be generic.
///
/// ```
/// use plywise::agent::{Agent, ForEveryGame};
/// use plywise::plugin::{Family, Host};
/// use plywise::search::RandomMover;
/// use plywise::{Definition, Game};
///
/// struct Mine;
///
/// impl ForEveryGame for Mine {
///     fn register<G: Game>(game: Definition<G>) -> Definition<G> {
///         game.with_agent(Agent::new("dice", "moves by lot"), |it| Ok(RandomMover::new(it.seed)))
///     }
/// }
///
/// /// `plywise_app::run(games())` offers `dice` in each.
/// fn games<H: Host>() -> Vec<Family<H>> {
///     Mine::add_to(plywise_games::all())
/// }
/// ```
pub trait ForEveryGame: Sized + 'static {
    /// Adds the agents to one game, with [`Definition::with_agent`].
    fn register<G: Game>(game: Definition<G>) -> Definition<G>;

    /// `games` with the agents. The game `tree` is added if it is missing, since the agents are
    /// checked on numbered trees.
    fn add_to<H: Host>(
        games: impl IntoIterator<Item = Family<WithAgents<Self, H>>>,
    ) -> Vec<Family<H>> {
        let mut games: Vec<_> = games.into_iter().collect();
        if games.iter().all(|game| game.name() != "tree") {
            games.push(Family::from(TreeGame::definition()).minor());
        }
        games.into_iter().map(|family| family.map(|game| game.0)).collect()
    }
}

/// A host `H` whose game has the agents of `A`. See [`ForEveryGame::add_to`].
pub struct WithAgents<A, H>(H, PhantomData<A>);

impl<A: ForEveryGame, H: Host> Host for WithAgents<A, H> {
    fn host<G: Game>(definition: Definition<G>) -> Self {
        Self(H::host(A::register(definition)), PhantomData)
    }
}
