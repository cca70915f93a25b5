"""Agents against each other: in matches, and at the same search."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from typing import Any

from . import _core, _sources
from ._core import Game
from ._games import GameLike, as_game
from ._results import Match, Measurement, Played, Search

LADDER = tuple(_core.ladder())


@dataclass(frozen=True)
class Agent:
    """A built-in agent with an evaluator of your own: `Agent("alphabeta:depth=4", material)`.

    "puct" takes a network in its place: `Agent("puct:nodes=100", network=guess)`.
    """

    spec: str
    evaluator: Callable[[Game], float] | None = None
    network: Callable[[Game], tuple[Any, Any]] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if self.spec.partition(":")[0].strip().lower() == "puct":
            if self.evaluator is not None:
                raise ValueError("puct takes network=, not an evaluator")
        elif self.network is not None:
            raise ValueError(f"'{self.spec}' takes no network; puct does")

    @property
    def _function(self) -> object:
        return self.evaluator if self.network is None else self.network

    def __call__(self, game: Game) -> Search:
        """Its search of `game`."""
        return game.search(self.spec, evaluator=self.evaluator, network=self.network)

    def __str__(self) -> str:
        function = self._function
        return self.spec if function is None else f"{self.spec} with {name_of(function)}"


Contestant = str | Agent | Callable[[Game], object]


def name_of(agent: object) -> str:
    """What tables and records call an agent or a function."""
    if isinstance(agent, str | Agent):
        return str(agent)
    return str(getattr(agent, "__name__", type(agent).__name__))


def match(
    game: GameLike,
    a: Contestant,
    b: Contestant,
    games: int = 20,
    *,
    time: str | None = None,
    opening_plies: int = 4,
    jobs: int = 1,
    seed: int = 0,
) -> Match:
    """Plays `a` against `b`, each random opening from both seats, and reports for `a`.

    An agent is a name such as "mcts:nodes=1000", an `Agent`, or a function from a game to a move.
    A function that answers with no legal move forfeits that game; its exceptions end the match.
    `time`, such as "100ms", limits each move. A function that overruns it forfeits, and can ask
    `time_left()`. `jobs` games are played at a time.
    """
    # As text, a bare number gets the error that asks for its unit.
    limit = None if time is None else str(time)
    pairing = {"games": games, "time": limit, "opening_plies": opening_plies, "jobs": jobs}
    start, sides = as_game(game), [_side(a), _side(b)]
    with _source(start, a, b) as source:
        row = _core.play_match(start, sides, pairing | {"seed": seed, "source": source})
    result = Match._of(row | {"played": [Played._of(each) for each in row["played"]]})
    for flaw in _flaws(result):
        warnings.warn(flaw, stacklevel=2)
    return result


@contextmanager
def _source(game: Game, *agents: Contestant) -> Iterator[str | None]:
    """A file with the game's rules, if they are your own and an agent's process needs them."""
    rules = _sources.rules_of(game)
    if isinstance(rules, str) or not any(name_of(it).lower().startswith("py:") for it in agents):
        yield None
        return
    with TemporaryDirectory(prefix="plywise-") as scratch:
        yield _sources.game_argument(rules, scratch)


def _side(agent: Contestant) -> tuple[str, object, object]:
    if isinstance(agent, Agent):
        return name_of(agent), agent.spec, agent._function
    if not isinstance(agent, str) and not callable(agent):
        raise TypeError(f"{agent!r} is no agent; expected a name, an Agent or a function")
    return name_of(agent), agent, None


def _flaws(result: Match) -> Iterable[str]:
    of_all = f"of {result.games} games"
    if forfeits := [game.forfeit for game in result.played if game.forfeit]:
        yield f"{len(forfeits)} {of_all} were forfeited; in the first, {forfeits[0]}"
    if result.stopped:
        yield f"{result.stopped} {of_all} were stopped for their length, and count as draws"
    if result.repeats:
        yield f"{result.repeats} {of_all} repeat an earlier one, so the interval is too narrow"


def compare(
    *games: GameLike,
    agents: Iterable[str | Agent] = LADDER,
    depth: int | Iterable[int] | None = None,
    seed: int = 0,
) -> list[Measurement]:
    """Runs each agent to the same depth, or to each of several, from empty tables.

    With no games it takes the main ones; with no depth, what minimax manages in a second or two.
    A game with chance gets expectimax and star, unless you name agents.
    """
    named = [agents] if isinstance(agents, str | Agent) else agents
    searchers = [agent if isinstance(agent, Agent) else Agent(agent) for agent in named]
    depths = [depth] if isinstance(depth, int) else list(depth or [])
    return [
        _measure(game, agent, plies, seed)
        for game in map(as_game, games or _core.main_games())
        for plies in depths or [_core.default_depth(game)]
        for agent in (map(Agent, _core.ladder(game)) if agents is LADDER else searchers)
    ]


def _measure(game: Game, agent: Agent, depth: int, seed: int) -> Measurement:
    row = _core.measure(game, (agent.spec, agent._function), depth, seed)
    return Measurement._of(row | {"agent": str(agent)})
