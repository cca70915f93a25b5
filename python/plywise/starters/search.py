"""Starter for the search exercises.

As it stands it is minimax, and passes

    plywise grade minimax -- python3 search.py

Exercise 1: make it prune, until `plywise grade alphabeta` passes.
Exercise 2: remember shared subtrees, until `plywise grade table` passes.

Standard output is for answers. To debug, use print(..., file=sys.stderr).
"""

from __future__ import annotations

import json
import math
import sys
from typing import Union

# A leaf's number for MAX, the name of a shared subtree, or a list of children.
Node = Union[int, str, list["Node"]]  # noqa: UP007


class Search:
    """The search of one tree."""

    def __init__(self, shared: dict[str, Node]) -> None:
        self.shared = shared
        self.visited: list[list[int]] = []

    def best(self, node: Node, path: list[int], maximising: bool) -> tuple[float, int | None]:
        """The value of `node` for MAX, and the index of its best child."""
        if isinstance(node, str):
            return self.best(self.shared[node], path, maximising)
        if not isinstance(node, list):
            self.visited.append(path)
            return node, None
        value, move = -math.inf if maximising else math.inf, None
        for index, child in enumerate(node):
            score, _ = self.best(child, [*path, index], not maximising)
            if score > value if maximising else score < value:
                value, move = score, index
        return value, move


def main() -> None:
    for line in sys.stdin:
        question = json.loads(line)
        search = Search(question.get("shared", {}))
        value, move = search.best(question["tree"], [], maximising=True)
        print(json.dumps({"value": value, "move": move, "visited": search.visited}), flush=True)


if __name__ == "__main__":
    main()
