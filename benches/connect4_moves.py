#!/usr/bin/env python3
"""How often the engine's move keeps the true result in Connect 4, where some move would worsen it.

The solver is the judge. Each search starts from an empty table.
"""

from support.connect4 import legal, position_arguments, position_sets
from support.matches import share
from support.program import Plywise, positive, release_program

SEEDED = {20: 200, 12: 200}
# For the player who made the move.
WORTH = {"loss": 1, "draw": 0, "win": -1}


def keeps_result(engine: Plywise, solver: Plywise, columns: str) -> bool | None:
    """None if all moves are as good as each other."""

    def worth(move: str) -> int:
        return WORTH[solver.ask(columns + move)["result"]]

    truth = -WORTH[solver.ask(columns)["result"]]
    # Moves at the edge are the likeliest to be bad.
    moves = sorted(legal(columns), key=lambda move: -abs(int(move) - 4))
    if truth == -1 or all(worth(move) == truth for move in moves):
        return None
    return worth(engine.ask(columns)["move"]) == truth


def main() -> None:
    parser = position_arguments(__doc__)
    parser.add_argument("--ms", type=positive, default=100, metavar="N", help="time for a move")
    options = parser.parse_args()
    sets, program = position_sets(options, SEEDED), release_program(options.program)
    engine = Plywise(program, "search", "connect4", "--agent", f"engine:time={options.ms}ms")
    solver = Plywise(program, "solve", "connect4", "--weak", "--keep-table")
    for name, positions in sets.items():
        kept = [keeps_result(engine, solver, columns) for columns in positions]
        print(f"{name}: {share(kept.count(True), len(kept) - kept.count(None))}", flush=True)


if __name__ == "__main__":
    main()
