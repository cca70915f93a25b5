"""Grading, worksheets and tournaments as calls."""

import dataclasses
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest
from nim import Nim

import plywise

STUDENT = Path(__file__).parents[2] / "app" / "tests" / "cli" / "student.py"


def test_a_program_and_a_class_are_graded(folder):
    folder.write("class/ann.py", STUDENT.read_text(encoding="utf-8"))
    folder.write("class/bob.py", "raise ValueError")
    found = plywise.grade("alphabeta", Path("class/bob.py"), time="30s")
    assert (bool(found), found.diagnosis) == (False, "crash")
    grades = plywise.grade("alphabeta", submissions="class", csv="marks.csv", time="30s")
    assert pd.DataFrame(grades).set_index("name").passed.to_dict() == {"ann": True, "bob": False}
    assert Path("marks.csv").exists()


def test_a_function_and_a_class_are_graded_where_they_are():
    def lazy(game, depth):
        return 0, game.legal_moves()[0]

    class Short(Nim):
        def moves(self, position):
            return super().moves(position)[:6]

    found = plywise.grade(["value:points=2", "minimax:points=3"], lazy, time="30s")
    assert (found.max_points, [bool(task) for task in found.tasks]) == (5, [False, False])
    assert found.tasks[0].actual["value"] == 0
    assert "(2,4)" in plywise.grade("rules", Short, game=Nim, time="30s").message


def test_a_worksheet_takes_the_commands_flags(folder):
    sheets = plywise.worksheet("alphabeta", "week", count=2, deep_cutoff=True, seed=7)
    rows = folder.rows("worksheet alphabeta --out same --count 2 --deep-cutoff --seed 7")
    assert [(it.tree, it.value) for it in sheets] == [(it["tree"], it["value"]) for it in rows]
    with pytest.raises(ValueError, match="--cuont"):
        plywise.worksheet("alphabeta", "week", cuont=2)


@pytest.mark.parametrize(
    ("result", "command"),
    [
        (plywise.Grade, "grade table --and value --submissions class"),
        (plywise.Grade, "grade value --function search --game tictactoe -- class/lazy.py"),
        (plywise.Sheet, "worksheet ordering --out week"),
        (
            plywise.Standing,
            "tournament pig --bots class --agent random --gauntlet --games 2 --out t",
        ),
        (plywise.Round, "selfplay tictactoe --layers none --rounds 1 --games 2 --out net.json"),
    ],
)
def test_a_result_has_every_field_that_its_command_prints(folder, result, command):
    folder.write("class/lazy.py", "def search(game, depth): return 0, game.legal_moves()[0]")
    words = [sys.executable, "-m", "plywise", "--json", *command.split()]
    row = json.loads(subprocess.run(words, capture_output=True).stdout.splitlines()[0])
    assert row.keys() <= {field.name for field in dataclasses.fields(result)}


def test_a_tournament_passes_on_the_commands_warnings():
    with pytest.warns(UserWarning) as caught:
        standings = plywise.tournament(Nim((3, 4, 5)), agents=["random", "perfect"], games=1)
    assert sum(it.points for it in standings) == 1
    assert "--games is odd" in str(caught[0].message)


def test_functions_play_a_tournament_of_rules_that_are_in_no_file(folder):
    class Local(Nim):
        pass

    bots = {"Änne": lambda game: game.solve(), "bob": lambda game: game.legal_moves()[0]}
    standings = plywise.tournament(Local((1, 1, 4)), bots, opening_plies=0, games=2, out="out")
    assert [(it.name, it.points) for it in standings] == [("Änne", 2), ("bob", 0)]
    assert Path("out/index.html").exists()


def test_a_tournament_notices_that_its_rules_have_changed(folder):
    settings = {"agents": ["random", "perfect"], "opening_plies": 1, "out": "out"}
    plywise.tournament("nim.py", **settings)
    folder.write("nim.py", Path("nim.py").read_text().replace("(1, 2, 4)", "(1, 2, 5)"))
    with pytest.raises(ValueError, match="the game's file has changed"):
        plywise.tournament("nim.py", **settings)


def test_a_function_in_a_file_plays_rules_that_are_in_none(folder):
    class Local(Nim):
        pass

    folder.write("bot.py", "def choose(game): return game.solve()")
    result = plywise.match(Local((1, 2, 4)), "py:bot.py", "random", 1, opening_plies=0)
    assert (result.wins, result.played[0].moves[0]) == (1, "(2,1)")


def test_a_file_names_a_game_as_it_is_now(folder):
    assert plywise.game("nim.py") == plywise.game("nim.py:Nim")
    folder.write("nim.py", Path("nim.py").read_text().replace("(1, 2, 4)", "(1, 2, 5)"))
    assert plywise.game("nim.py").perft(1) == 8


@pytest.mark.skipif(os.name == "nt", reason="it needs signals and named pipes")
def test_ctrl_c_ends_a_tournament_with_its_bots(folder):
    os.mkfifo("alive")
    folder.write("bot.py", "import time\nalive = open('alive', 'w')\ntime.sleep(600)")

    def interrupt_and_wait():
        with Path("alive").open() as alive:
            signal.raise_signal(signal.SIGINT)
            alive.read()

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    watcher = threading.Thread(target=interrupt_and_wait, daemon=True)
    with pytest.raises(KeyboardInterrupt):
        watcher.start()
        plywise.tournament("connect4", agents=["cmd:bot.py", "random"], jobs=1)
    watcher.join(30)
    assert not watcher.is_alive()
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler
