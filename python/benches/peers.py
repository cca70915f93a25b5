"""plywise beside easyAI and OpenSpiel on Connect 4, in one run.

Usage: python python/benches/peers.py
"""

import random
import timeit
from collections.abc import Callable
from time import process_time

import pyspiel
from easyAI import AI_Player, Negamax
from easyAI.games.ConnectFour import ConnectFour
from open_spiel.python.algorithms.minimax import alpha_beta_search

import plywise

Work = Callable[[], object]
SPIEL = pyspiel.load_game("connect_four")
START = plywise.game("connect4")


def searches(depth: int) -> dict[str, Work]:
    """Searches from the start that see only wins and losses, and one with plywise's evaluator."""
    easy = Negamax(depth)
    return {
        "easyAI Negamax": lambda: easy(ConnectFour([AI_Player(easy), AI_Player(easy)])),
        "OpenSpiel alpha_beta_search": lambda: alpha_beta_search(
            SPIEL, value_function=lambda _: 0, maximum_depth=depth
        ),
        "plywise alphabeta:eval=zero": lambda: START.search(f"alphabeta:depth={depth},eval=zero"),
        "plywise engine:eval=zero": lambda: START.search(f"engine:depth={depth},eval=zero"),
        "plywise engine": lambda: START.search(f"engine:depth={depth}"),
    }


def random_games(count: int) -> list[list[int]]:
    """Whole games, with each move as its index among the legal ones."""
    dice, games = random.Random(0), []
    for _ in range(count):
        game, picks = START, []
        while moves := game.legal_moves():
            picks.append(dice.randrange(len(moves)))
            game = game.play(moves[picks[-1]])
        games.append(picks)
    return games


def steps(games: list[list[int]]) -> dict[str, Work]:
    """The same games, with the legal moves listed before each move."""

    def spiel_copying() -> None:
        for picks in games:
            state = SPIEL.new_initial_state()
            for pick in picks:
                state = state.child(state.legal_actions()[pick])

    def spiel_in_place() -> None:
        for picks in games:
            state = SPIEL.new_initial_state()
            for pick in picks:
                state.apply_action(state.legal_actions()[pick])

    def ours() -> None:
        for picks in games:
            game = START
            for pick in picks:
                game = game.play(game.legal_moves()[pick])

    return {
        "OpenSpiel child": spiel_copying,
        "OpenSpiel apply_action": spiel_in_place,
        "plywise play": ours,
    }


def best_times(works: dict[str, Work], rounds: int) -> dict[str, float]:
    """The least CPU time of each, taking turns. Slow work is timed once."""
    best = {name: timeit.timeit(work, number=1, timer=process_time) for name, work in works.items()}
    for _ in range(rounds):
        for name, work in works.items():
            if best[name] < 2:
                best[name] = min(best[name], timeit.timeit(work, number=1, timer=process_time))
    return best


def report(title: str, times: dict[str, float], unit: str, per_second: float) -> None:
    """Prints each time, and how many times faster it is than the quickest peer's."""
    peer = min(time for name, time in times.items() if not name.startswith("plywise"))
    print(title)
    for name, time in times.items():
        print(f"  {name:<30}{time * per_second:>12,.2f} {unit}{peer / time:>10.2f}x")


def main() -> None:
    """Runs the benchmarks."""
    report("Search to depth 9", best_times(searches(9), 5), "ms", 1e3)
    # easyAI would take too long here.
    deeper = {name: work for name, work in searches(12).items() if "easyAI" not in name}
    report("Search to depth 12", best_times(deeper, 5), "ms", 1e3)
    games = random_games(2000)
    plies = sum(map(len, games))
    report("Listing the moves and playing one", best_times(steps(games), 10), "ns", 1e9 / plies)


if __name__ == "__main__":
    main()
