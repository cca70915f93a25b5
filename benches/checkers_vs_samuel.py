#!/usr/bin/env python3
"""Checkers against samuel at a fixed depth, with 4-piece tables on both sides and no books.

In each block of games, plywise gets the mean CPU time that samuel has taken for a move so far. One
game of samuel against itself gives the first mean.
"""

import random
import statistics
import tempfile
from pathlib import Path

from support.matches import BLOCK, Totals, blocks, bot_agent, match, match_arguments, read_table
from support.peers import PEERS, enter_environment
from support.program import positive, release_program, run

PEER = "samuel==0.1.9"
BOT = Path(__file__).with_name("samuel_bot.py")


def read_ballots(file: Path) -> list[str]:
    """In a seeded order, and without those that are barred as lost."""
    ballots = [row["moves"] for row in read_table(file, "moves") if row.get("deck") != "barred"]
    return random.Random(0).sample(ballots, len(ballots))


def main() -> None:
    parser = match_arguments(__doc__)
    parser.add_argument(
        "ballots",
        nargs="?",
        type=Path,
        help="a table of openings with the column 'moves'; without it, three random plies",
    )
    parser.add_argument("--depth", type=positive, default=15, metavar="N", help="samuel's")
    options = parser.parse_args()
    ballots = read_ballots(options.ballots) if options.ballots else []
    enter_environment(PEER)
    program, tables, totals = release_program(options.program), PEERS / "checkers-4", Totals()
    run(program, "endgame", "build", "checkers", "--pieces", "4", "--dir", tables)

    with tempfile.TemporaryDirectory() as folder:
        log, openings = Path(folder) / "seconds", Path(folder) / "openings"
        samuel = bot_agent(BOT, str(options.depth), str(log))

        def mean_ms() -> int:
            return max(1, round(1000 * statistics.fmean(map(float, log.read_text().split()))))

        match(program, "checkers", (samuel, samuel), "--games", "1", "--max-plies", "100")
        for number, flags in enumerate(blocks(options)):
            first = number * BLOCK // 2 % max(1, len(ballots))
            openings.write_text("\n".join(ballots[first:] + ballots[:first]))
            flags += ["--openings", str(openings)] if ballots else ["--opening-plies", "3"]
            given = mean_ms()
            ours = f"auto:time={given}ms,endgames={tables}"
            totals.add(match(program, "checkers", (ours, samuel), *flags))
            print(f"{totals}; given {given} ms, samuel's mean {mean_ms()} ms", flush=True)


if __name__ == "__main__":
    main()
