#!/usr/bin/env python3
"""The Mühle puzzles in which the engine proves the win, with one removal for a double mill."""

from pathlib import Path

from support.matches import read_table, share
from support.program import Plywise, arguments, positive, release_program


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("file", type=Path, help="won positions, in a table's column 'position'")
    parser.add_argument("--ms", type=positive, default=1000, metavar="N", help="time for a puzzle")
    parser.add_argument("--endgames", type=Path, metavar="DIR", help="tables for the engine")
    options = parser.parse_args()
    puzzles = read_table(options.file, "position")
    tables = f",endgames={options.endgames}" if options.endgames else ""
    agent = f"engine:time={options.ms}ms{tables}"
    engine = Plywise(
        release_program(options.program), "search", "muehle:double=1", "--agent", agent
    )
    missed = [row for row in puzzles if engine.ask(row["position"])["result"] != "win"]
    for row in missed:
        print(f"missed: {row['position']} (win in {row.get('win_in_moves', '?')} moves)")
    print(share(len(puzzles) - len(missed), len(puzzles)))


if __name__ == "__main__":
    main()
