"""samuel as a checkers bot: samuel_bot.py DEPTH LOG. It adds each move's CPU seconds to LOG."""

import importlib
import re
import sys
import time
from itertools import pairwise
from pathlib import Path

from support.matches import serve
from support.program import Row

USER_LEVEL = 3
NO_HURRY_SECONDS = 600


def squares(fen: str) -> dict[str, set[int]]:
    """samuel cuts a position short where a side has no pieces."""
    sides = {side[:1]: side for side in fen.split(":")[1:]}
    return {name: set(map(int, re.findall(r"\d+", sides.get(name, "")))) for name in "BW"}


def between(start: int, end: int) -> int:
    """The square that a jump passes over."""
    return (start + end + 1 - (start - 1) // 4 % 2) // 2


def move_between(before: str, after: str, legal: list[str]) -> str:
    own, enemy = ("B", "W") if before.startswith("B") else ("W", "B")
    old, new = squares(before), squares(after)
    for move in legal:
        route = [int(square) for square in move.replace("x", "-").split("-")]
        taken = {between(*jump) for jump in pairwise(route)} if "x" in move else set()
        if new == {own: old[own] - {route[0]} | {route[-1]}, enemy: old[enemy] - taken}:
            return move
    raise SystemExit(f"no legal move leads from {before} to {after}")


class Samuel:
    def __init__(self, depth: int, log: Path) -> None:
        self.engine = importlib.import_module("samuel.engine")
        self.depth, self.log, self.is_ready = depth, log, False

    def choose(self, turn: Row) -> str:
        # Loading prints, so it waits until the referee's pipe is out of the way.
        if not self.is_ready:
            data = Path(sys.prefix) / "share" / "samuel" / "data"
            self.engine.init("no book", *(str(data / f"{n}pc.cdb") for n in (2, 3, 4)))
            self.engine.newgame()
            self.is_ready = True
        self.engine.setposfromFEN(turn["position"] + ".")
        self.engine.setlevel(USER_LEVEL, self.depth, NO_HURRY_SECONDS)
        began = time.process_time()
        self.engine.cmove("1" if turn["player"] == "first" else "2")
        with self.log.open("a") as log:
            print(time.process_time() - began, file=log)
        return move_between(turn["position"], self.engine.getFEN(), turn["legal"])


if __name__ == "__main__":
    serve(Samuel(int(sys.argv[1]), Path(sys.argv[2])).choose)
