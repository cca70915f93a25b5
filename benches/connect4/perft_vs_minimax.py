#!/usr/bin/env python3
"""Connect 4 perft, bulk counted on one thread: plywise beside the minimax crate's own Connect 4.

The crate keeps that game among its examples, so a few lines under target/ compile it from where
cargo unpacked the crate, with the same default release profile.
"""

import json
import subprocess
from pathlib import Path

from support import (
    ROOT,
    Plywise,
    arguments,
    cargo_metadata,
    median_round,
    position_sets,
    release_program,
)

PROJECT = ROOT / "target" / "peers" / "minimax-perft"
SEEDED = {0: 1, 8: 3}

MANIFEST = """[package]
name = "minimax-perft"
edition = "2021"

[dependencies]
minimax = "={version}"

[workspace]
"""

MAIN = """#![allow(warnings)]
#[path = {example}]
mod connect4;
use connect4::{{Board, Game, Place}};

fn main() {{
    let words: Vec<String> = std::env::args().collect();
    let mut board = words[2].bytes().fold(Board::default(), |mut board, column| {{
        <Game as minimax::Game>::apply(&mut board, Place {{ col: column - b'1' }}).unwrap()
    }});
    minimax::perft::<Game>(&mut board, words[1].parse().unwrap(), false);
}}
"""


def build_peer() -> Path:
    crate = next(each for each in cargo_metadata()["packages"] if each["name"] == "minimax")
    example = Path(crate["manifest_path"]).parent / "examples" / "connect4.rs"
    (PROJECT / "src").mkdir(parents=True, exist_ok=True)
    (PROJECT / "Cargo.toml").write_text(MANIFEST.format(version=crate["version"]))
    main_text = MAIN.format(example=json.dumps(str(example), ensure_ascii=False))
    (PROJECT / "src" / "main.rs").write_text(main_text, encoding="utf-8")
    build = ["cargo", "build", "--quiet", "--release", "--target-dir", "target"]
    subprocess.run(build, cwd=PROJECT, check=True)
    return PROJECT / "target" / "release" / "minimax-perft"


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
    parser = arguments(__doc__)
    parser.add_argument("--depth", type=int, default=11)
    options = parser.parse_args()
    ours = Plywise(release_program(options.program), "perft", "connect4", str(options.depth))
    peer = [str(build_peer()), str(options.depth)]
    for name, positions in position_sets(options, SEEDED).items():
        print(f"{name}: {compare(ours, peer, positions, options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
