#!/usr/bin/env python3
"""MCTS simulations per second on one thread: plywise beside the minimax crate's own Connect 4.

The crate is timed expanding a leaf on its first visit, as it does by default, and on its second,
as plywise does.
"""

import subprocess
from functools import partial

from support.connect4 import position_arguments, position_sets
from support.peers import minimax_peer
from support.program import Plywise, release_program
from support.timing import median_round, with_rounds

SEEDED = {0: 1}
# The crate's playouts from a leaf before it is expanded.
SETTINGS = {"by default": 0, "expanding later": 1}

MAIN = """
fn main() {
    use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy};

    let words: Vec<String> = std::env::args().collect();
    let options = MCTSOptions::default()
        .with_num_threads(1)
        .with_rollouts_before_expanding(words[2].parse().unwrap());
    let mut search = MonteCarloTreeSearch::<connect4::Game>::new(options);
    search.set_max_rollouts(words[1].parse().unwrap());
    let (board, began) = (board(&words[3]), std::time::Instant::now());
    search.choose_move(&board);
    println!("{}", began.elapsed().as_secs_f64());
}
"""


def main() -> None:
    parser = with_rounds(position_arguments(__doc__))
    parser.add_argument("--simulations", type=int, default=100_000)
    options = parser.parse_args()
    count, peer = options.simulations, minimax_peer("minimax-mcts", MAIN)
    agent = f"mcts:nodes={count}"
    ours = Plywise(release_program(options.program), "search", "connect4", "--agent", agent)

    def time_both(playouts: int, columns: str) -> tuple[float, float]:
        row = ours.ask(columns)
        if row["nodes"] != count:
            raise SystemExit(f"{columns} is proven before the simulations are used up")
        run = [str(peer), str(count), str(playouts), columns]
        return row["seconds"], float(subprocess.check_output(run))

    for name, positions in position_sets(options, SEEDED).items():
        for setting, playouts in SETTINGS.items():
            timer = partial(time_both, playouts)
            our_time, their_time = median_round(options.rounds, positions, timer)
            print(
                f"{name}: {their_time / our_time:.2f} times faster than the crate {setting} "
                f"({count / our_time:,.0f} simulations/s against {count / their_time:,.0f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
