#!/usr/bin/env python3
"""Exact Connect 4 scores: plywise beside BitBully, on one thread and with no opening book.

Both empty their table before each position, outside the timing. BitBully uses whichever of its two
drivers is faster on the first positions of a set, and every score is compared.
"""

import importlib
import time

from support.connect4 import position_arguments, position_sets
from support.peers import enter_environment
from support.program import Plywise, Row, release_program
from support.timing import median_round, with_rounds

PEER = "bitbully==0.0.79"
SEEDED = {28: 100, 20: 100, 14: 100, 10: 30, 6: 5}


class BitBully:
    def __init__(self) -> None:
        self.module = importlib.import_module("bitbully.bitbully_core")
        self.solver = self.module.BitBullyCore()

    def solve(self, columns: str, driver: str) -> tuple[int, float]:
        """The score and the seconds."""
        board = self.module.BoardCore()
        board.setBoard([int(column) - 1 for column in columns])
        self.solver.resetTranspositionTable()
        began = time.perf_counter()
        score = self.solver.mtdf(board, 0) if driver == "mtdf" else self.solver.nullWindow(board)
        return score, time.perf_counter() - began

    def faster_driver(self, positions: list[str]) -> str:
        sample = positions[: max(1, len(positions) // 4)]
        return min(
            ("mtdf", "nullWindow"),
            key=lambda driver: sum(self.solve(columns, driver)[1] for columns in sample),
        )


def pons_score(columns: str, row: Row) -> int:
    """0 for a draw, or else 22 minus the winner's stones at the end, negative for a loss."""
    if row["result"] == "draw":
        return 0
    score: int = 22 - (len(columns) + row["plies"] + 1) // 2
    return score if row["result"] == "win" else -score


def compare(ours: Plywise, peer: BitBully, positions: list[str], rounds: int) -> str:
    driver, nodes = peer.faster_driver(positions), {}

    def time_both(columns: str) -> tuple[float, float]:
        score, seconds = peer.solve(columns, driver)
        row = ours.ask(columns)
        if pons_score(columns, row) != score:
            raise SystemExit(f"{columns}: BitBully scores {score}, but plywise says {row}")
        nodes[columns] = row["nodes"]
        return row["seconds"], seconds

    our_time, their_time = median_round(rounds, positions, time_both)
    return (
        f"{our_time / their_time:.3f} of BitBully's time "
        f"({our_time * 1e3:.3f} ms against {their_time * 1e3:.3f} ms with {driver}; "
        f"{sum(nodes.values()) / len(nodes):,.0f} nodes; means of {len(positions)} positions)"
    )


def main() -> None:
    options = with_rounds(position_arguments(__doc__)).parse_args()
    enter_environment(PEER)
    ours, peer = Plywise(release_program(options.program), "solve", "connect4"), BitBully()
    for name, positions in position_sets(options, SEEDED).items():
        print(f"{name}: {compare(ours, peer, positions, options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
