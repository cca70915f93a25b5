"""Class lists, deepening and the autograder, from the package's command."""

import json
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

import pytest

SEARCHES = """
    import math, time

    def search(game, depth, alpha=-math.inf, beta=math.inf, end=math.inf):
        if time.time() > end:
            raise TimeoutError
        if depth == 0 or game.outcome:
            return game.evaluate(), None
        best = -math.inf, None
        for move in game.legal_moves():
            value = -search(game.play(move), depth - 1, -beta, -max(alpha, best[0]), end)[0]
            best = (value, move) if value > best[0] else best
            if value >= beta:
                break
        return best

    def deepen(game, seconds):
        end = time.time() + seconds
        try:
            for depth in range(1, 30):
                found = search(game, depth, end=end)
        except TimeoutError:
            pass
        return found

    def by_seconds(game, seconds):
        return search(game, int(seconds) + 2)
"""


def test_deepening_needs_a_clock(folder):
    folder.write("work.py", SEARCHES)
    line = "grade deepening --time 60s --function {} -- work.py"
    assert folder.rows(line.format("deepen"))[0]["passed"]
    assert folder.rows(line.format("by_seconds"), status=1)[0]["diagnosis"] == "stops-early"


def read_class(folder, text):
    folder.write("class.csv", text)
    done = folder.run("--json worksheet minimax --names class.csv --out sheets")
    assert done.returncode == 0, done.stderr
    rows = map(json.loads, done.stdout.splitlines())
    return [(row["name"], row.get("id")) for row in rows], done.stderr


@pytest.mark.parametrize(
    ("titles", "row", "warning"),
    [
        ("Student #,Last Name,First Name", "{id},{last},{first}", ""),
        ("Student #,Name", "{id},{first} {last}", ""),
        ("Name,UID,Email", "{first} {last},{id},{id}@example.org", ""),
        ("Nom,Prénom,Numéro étudiant", "{last},{first},{id}", ""),
        ("Name,ID number,Username", "{first} {last},,{id}", ""),
        ("Name,Year,Campus card", "{first} {last},2024,{id}", "'campus card' is taken"),
        ("Student ID,Legal Name,Major,Level", "{id},{first} {last},CS,Junior", "'legal name';"),
        ("ID;Imię;Nazwisko", "{id};{first};{last}", "'imię' and 'nazwisko'"),
    ],
)
def test_a_class_list_keeps_its_ids(folder, titles, row, warning):
    rows = row.format(first="A", last="B", id="0071"), row.format(first="C", last="D", id="72")
    people, errors = read_class(folder, "\n".join([titles, *rows]))
    assert people == [("A B", "0071"), ("C D", "72")]
    assert warning in errors if warning else not errors


def test_a_table_without_ids_gets_a_warning_and_a_list_gets_none(folder):
    people, errors = read_class(folder, "Name,Login\nA,first\nB,second\n")
    assert people == [("A", None), ("B", None)]
    assert "no column of IDs" in errors
    people, errors = read_class(folder, "A\nSid\nB\n")
    assert people == [("A", None), ("Sid", None), ("B", None)]
    assert "IDs" not in errors


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="Gradescope's system"
)
def test_the_autograder_runs_on_a_python_without_packages(folder):
    folder.write("submission/work.py", SEARCHES)
    line = "grade value:points=3 --function search --game nim.py --time 60s --autograder source"
    done = folder.run(line)
    assert (done.returncode, done.stderr) == (0, "")
    venv.create("bare", symlinks=True)
    Path("results").mkdir()
    path = f"{Path('bare/bin').absolute()}:{os.defpath}"
    subprocess.run(["source/run_autograder"], env={"PATH": path}, check=True)
    assert json.loads(Path("results/results.json").read_text(encoding="utf-8"))["score"] == 3
