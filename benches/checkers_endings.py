#!/usr/bin/env python3
"""Won endings of kings: the engine without tables against a defender that has them.

The positions are seeded, and a draw by repetition or by the move limit is a failure.
"""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from support.matches import match, share
from support.peers import PEERS
from support.program import Plywise, arguments, positive, release_program, run

ENDINGS = [(2, 1), (3, 2)]


def won_positions(solver: Plywise, strong: int, weak: int) -> Iterator[str]:
    """Black is to move, and has no capture."""
    chance = random.Random(f"{strong} {weak}")
    while True:
        kings = [f"K{square}" for square in chance.sample(range(1, 33), strong + weak)]
        position = f"B:W{','.join(kings[strong:])}:B{','.join(kings[:strong])}"
        row = solver.ask(position)
        if row["result"] == "win" and "x" not in row["move"]:
            yield position


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--positions", type=positive, default=100, metavar="N")
    parser.add_argument("--ms", type=positive, default=100, metavar="N", help="time for a move")
    parser.add_argument("--endgames", type=Path, metavar="DIR", help="5-piece tables, if built")
    options = parser.parse_args()
    program, tables = release_program(options.program), options.endgames
    if not tables:
        tables = PEERS / "checkers-5"
        run(program, "endgame", "build", "checkers", "--pieces", "5", "--dir", tables)
    solver = Plywise(program, "solve", "checkers", "--endgames", str(tables))
    agents = (f"engine:time={options.ms}ms", f"engine:depth=1,endgames={tables}")
    for strong, weak in ENDINGS:
        wins = 0
        for position in islice(won_positions(solver, strong, weak), options.positions):
            flags = ("--games", "1", "--opening-plies", "0", "--position", position)
            if match(program, "checkers", agents, *flags)["wins"]:
                wins += 1
            else:
                print(f"not won: {position}", flush=True)
        print(f"{strong} kings against {weak}: {share(wins, options.positions)}", flush=True)


if __name__ == "__main__":
    main()
