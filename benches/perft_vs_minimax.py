#!/usr/bin/env python3
"""Connect 4 perft, bulk counted on one thread: plywise beside the minimax crate's own Connect 4."""

import subprocess

from support.connect4 import position_arguments, position_sets
from support.peers import minimax_peer
from support.program import Plywise, release_program
from support.timing import median_round, with_rounds

SEEDED = {0: 1, 8: 3}

MAIN = """
fn main() {
    let words: Vec<String> = std::env::args().collect();
    minimax::perft::<connect4::Game>(&mut board(&words[2]), words[1].parse().unwrap(), false);
}
"""


def compare(ours: Plywise, peer: list[str], positions: list[str], rounds: int) -> str:
    counts = {}

    def time_both(columns: str) -> tuple[float, float]:
        row = ours.ask(columns)
        # The crate prints a line for each depth: depth, count, time, thousands a second.
        _, count, _, rate = subprocess.check_output([*peer, columns]).splitlines()[-1].split()
        if int(count) != row["count"]:
            raise SystemExit(f"{columns}: the crate counts {int(count)}, but plywise says {row}")
        counts[columns] = row["count"]
        return row["seconds"], int(count) / max(float(rate) * 1e3, 1)

    our_time, their_time = median_round(rounds, positions, time_both)
    millions = sum(counts.values()) / len(counts) / 1e6
    return (
        f"{their_time / our_time:.2f} times faster than the minimax crate "
        f"({millions / our_time:.0f}M leaves/s against {millions / their_time:.0f}M)"
    )


def main() -> None:
    parser = with_rounds(position_arguments(__doc__))
    parser.add_argument("--depth", type=int, default=11)
    options = parser.parse_args()
    ours = Plywise(release_program(options.program), "perft", "connect4", str(options.depth))
    peer = [str(minimax_peer("minimax-perft", MAIN)), str(options.depth)]
    for name, positions in position_sets(options, SEEDED).items():
        print(f"{name}: {compare(ours, peer, positions, options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
