"""Starter for the expectimax exercise.

As it stands it expects the worst of every chance node. Make it average, until this passes:

    plywise grade expectimax -- python3 expectimax.py

Standard output is for answers. To debug, use print(..., file=sys.stderr).
"""

from __future__ import annotations

import json
import sys
from typing import Any


def search(node: Any) -> tuple[float, int | None]:
    """The value of `node` for MAX, and the index of its best child.

    A leaf is a number. Any other node has a "kind", which is "max", "min" or "chance", and
    "children". A chance node also has "probabilities", one for each child.
    """
    if not isinstance(node, dict):
        return node, None
    values = [search(child)[0] for child in node["children"]]
    value = max(values) if node["kind"] == "max" else min(values)
    return value, values.index(value)


def main() -> None:
    for line in sys.stdin:
        value, move = search(json.loads(line)["tree"])
        print(json.dumps({"value": value, "move": move}), flush=True)


if __name__ == "__main__":
    main()
