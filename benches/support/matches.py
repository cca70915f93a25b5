"""Matches in blocks, their totals, and the bot protocol."""

import argparse
import csv
import json
import math
import os
import shlex
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .program import Row, arguments, positive, run

# Totals are printed after each block, so that an interrupted match still tells something.
BLOCK = 20
# Each player keeps its own time. The referee's limit is only for one that hangs.
PATIENCE = "600s"


def match_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = arguments(description)
    parser.add_argument("--pairs", type=positive, default=100, metavar="N", help="pairs of games")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write the games into this folder")
    return parser


def match(program: Path, game: str, agents: tuple[str, str], *flags: str | Path) -> Row:
    """One game at a time. A forfeit says nothing about strength, so it ends the benchmark."""
    return run(program, "match", game, *agents, "--jobs", "1", "--time", PATIENCE, *flags)[0]


@dataclass
class Totals:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    # The share of the points in each pair of games.
    pairs: list[float] = field(default_factory=list)

    def add(self, row: Row) -> None:
        self.wins += row["wins"]
        self.draws += row["draws"]
        self.losses += row["losses"]
        self.pairs += [kind / 4 for kind, count in enumerate(row["pairs"]) for _ in range(count)]

    def interval(self) -> tuple[float, float]:
        """95%, over pairs. A lost and a won pair are added, as by Agresti and Coull, so that it
        stays wide where all games ended alike."""
        pairs = [0.0, 1.0, *self.pairs]
        mean = sum(pairs) / len(pairs)
        error = math.sqrt(sum((pair - mean) ** 2 for pair in pairs)) / len(pairs)
        return max(0.0, mean - 1.96 * error), min(1.0, mean + 1.96 * error)

    def __str__(self) -> str:
        score, (low, high) = sum(self.pairs) / len(self.pairs), self.interval()
        return (
            f"{2 * len(self.pairs)} games: {self.wins} wins, {self.draws} draws, "
            f"{self.losses} losses; {score:.1%} ({low:.1%} to {high:.1%})"
        )


def blocks(options: argparse.Namespace) -> Iterator[list[str]]:
    """The flags of each block of a match."""
    for seed, played in enumerate(range(0, 2 * options.pairs, BLOCK)):
        games = min(BLOCK, 2 * options.pairs - played)
        out = ["--out", str(options.out)] if options.out else []
        yield ["--games", str(games), "--seed", str(seed), *out]


def bot_agent(script: Path, *words: str) -> str:
    return "cmd:" + shlex.join([sys.executable, str(script), *words])


def serve(choose: Callable[[Row], str]) -> None:
    """Speaks the bot protocol. Whatever a peer prints by itself goes to the log."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as referee:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        for line in sys.stdin:
            print(choose(json.loads(line)), file=referee, flush=True)


def share(hits: int, tries: int) -> str:
    """With Wilson's 95% interval."""
    if tries == 0:
        return "nothing to count"
    z = 1.96
    spread = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4)
    low, high = ((hits + z * z / 2 + sign * spread) / (tries + z * z) for sign in (-1, 1))
    return f"{hits} of {tries}; {hits / tries:.1%} ({low:.1%} to {high:.1%})"


def read_table(file: Path, column: str) -> list[dict[str, str]]:
    """The rows of a file of tab-separated values that have something in `column`."""
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"cannot read {file}: {error}") from error
    rows = [row for row in csv.DictReader(lines, delimiter="\t") if row.get(column)]
    if not rows:
        raise SystemExit(f"{file}: expected tab-separated values with the column '{column}'")
    return rows
