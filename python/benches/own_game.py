"""plywise beside easyAI on games that are written in Python, with the same rules, in one run.

Usage: python python/benches/own_game.py [PLIES_LESS]
"""

import sys
import timeit
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

from easyAI import Negamax, TwoPlayerGame

import plywise
from plywise.starters.isolation import Isolation

ROUNDS = 5
WIN = 1000
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Pile:
    """Rules that cost next to nothing, so that the searches' own cost shows."""

    def start(self) -> Any:
        return 1000, 0

    def to_move(self, position: Any) -> Any:
        return position[1]

    def moves(self, position: Any) -> Any:
        return range(1, min(position[0], 3) + 1)

    def play(self, position: Any, taken: Any) -> Any:
        return position[0] - taken, 1 - position[1]

    def outcome(self, position: Any) -> Any:
        return None if position[0] else ("second", "first")[position[1]]

    def evaluate(self, position: Any) -> Any:
        return position[0] * 37 % 11


class Noughts:
    """Tic-tac-toe on a tuple."""

    def start(self) -> Any:
        return (0,) * 9, 0

    def to_move(self, position: Any) -> Any:
        return position[1]

    def moves(self, position: Any) -> Any:
        return [cell for cell, mark in enumerate(position[0]) if not mark]

    def play(self, position: Any, cell: Any) -> Any:
        cells, mover = position
        return (*cells[:cell], mover + 1, *cells[cell + 1 :]), 1 - mover

    def outcome(self, position: Any) -> Any:
        cells = position[0]
        for a, b, c in LINES:
            if cells[a] and cells[a] == cells[b] == cells[c]:
                return ("first", "second")[cells[a] - 1]
        return "draw" if all(cells) else None

    def evaluate(self, position: Any) -> Any:
        return 0


class Four:
    """Connect 4 on lists, which plywise must watch for changes in place."""

    def start(self) -> Any:
        return {"grid": [[0] * 7 for _ in range(6)], "mover": 0, "last": None}

    def to_move(self, position: Any) -> Any:
        return position["mover"]

    def moves(self, position: Any) -> Any:
        return [column for column in range(7) if not position["grid"][0][column]]

    def play(self, position: Any, column: Any) -> Any:
        grid = [row[:] for row in position["grid"]]
        row = max(row for row in range(6) if not grid[row][column])
        grid[row][column] = position["mover"] + 1
        return {"grid": grid, "mover": 1 - position["mover"], "last": (row, column)}

    def outcome(self, position: Any) -> Any:
        if position["last"] is None:
            return None
        grid, (row, column) = position["grid"], position["last"]
        for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
            run = 1
            for sign in 1, -1:
                r, c = row + sign * down, column + sign * across
                while 0 <= r < 6 and 0 <= c < 7 and grid[r][c] == grid[row][column]:
                    run, r, c = run + 1, r + sign * down, c + sign * across
            if run >= 4:
                return ("second", "first")[position["mover"]]
        return "draw" if all(grid[0]) else None

    def evaluate(self, position: Any) -> Any:
        middle = [row[3] for row in position["grid"]]
        return middle.count(position["mover"] + 1) - middle.count(2 - position["mover"])


class Easy(TwoPlayerGame):  # type: ignore[misc]
    """The rules in easyAI's quickest form: it takes moves back, and asks nothing twice."""

    def __init__(self, rules: Any, position: Any) -> None:
        self.rules, self.positions, self.current_player = rules, [position], 1
        self.result = None

    def possible_moves(self) -> Any:
        return self.rules.moves(self.positions[-1])

    def make_move(self, move: Any) -> None:
        self.positions.append(position := self.rules.play(self.positions[-1], move))
        self.result = self.rules.outcome(position)

    def unmake_move(self, _move: Any) -> None:
        self.positions.pop()

    def is_over(self) -> bool:
        return self.result is not None

    def scoring(self) -> Any:
        if self.result is None:
            return self.rules.evaluate(self.positions[-1])
        return 0 if self.result == "draw" else -WIN


def searches(rules: Any, moves: str, depth: int) -> dict[str, Callable[[], object]]:
    """Each search starts afresh, and easyAI's is first."""
    position = plywise.game(rules, moves=moves).state

    def ours(agent: str) -> object:
        return plywise.game(rules, position).search(f"{agent}:depth={depth}")

    works: dict[str, Callable[[], object]] = {
        "easyAI Negamax": lambda: Negamax(depth, Easy.scoring)(Easy(rules, position))
    }
    return works | {agent: partial(ours, agent) for agent in ("alphabeta", "table", "engine")}


def main() -> None:
    """Prints the least CPU time of each search, and how many times faster it is than easyAI's."""
    less = int(sys.argv[1]) if sys.argv[1:] else 0
    cases = [(Pile(), "", 14), (Noughts(), "", 9), (Four(), "", 8), (Isolation(), "d4 c3", 9)]
    for rules, moves, depth in cases:
        works = searches(rules, moves, depth - less)
        best = dict.fromkeys(works, float("inf"))
        for _ in range(ROUNDS):
            for name, work in works.items():
                best[name] = min(best[name], timeit.timeit(work, number=1, timer=process_time))
        print(f"{type(rules).__name__} to depth {depth - less}")
        for name, time in best.items():
            print(f"  {name:<16}{time * 1e3:>10,.1f} ms{best['easyAI Negamax'] / time:>8.2f}x")


if __name__ == "__main__":
    main()
