"""What `grade`, `worksheet`, `tournament` and `selfplay` return: their commands' rows of JSON."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

R = TypeVar("R", bound="_Row")


@dataclass(frozen=True, kw_only=True)
class _Row:
    @classmethod
    def _of(cls: type[R], row: dict[str, Any]) -> R:
        return cls(**{it.name: row[it.name] for it in fields(cls) if it.name in row})


@dataclass(frozen=True, kw_only=True)
class Grade(_Row):
    """One program's grade. It is true if the program passed.

    Otherwise `diagnosis` names the likely mistake, `message` explains it, and `tree` is the
    smallest on which the `actual` answer is not the `expected` one, with any `shared` subtrees.
    In a game, `moves` lead there, and `shortest` says that no fewer show a fault in the rules.
    A function was given `depth` and the `legal` moves, or had `seconds` on its clock.
    With several tasks, these tell of the first that failed, and `tasks` has a grade for each.
    """

    name: str | None = None
    student: str | None = None
    id: str | None = None
    passed: bool
    right: int = 0
    trees: int = 0
    task: str | None = None
    points: float = 0
    max_points: float = 0
    diagnosis: str | None = None
    message: str | None = None
    tree: Any = field(default=None, repr=False)
    shared: dict[str, Any] | None = field(default=None, repr=False)
    expected: dict[str, Any] | None = field(default=None, repr=False)
    actual: dict[str, Any] | None = field(default=None, repr=False)
    moves: list[str] | None = field(default=None, repr=False)
    shortest: bool | None = field(default=None, repr=False)
    depth: int | None = field(default=None, repr=False)
    legal: list[str] | None = field(default=None, repr=False)
    seconds: float | None = field(default=None, repr=False)
    note: str | None = field(default=None, repr=False)
    tasks: list["Grade"] = field(default_factory=list, repr=False)

    @classmethod
    def _of(cls, row: dict[str, Any]) -> "Grade":
        return super()._of(row | {"tasks": [cls._of(each) for each in row.get("tasks", [])]})

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, kw_only=True)
class Sheet(_Row):
    """One student's `tree`, with its key: the `value`, the `move` and the `visited` leaves.

    `position` is the tree as the game "tree" reads it. `ordered` is the tree in its best order,
    where that is asked for.
    """

    sheet: int
    name: str | None = None
    id: str | None = None
    file: str | None = None
    tree: Any
    position: str = field(repr=False)
    value: float
    move: int | None
    visited: list[list[int]] = field(repr=False)
    ordered: Any = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Standing(_Row):
    """One entrant of a tournament, with its Elo and a 95% interval.

    `forfeits` counts its forfeited games by reason. A student who could not enter has no rank,
    and `left_out` says why. In a gauntlet, `against` has its points by opponent.
    """

    rank: int | None = None
    name: str
    student: str | None = None
    id: str | None = None
    games: int = 0
    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    elo: float | None = None
    elo_low: float | None = field(default=None, repr=False)
    elo_high: float | None = field(default=None, repr=False)
    forfeits: dict[str, int] = field(default_factory=dict)
    forfeit_wins: int = field(default=0, repr=False)
    against: dict[str, float] | None = field(default=None, repr=False)
    left_out: str | None = None


@dataclass(frozen=True, kw_only=True)
class Round(_Row):
    """One round of self-play, with the `games` and `seconds` so far.

    The scores are shares of the points in `measured_games` games each, and `uct` has an `elo` of 0.
    A game with slow rules has none in most rounds.
    """

    round: int
    games: int
    seconds: float
    policy_loss: float
    value_loss: float
    versus_rival: float | None = field(default=None, repr=False)
    versus_uct: float | None = None
    versus_earlier: float | None = field(default=None, repr=False)
    earlier_round: int | None = field(default=None, repr=False)
    elo: float | None = None
    measured_games: int = field(default=0, repr=False)
