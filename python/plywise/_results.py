"""What calls return. Each is a dataclass, so a list of them makes a pandas DataFrame.

Fields have the names and meanings of the command line's JSON.
"""

import html
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from ._core import Game, Trace
from ._files import FilePath, write_whole

Player = Literal["first", "second"]
Outcome = Literal["first", "second", "draw"]
Verdict = Literal["win", "draw", "loss"]

R = TypeVar("R", bound="_Result")


@dataclass(frozen=True, kw_only=True)
class _Result:
    @classmethod
    def _of(cls: type[R], row: dict[str, Any]) -> R:
        return cls(**{each.name: row[each.name] for each in fields(cls) if each.name in row})


@dataclass(frozen=True, kw_only=True)
class Search(_Result):
    """What a search found, for the side to move.

    As a `score`, a win in n plies is 2,000,000,000 minus n. `result` and `plies` are None unless
    they are proved. `line` is the expected play, and `move` is None once the game is over.
    """

    move: str | None
    line: list[str]
    score: float
    result: Verdict | None
    plies: int | None
    depth: int
    nodes: int
    leaves: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Solution(_Result):
    """The result with best play for the side to move, and the plies to a win or loss.

    `moves` holds a solution for each legal move, if they were asked for.
    """

    result: Verdict | None
    plies: int | None
    move: str | None
    nodes: int
    seconds: float
    moves: list["Solution"] = field(default_factory=list)

    @classmethod
    def _of(cls, row: dict[str, Any]) -> "Solution":
        return super()._of(row | {"moves": [cls._of(each) for each in row.get("moves", [])]})


@dataclass(frozen=True, kw_only=True)
class Check(_Result):
    """What the rule checker found. It is true if the game passed.

    Otherwise `message` says what is wrong, in the `position` that `moves` lead to.
    """

    passed: bool
    positions: int | None = None
    topic: str | None = None
    message: str | None = None
    moves: list[str] | None = None
    position: str | None = None

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, kw_only=True)
class Explanation(Search):
    """A search with the tree that it visited. A notebook steps through it; `print` lists it."""

    _trace: Trace = field(repr=False, compare=False)

    @property
    def tree(self) -> dict[str, Any]:
        """The last complete iteration, as nested dictionaries."""
        trees = self._trace.trees()
        return next((tree for tree in reversed(trees) if tree["value"] is not None), trees[0])

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Writes a page (.html) or a picture (.svg, .dot, .tex)."""
        write_whole(path, self._trace.render(path), overwrite=overwrite)

    def __str__(self) -> str:
        return self._trace.render()

    def _repr_html_(self) -> str:
        page = html.escape(self._trace.render("page.html"))
        style = "width: 100%; height: 640px; border: 1px solid #8884; border-radius: 6px"
        frame = f'title="Search tree" sandbox="allow-scripts" style="{style}"'
        return f'<iframe {frame} srcdoc="{page}"></iframe>'


@dataclass(frozen=True, kw_only=True)
class Measurement(_Result):
    """One agent's search of one game to one depth."""

    game: str
    agent: str
    depth: int
    score: float
    move: str | None
    nodes: int
    leaves: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Played(_Result):
    """One game of a match: the `seat` and `result` of its first agent, and its record as `text`."""

    number: int
    seat: Player
    result: Verdict
    forfeit: str | None
    moves: list[str]
    text: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Match(_Result):
    """The results of the first of two `agents`, and its lead in Elo with a 95% interval."""

    agents: list[str]
    games: int
    wins: int
    draws: int
    losses: int
    elo: float
    elo_low: float
    elo_high: float
    played: list[Played] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Record(_Result):
    """One record of a file, as far as it can be read; `error` says why no further.

    `game` is its last position, and `outcome` its stated result. `comments[n]` follows ply n.
    `text` is its clean form.
    """

    number: int
    game: Game
    outcome: Outcome | None
    tags: dict[str, str]
    error: str | None
    warnings: list[str]
    moves: list[str] = field(repr=False)
    comments: list[str] = field(repr=False)
    text: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Judged(_Result):
    """A move beside an agent's best. `loss` is `best_score` minus `score`, both for `player`."""

    ply: int
    player: Player
    move: str
    best: str
    score: float
    best_score: float
    loss: float
    mark: Literal["best", "inexact", "mistake", "blunder"]
