"""Making games, and playing one in a notebook."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

from . import _core, _sources
from ._core import Game
from ._files import FilePath
from ._results import Player

if TYPE_CHECKING:
    from ._contests import Contestant
    from ._widget import BoardWidget


class Rules(Protocol):
    """The five methods of a game of your own. You need not inherit from this class.

    Positions and moves are any values: tuples, lists, dictionaries, sets, arrays or objects. No
    method may change them in place. A move is known by its `str`, without spaces.

    The optional methods are `chance`, `evaluate`, `board`, `clicks`, `write_position` with
    `read_position`, `payoff`, `progress`, `move_priority` and `features`; the optional attributes
    are `players`, `pieces` and `draw_rules`. `plywise.starters.isolation` is an example, and
    `plywise.starters.hog` is one with dice.
    """

    def start(self) -> Any:
        """The position in which a game begins."""

    def to_move(self, position: Any, /) -> str | int:
        """Whose turn it is, also in a finished position: "first" or "second", or 0 or 1."""

    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves of an unfinished position: at least one."""

    def play(self, position: Any, move: Any, /) -> Any:
        """The position after a legal move, as a new object."""

    def outcome(self, position: Any, /) -> str | None:
        """The winner, "first" or "second"; "draw"; or None while the game goes on."""


GameLike = Game | FilePath | Rules | type[Rules]


def game(
    rules: FilePath | Rules | type[Rules], position: Any = None, moves: str | Iterable[object] = ()
) -> Game:
    """A game at its start, or at `position`, after any `moves`.

    `rules` is a name with options, such as "connect4:width=5", your own `Rules`, or the
    file that holds them, as "nim.py" or "nim.py:Nim".
    `position` is text in the game's notation, or a position as your own rules make it.
    `moves` is a list, or text with spaces between them.
    """
    if isinstance(rules, os.PathLike):
        rules = os.fspath(rules)
    file = _sources.split_game(rules) if isinstance(rules, str) else None
    state = _core.new_game(_sources.load_rules(*file) if file else rules, position)
    for move in moves.split() if isinstance(moves, str) else moves:
        state = state.play(move)
    return state


def as_game(source: GameLike) -> Game:
    """The game itself, or the start of the game that it names."""
    return source if isinstance(source, Game) else game(source)


def games() -> list[dict[str, Any]]:
    """Each bundled game as the command lists it, with `options` from each name to its default."""
    return [
        row | {"options": {option["name"]: option["default"] for option in row["options"]}}
        for row in _core.families()
    ]


def play(
    game: GameLike, agent: "Contestant | None" = "auto:time=300ms", *, seat: Player = "first"
) -> "BoardWidget":
    """A clickable board for a notebook, on which you play `seat` against `agent`.

    With None for the agent, you play both sides. The board's `game` is the current position.
    """
    # Widgets take long to import, and scripts do without them.
    from ._widget import BoardWidget

    return BoardWidget(as_game(game), agent, seat)
