"""Connect 4 positions, as the columns played: from files, or seeded."""

import argparse
import random
from pathlib import Path

from .program import arguments, positive

HEIGHT = 6


def position_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = arguments(description)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        help="positions as the columns played, one a line; without any, seeded ones are made",
    )
    parser.add_argument("--first", type=positive, metavar="N", help="use N positions of each set")
    return parser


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
