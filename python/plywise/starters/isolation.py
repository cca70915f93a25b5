"""Isolation, as a game for plywise. Try `plywise serve isolation.py`."""

import re
from typing import NamedTuple

SIZE = 7
# Each cell's name, with its row from the top and its column from the left.
CELLS = {
    f"{chr(ord('a') + column)}{SIZE - row}": (row, column)
    for row in range(SIZE)
    for column in range(SIZE)
}
# Where a knight can jump from each cell. A knight that is not yet placed can go anywhere.
JUMPS: dict[str | None, list[str]] = {None: list(CELLS)} | {
    cell: [other for other, (r, c) in CELLS.items() if abs((r - row) * (c - column)) == 2]
    for cell, (row, column) in CELLS.items()
}


class Position(NamedTuple):
    """Where each player's knight stands, and every cell that has been visited."""

    knights: tuple[str | None, str | None]
    visited: frozenset[str]

    @property
    def mover(self) -> int:
        """0 for the first player, 1 for the second."""
        return len(self.visited) % 2

    def jumps(self, player: int) -> list[str]:
        """The cells to which that player's knight can go."""
        return [cell for cell in JUMPS[self.knights[player]] if cell not in self.visited]


class Isolation:
    """Each player places a knight on any free cell, and then they take turns to jump as in chess.
    No cell can be visited twice. Whoever cannot move loses.
    """

    players = ("Red", "Blue")

    def start(self) -> Position:
        return Position((None, None), frozenset())

    def to_move(self, position: Position) -> int:
        return position.mover

    def moves(self, position: Position) -> list[str]:
        return position.jumps(position.mover)

    def play(self, position: Position, cell: str) -> Position:
        red, blue = position.knights
        knights = (red, cell) if position.mover else (cell, blue)
        return Position(knights, position.visited | {cell})

    def outcome(self, position: Position) -> str | None:
        return None if self.moves(position) else ("second", "first")[position.mover]

    # The rest is optional.

    def evaluate(self, position: Position) -> int:
        """How many more moves the side to move has than its opponent."""
        return len(position.jumps(position.mover)) - len(position.jumps(1 - position.mover))

    def board(self, position: Position) -> list[list[str]]:
        marks = dict.fromkeys(position.visited, "#")
        marks |= {cell: "RB"[player] for player, cell in enumerate(position.knights) if cell}
        cells = [marks.get(cell, ".") for cell in CELLS]
        return [cells[row * SIZE : (row + 1) * SIZE] for row in range(SIZE)]

    def write_position(self, position: Position) -> str:
        """The rows from the top, with a slash between them."""
        return "/".join(map("".join, self.board(position)))

    def read_position(self, text: str) -> Position:
        if not re.fullmatch("/".join([f"[.#RB]{{{SIZE}}}"] * SIZE), text.upper()):
            raise ValueError(f"expected {SIZE} rows of {SIZE} cells (. # R B), with / between them")
        marks = dict(zip(CELLS, text.upper().replace("/", ""), strict=True))
        visited = frozenset(cell for cell in CELLS if marks[cell] != ".")
        red, blue = ([cell for cell in CELLS if marks[cell] == mark] for mark in "RB")
        if (len(red), len(blue)) != (min(len(visited), 1), int(len(visited) > 1)):
            raise ValueError("expected one R once a move is made, and one B after two")
        return Position((red[0] if red else None, blue[0] if blue else None), visited)
