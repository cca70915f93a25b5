"""What the benchmarks share: the program, the peers, positions and the median of rounds."""

import argparse
import json
import random
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "target" / "peers"
HEIGHT = 6

MINIMAX_MANIFEST = """[package]
name = "{name}"
edition = "2021"

[dependencies]
minimax = "={version}"

[workspace]
"""

MINIMAX_PRELUDE = """#![allow(warnings)]
#[path = {example}]
mod connect4;

fn board(columns: &str) -> connect4::Board {{
    columns.bytes().fold(Default::default(), |mut board, column| {{
        let place = connect4::Place {{ col: column - b'1' }};
        <connect4::Game as minimax::Game>::apply(&mut board, place).unwrap()
    }})
}}
"""

Row = dict[str, Any]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        help="positions as the columns played, one a line; without any, seeded ones are made",
    )
    parser.add_argument("--first", type=int, metavar="N", help="use N positions of each set")
    parser.add_argument("--rounds", type=int, default=3, metavar="N")
    parser.add_argument("--program", type=Path, help="a plywise binary, in place of a new build")
    return parser


def cargo_metadata() -> Row:
    command = ["cargo", "metadata", "--locked", "--format-version", "1"]
    metadata: Row = json.loads(subprocess.check_output(command, cwd=ROOT))
    return metadata


def release_program(given: Path | None) -> Path:
    """The build that users get."""
    if given:
        return given
    subprocess.run(["cargo", "build", "--release", "--bin", "plywise"], cwd=ROOT, check=True)
    return Path(cargo_metadata()["target_directory"]) / "release" / "plywise"


def enter_environment(requirement: str) -> None:
    """Installs a peer from PyPI, and runs this script again where it can be imported."""
    environment = PEERS / requirement.partition("=")[0]
    if Path(sys.prefix).resolve() == environment.resolve():
        return
    python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not environment.exists():
        venv.create(environment, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement]
    subprocess.run([python, *install], check=True)
    sys.exit(subprocess.run([python, *sys.argv], check=False).returncode)


def minimax_peer(name: str, main: str) -> Path:
    """A program on the minimax crate's own Connect 4, with the default release profile. The crate
    keeps that game among its examples, so it is compiled from where cargo unpacked the crate."""
    crate = next(each for each in cargo_metadata()["packages"] if each["name"] == "minimax")
    example = Path(crate["manifest_path"]).parent / "examples" / "connect4.rs"
    project = PEERS / name
    (project / "src").mkdir(parents=True, exist_ok=True)
    manifest = MINIMAX_MANIFEST.format(name=name, version=crate["version"])
    (project / "Cargo.toml").write_text(manifest)
    prelude = MINIMAX_PRELUDE.format(example=json.dumps(str(example), ensure_ascii=False))
    (project / "src" / "main.rs").write_text(prelude + main, encoding="utf-8")
    build = ["cargo", "build", "--quiet", "--release", "--target-dir", "target"]
    subprocess.run(build, cwd=project, check=True)
    return project / "target" / "release" / name


class Plywise:
    """A running command that answers one position at a time, each from an empty table."""

    def __init__(self, program: Path, *words: str) -> None:
        self.process = subprocess.Popen(
            [program, "--json", *words, "--positions", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, columns: str) -> Row:
        assert self.process.stdin and self.process.stdout
        print(columns or "start", file=self.process.stdin, flush=True)
        row: Row = json.loads(self.process.stdout.readline())
        if "error" in row:
            raise SystemExit(row["error"])
        return row


def position_sets(options: argparse.Namespace, seeded: dict[int, int]) -> dict[str, list[str]]:
    """The positions of each file, or else as many for each number of stones as `seeded` says."""
    sets = {str(file.name): read_positions(file) for file in options.files} or {
        f"{stones} stones": [quiet_position(stones, seed) for seed in range(count)]
        for stones, count in seeded.items()
    }
    return {name: positions[: options.first] for name, positions in sets.items()}


def read_positions(file: Path) -> list[str]:
    """A score may follow the columns, as in Pascal Pons' test sets."""
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"cannot read {file}: {error}") from error
    positions = [line.split()[0].lower().replace("start", "") for line in lines if line.strip()]
    if not positions or any(set(columns) - set("1234567") for columns in positions):
        raise SystemExit(f"{file}: expected lines of columns from 1 to 7, such as 4453")
    return positions


def quiet_position(stones: int, seed: int) -> str:
    """A random game in which nobody could ever have won at once."""
    chance, columns = random.Random(f"{stones} {seed}"), ""
    while len(columns) < stones:
        safe = [move for move in legal(columns) if not can_win(columns + move)]
        columns = columns + chance.choice(safe) if safe else ""
    return columns


def legal(columns: str) -> list[str]:
    return [move for move in "1234567" if columns.count(move) < HEIGHT]


def can_win(columns: str) -> bool:
    def cell(move: str, ply: int) -> int:
        return 1 << (int(move) * (HEIGHT + 1) + columns[:ply].count(move))

    own = sum(cell(columns[ply], ply) for ply in range(len(columns) % 2, len(columns), 2))
    boards = [own | cell(move, len(columns)) for move in legal(columns)]
    steps = (1, HEIGHT, HEIGHT + 1, HEIGHT + 2)
    return any(b & b >> s & b >> 2 * s & b >> 3 * s for b in boards for s in steps)


def median_round(
    rounds: int, positions: list[str], time_both: Callable[[str], tuple[float, float]]
) -> tuple[float, float]:
    """The two mean times of the round whose ratio is the median. Each position is timed on both
    sides in turn, so that a slow spell of the machine slows both."""
    means = []
    for _ in range(rounds):
        first, second = zip(*(time_both(columns) for columns in positions), strict=True)
        means.append((sum(first) / len(positions), sum(second) / len(positions)))
    return sorted(means, key=lambda pair: pair[0] / pair[1])[len(means) // 2]
