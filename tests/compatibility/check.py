"""Compares a part of the public interface with the release's, or renews the release's listing.

A listing has one fact on each line. Every released line must still be true, so a removal or a
change fails and an addition passes. Where an addition would break a program, as a new required
argument does, one line names the whole set.
"""

import argparse
import difflib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import flags
import json_fields
import python_api
import rust_api

RELEASED = Path(__file__).parent / "released"
LISTINGS: dict[str, Callable[[], Iterable[str]]] = {
    "rust": lambda: rust_api.listing(released("rust")),
    "flags": flags.listing,
    "json": json_fields.commands,
    "routes": json_fields.routes,
    "python": python_api.listing,
}


def released(part: str) -> set[str]:
    return set((RELEASED / f"{part}.txt").read_text(encoding="utf-8").splitlines())


def holds(part: str, *, renew: bool) -> bool:
    """Prints each broken promise, with the new line that is most like it."""
    promised, current = released(part), set(LISTINGS[part]())
    broken, added = promised - current, current - promised
    for line in sorted(broken):
        print(f"- {line}")
        for similar in difflib.get_close_matches(line, added, n=1, cutoff=0.8):
            print(f"+ {similar}")
    print(f"{part}: {len(promised & current)} kept, {len(broken)} broken, {len(added)} new")
    if renew and not broken:
        text = "".join(f"{line}\n" for line in sorted(current))
        (RELEASED / f"{part}.txt").write_text(text, encoding="utf-8", newline="\n")
    return not broken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=LISTINGS)
    parser.add_argument("--renew", action="store_true", help="promise the new lines too")
    arguments = parser.parse_args()
    results = [holds(part, renew=arguments.renew) for part in arguments.parts]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
