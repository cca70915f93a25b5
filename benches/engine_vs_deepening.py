#!/usr/bin/env python3
"""The engine against the best textbook search with the classic evaluator, at equal time."""

from support.matches import Totals, blocks, match, match_arguments
from support.program import positive, release_program


def main() -> None:
    parser = match_arguments(__doc__)
    parser.add_argument("game", help="such as muehle or connect4")
    parser.add_argument("--ms", type=positive, default=100, metavar="N", help="time for a move")
    options = parser.parse_args()
    program, totals = release_program(options.program), Totals()
    agents = (f"engine:time={options.ms}ms", f"deepening:eval=classic,time={options.ms}ms")
    for flags in blocks(options):
        totals.add(match(program, options.game, agents, *flags))
        print(totals, flush=True)


if __name__ == "__main__":
    main()
