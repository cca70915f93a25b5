#!/usr/bin/env python3
"""The time to grade a class from Moodle's download, as programs and as functions.

Six students in ten are right. The others make mistakes, which cost more, since a failing tree is
shrunk: one in twenty crashes, and one in a hundred never answers.
"""

import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from support.program import arguments, positive, release_program

SEARCH = """
def negamax(node, depth, alpha, beta):
    if depth == 0 or node.outcome is not None:
        return node.evaluate(), None
    {slip}
    best, choice = {start}, None
    for move in node.legal_moves():
        score = -negamax(node.play(move), depth - 1, -beta, -alpha)[0]
        if score {better} best:
            best, choice = score, move
        alpha = max(alpha, best)
        if {cut}:
            break
    return best, choice

def search(game, depth):
    return negamax(game, depth, -10**9, 10**9)
"""
PROGRAM = """
import json, sys

class Node:
    def __init__(self, tree, path):
        self.tree, self.path = tree, path
        self.outcome = None if isinstance(tree, list) else "over"
    def legal_moves(self):
        return range(len(self.tree))
    def play(self, move):
        return Node(self.tree[move], self.path + [move])
    def evaluate(self):
        visited.append(self.path)
        return self.tree * (-1) ** len(self.path)

for line in sys.stdin:
    visited = []
    value, move = search(Node(json.loads(line)["tree"], []), 99)
    print(json.dumps({"value": value, "move": move, "visited": visited}), flush=True)
"""
RIGHT = {"slip": "", "start": "-10**9", "better": ">", "cut": "alpha >= beta"}
# Of a hundred students, how many get each diagnosis, and for what.
CLASS: list[tuple[int, str | None, dict[str, str]]] = [
    (60, None, {}),
    (12, "no-pruning", {"cut": "False"}),
    (11, "initial-value", {"start": "0"}),
    (11, "bound-as-value", {"better": ">="}),
    (5, "crash", {"slip": "assert len(node.legal_moves()) != 3"}),
    (1, "timeout", {"slip": "while True: pass"}),
]
STUDENTS = [(diagnosis, slips) for count, diagnosis, slips in CLASS for _ in range(count)]
WAYS = {
    "programs": (PROGRAM, []),
    "functions": ("", ["--function", "search"]),
    "functions on connect4": ("", ["--function", "search", "--game", "connect4"]),
}


def seconds_to_grade(command: list[str], count: int, ending: str) -> float:
    # A stride that is prime to 100 mixes the kinds, so that a small class has several.
    students = [STUDENTS[37 * number % len(STUDENTS)] for number in range(count)]
    with tempfile.TemporaryDirectory() as scratch:
        download = Path(scratch, "download.zip")
        with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, (_, slips) in enumerate(students):
                folder = f"Student {number}_{number + 1}_assignsubmission_file"
                archive.writestr(f"{folder}/work.py", SEARCH.format(**RIGHT | slips) + ending)
                archive.writestr(f"{folder}/report.pdf", "%PDF-1.4")
        command = [*command, "--submissions", str(download), "--out", f"{scratch}/marks"]
        began = time.perf_counter()
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        seconds = time.perf_counter() - began
    rows = sorted(map(json.loads, done.stdout.splitlines()), key=lambda row: int(row["id"]))
    if [row.get("diagnosis") for row in rows] != [diagnosis for diagnosis, _ in students]:
        sys.exit("the diagnoses are wrong")
    return seconds


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--students", type=positive, default=300, metavar="N")
    options = parser.parse_args()
    command = [str(release_program(options.program)), "--json", "grade", "alphabeta", "--jobs", "2"]
    for way, (ending, flags) in WAYS.items():
        seconds = seconds_to_grade([*command, *flags], options.students, ending)
        print(f"{options.students} {way}, two at a time: {seconds:.1f} s")


if __name__ == "__main__":
    main()
