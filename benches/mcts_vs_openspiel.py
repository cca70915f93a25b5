#!/usr/bin/env python3
"""MCTS simulations per second on one thread, from the start: plywise beside OpenSpiel's C++ bot.

Both play one random game for each simulation, back up proofs, and explore with c = 1.41.
"""

import importlib
import math
import time
from pathlib import Path

from support.peers import enter_environment
from support.program import Plywise, arguments, release_program
from support.timing import median_round, with_rounds

PEER = "open_spiel==2.0.2"
# Our name, OpenSpiel's, and the simulations of one search.
GAMES = [
    ("connect4", "connect_four", 100_000),
    ("muehle", "nine_mens_morris", 20_000),
    ("checkers", "checkers", 10_000),
]


def open_spiel_seconds(name: str, simulations: int) -> float:
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game(name)
    playouts, seed, megabytes, proves, verbose = 1, 0, 1000, True, False
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, seed)
    bot = pyspiel.MCTSBot(
        game, evaluator, math.sqrt(2), simulations, megabytes, proves, seed, verbose
    )
    began = time.perf_counter()
    root = bot.mcts_search(game.new_initial_state())
    seconds = time.perf_counter() - began
    if root.explore_count != simulations:
        raise SystemExit(f"{name}: OpenSpiel stopped after {root.explore_count} simulations")
    return seconds


def compare(program: Path, game: str, their_name: str, count: int, rounds: int) -> str:
    ours = Plywise(program, "search", game, "--agent", f"mcts:nodes={count}")

    def time_both(position: str) -> tuple[float, float]:
        return ours.ask(position)["seconds"], open_spiel_seconds(their_name, count)

    our_time, their_time = median_round(rounds, ["start"], time_both)
    return (
        f"{game}: {their_time / our_time:.1f} times faster than OpenSpiel "
        f"({count / our_time:,.0f} simulations/s against {count / their_time:,.0f})"
    )


def main() -> None:
    options = with_rounds(arguments(__doc__)).parse_args()
    enter_environment(PEER)
    program = release_program(options.program)
    for game, their_name, count in GAMES:
        print(compare(program, game, their_name, count, options.rounds), flush=True)


if __name__ == "__main__":
    main()
