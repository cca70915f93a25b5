#!/usr/bin/env python3
"""The referee's own time and memory in a round robin of 100 bots, on Linux.

Each bot is a shell script that plays the first legal move, and is started anew for each game.
The referee's time is the CPU time of its process alone, for everything: starting and ending
bots, pipes, rules, storing games and writing the reports.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.program import arguments, release_program

BOT = """#!/bin/sh
while read -r turn; do
    legal=${turn#*'"legal":["'}
    echo "${legal%%'"'*}"
done
"""


def run(command: list[str]) -> tuple[float, float]:
    """Return the command's own CPU seconds and its peak memory in MB."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as referee:
        # Until it is waited for, its times can be read apart from its children's.
        os.waitid(os.P_PID, referee.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{referee.pid}/stat").read_text().rpartition(")")[2].split()
        _, status, usage = os.wait4(referee.pid, 0)
    if status != 0:
        sys.exit("the tournament failed")
    ticks = int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK"), usage.ru_maxrss / 1024


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--entrants", type=int, default=100, metavar="N")
    options = parser.parse_args()
    entrants, program = options.entrants, release_program(options.program)
    with tempfile.TemporaryDirectory() as scratch:
        bots, out = Path(scratch, "bots"), Path(scratch, "out")
        bots.mkdir()
        for number in range(entrants):
            (bots / f"bot{number}").write_text(BOT)
            (bots / f"bot{number}").chmod(0o755)
        command = [str(program), "tournament", "connect4", "--games", "2"]
        began = time.perf_counter()
        seconds, megabytes = run([*command, "--bots", str(bots), "--out", str(out)])
        elapsed = time.perf_counter() - began
        lines = (out / "results/shard-1-of-1.jsonl").read_text().splitlines()
    games = [json.loads(line) for line in lines]
    if any(game["forfeit"] for game in games):
        sys.exit("a bot forfeited")
    moves = sum(pace["moves"] for game in games for pace in game["pace"])
    print(
        f"{entrants} entrants, {len(games):,} games, {moves:,} moves in {elapsed:.0f} s: "
        f"the referee took {1000 * seconds / moves:.3f} ms a move and at most {megabytes:.0f} MB"
    )


if __name__ == "__main__":
    main()
