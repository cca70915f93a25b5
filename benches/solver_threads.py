#!/usr/bin/env python3
"""Exact Connect 4 scores on two threads beside one, for some positions or the empty board."""

from support.connect4 import position_arguments, position_sets
from support.program import Plywise, release_program
from support.timing import median_round, with_rounds

SEEDED = {8: 20, 4: 4}


def compare(one: Plywise, two: Plywise, positions: list[str], rounds: int) -> str:
    nodes = [0, 0]

    def time_both(columns: str) -> tuple[float, float]:
        alone, shared = one.ask(columns), two.ask(columns)
        if alone["score"] != shared["score"]:
            raise SystemExit(f"{columns}: one thread says {alone}, but two say {shared}")
        nodes[0] += alone["nodes"]
        nodes[1] += shared["nodes"]
        return alone["seconds"], shared["seconds"]

    one_time, two_time = median_round(rounds, positions, time_both)
    one_nodes, two_nodes = (total / rounds / len(positions) for total in nodes)
    return (
        f"two threads are {one_time / two_time:.2f} times faster than one "
        f"({two_time:.3f} s against {one_time:.3f} s; {two_nodes:,.0f} nodes against "
        f"{one_nodes:,.0f}; means of {len(positions)} positions)"
    )


def main() -> None:
    parser = with_rounds(position_arguments(__doc__))
    parser.add_argument("--empty", action="store_true", help="solve the empty 7x6 board")
    options = parser.parse_args()
    program = release_program(options.program)
    one, two = (Plywise(program, "solve", "connect4", "--threads", n) for n in "12")
    sets = {"empty board": [""]} if options.empty else position_sets(options, SEEDED)
    for name, positions in sets.items():
        print(f"{name}: {compare(one, two, positions, options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
