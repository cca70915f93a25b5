"""A bot for any game. Change `choose`; print nothing but moves, and log to sys.stderr."""

import json
import random
import sys
from typing import Any


def choose(turn: dict[str, Any]) -> Any:
    """`turn` has "game", "player", "position", "moves", "legal" and "time_ms"."""
    return random.choice(turn["legal"])


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
