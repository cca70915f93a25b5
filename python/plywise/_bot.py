"""A `py:` agent's own process: it turns the bot protocol into calls of a function."""

import json
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

from . import _clock, _core, _sources
from ._core import Game
from ._namesakes import keep_apart


def serve(load: Callable[[], Callable[[Game], object]], turns: TextIO, answers: TextIO) -> None:
    """Reads the referee's greeting, says when it is ready, and then answers each turn."""
    greeting = json.loads(turns.readline())
    rules = greeting["game"]
    if greeting["file"]:
        rules = _sources.load_rules(greeting["file"], greeting["class"])
        keep_apart(Path(greeting["file"]), Path(sys.argv[0]))
    elif rules.partition(":")[0] not in (row["name"] for row in _core.families()):
        raise SystemExit(f"a py: agent cannot get the rules of {rules} here; use plywise.match")
    random.seed(greeting["seed"])
    choose = load()
    game, start = _core.new_game(rules, None), None
    print("ready", file=answers)
    for line in turns:
        turn = json.loads(line)
        _clock.start(turn["time_ms"] and turn["time_ms"] / 1000)
        played = game.history
        if turn.get("start") != start or turn["moves"][: len(played)] != played:
            start, played = turn.get("start"), []
            game = _core.new_game(rules, start)
        for move in turn["moves"][len(played) :]:
            game = game.play(move)
        if "watch" in turn:
            from ._watch import watch

            print(watch(game, choose, None, turn["watch"]), file=answers)
        else:
            print(_spell(game, choose(game)), file=answers)


def _spell(game: Game, answer: Any) -> str:
    """The move as the game writes it. Anything else goes to the referee as one line."""
    # A result of `search` or `solve` stands for its move.
    move = getattr(answer, "move", answer)
    try:
        return game.play(move).history[-1]
    except ValueError:
        return " ".join(str(move).split()) or repr(move)
