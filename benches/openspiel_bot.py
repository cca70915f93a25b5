"""OpenSpiel's MCTS bot as a Mühle bot: openspiel_bot.py MILLISECONDS.

OpenSpiel makes a removal a move of its own, and gets the full time for that again.
"""

import importlib
import math
import sys
from typing import Any

from support.matches import serve
from support.program import Row

# In OpenSpiel's order.
POINTS = [
    *("a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4"),
    *("e4", "f4", "g4", "c3", "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1"),
]
COUNT = len(POINTS)


def actions(move: str) -> list[int]:
    step, *removals = move.split("x")
    ends = [POINTS.index(point) for point in step.split("-")]
    first = ends[0] if len(ends) == 1 else COUNT + COUNT * ends[0] + ends[1]
    return [first, *map(POINTS.index, removals)]


class OpenSpiel:
    def __init__(self, seconds: float) -> None:
        self.pyspiel = importlib.import_module("pyspiel")
        self.game = self.pyspiel.load_game("nine_mens_morris")
        seed, playouts = 0, 1
        self.evaluator = self.pyspiel.RandomRolloutEvaluator(playouts, seed)
        self.bot = self.pyspiel.MCTSBot(
            self.game,
            self.evaluator,
            uct_c=math.sqrt(2),
            max_simulations=10**9,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=seconds,
        )

    def choose(self, turn: Row) -> str:
        state = self.game.new_initial_state()
        for move in turn["moves"]:
            for action in actions(move):
                state.apply_action(action)
        legal = {tuple(actions(move)): str(move) for move in turn["legal"]}
        chosen: tuple[int, ...] = ()
        while chosen not in legal:
            if not any(whole[: len(chosen)] == chosen for whole in legal):
                raise SystemExit(f"OpenSpiel's actions {chosen} are no move in {turn['position']}")
            chosen += (self.step(state),)
        return legal[chosen]

    def step(self, state: Any) -> int:
        # A search that was held up for all its time has not expanded its root.
        while not (root := self.bot.mcts_search(state)).children:
            pass
        action = int(root.best_child().action)
        state.apply_action(action)
        return action


if __name__ == "__main__":
    serve(OpenSpiel(int(sys.argv[1]) / 1000).choose)
