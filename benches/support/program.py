"""Building and running plywise."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Row = dict[str, Any]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a number above zero, not {text!r}")
    return int(text)


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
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


def run(program: Path, *words: str | Path) -> list[Row]:
    done = subprocess.run([program, "--json", *words], capture_output=True, text=True, check=False)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode != 0 or any(any(row.get("forfeits", [])) for row in rows):
        raise SystemExit(done.stderr)
    return rows


class Plywise:
    """A running command that answers one position at a time, each from an empty table."""

    def __init__(self, program: Path, *words: str) -> None:
        self.process = subprocess.Popen(
            [program, "--json", *words, "--positions", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, position: str) -> Row:
        assert self.process.stdin and self.process.stdout
        print(position or "start", file=self.process.stdin, flush=True)
        row: Row = json.loads(self.process.stdout.readline())
        if "error" in row:
            raise SystemExit(row["error"])
        return row
