#!/usr/bin/env python3
"""Mühle with one removal for a double mill, against OpenSpiel's C++ MCTS bot at equal time."""

from pathlib import Path

from support.matches import Totals, blocks, bot_agent, match, match_arguments
from support.peers import enter_environment
from support.program import positive, release_program

PEER = "open_spiel==2.0.2"
BOT = Path(__file__).with_name("openspiel_bot.py")
# OpenSpiel calls a draw after 200 turns.
MAX_PLIES = 190


def main() -> None:
    parser = match_arguments(__doc__)
    parser.add_argument("--ms", type=positive, default=100, metavar="N", help="time for a move")
    options = parser.parse_args()
    enter_environment(PEER)
    program, totals = release_program(options.program), Totals()
    agents = (f"engine:time={options.ms}ms", bot_agent(BOT, str(options.ms)))
    for flags in blocks(options):
        totals.add(match(program, "muehle:double=1", agents, "--max-plies", str(MAX_PLIES), *flags))
        print(totals, flush=True)


if __name__ == "__main__":
    main()
