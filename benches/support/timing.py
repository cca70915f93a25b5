"""Timing two programs side by side."""

import argparse
from collections.abc import Callable

from .program import positive


def with_rounds(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--rounds", type=positive, default=3, metavar="N")
    return parser


def median_round(
    rounds: int, positions: list[str], time_both: Callable[[str], tuple[float, float]]
) -> tuple[float, float]:
    """The two mean times of the round whose ratio is the median. Each position is timed on both
    sides in turn, so that a slow spell of the machine slows both."""
    means = []
    for _ in range(rounds):
        first, second = zip(*(time_both(position) for position in positions), strict=True)
        means.append((sum(first) / len(positions), sum(second) / len(positions)))
    return sorted(means, key=lambda pair: pair[0] / pair[1])[len(means) // 2]
