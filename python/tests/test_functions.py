"""Functions as agents: in a process of their own, and under a clock in the caller's."""

import json
import math
import threading
import time
from pathlib import Path

import pytest

import plywise

NOISY = """
    import os, sys, plywise, helper
    print("loading", sys.stdin.read())

    def choose(game):
        print("thinking")
        os.write(1, b"hard\\n")
        assert 0 < plywise.time_left() <= 30
        return helper.first(game)

    if __name__ == "__main__":
        sys.exit("run as a program")
"""


def forfeits(folder, game, agent, time="30s"):
    [row] = folder.rows(f"match {game} {agent} random --games 2 --opening-plies 2 --time {time}")
    return {reason: count for reason, count in row["forfeits"][0].items() if count}


@pytest.mark.parametrize("game", ["tictactoe", "connect4:width=4,height=4 --position 12", "nim.py"])
def test_a_function_plays_whatever_it_prints(folder, game):
    folder.write("bots/random.py", NOISY)
    folder.write("bots/helper.py", "def first(game): return game.legal_moves()[0]")
    assert forfeits(folder, game, "py:bots/random.py") == {}


def test_a_function_of_a_notebook_plays(folder):
    texts = [
        "%matplotlib inline\n!pip install nothing\nlen?",
        "%%bash\nexit 1",
        "assert False",
        "%%time\nif True:\n    %time base = 11\ncolumn = (base\n% 7)",
        "def mine(game):\n    display(game)\n    return column",
    ]
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in texts]
    folder.write("work.ipynb", json.dumps({"cells": cells}))
    assert plywise.game("connect4").search("py:work.ipynb:mine").move == "4"


@pytest.mark.parametrize(
    ("body", "reason"),
    [("time.sleep(0.4)", "timeout"), ("return ''", "illegal"), ("input()", "crash")],
)
def test_a_function_forfeits_from_its_first_move(folder, body, reason):
    folder.write("bot.py", f"import time\ndef choose(game): {body}")
    limit = "10ms" if reason == "timeout" else "30s"
    assert forfeits(folder, "connect4", "py:bot.py", limit) == {reason: 2}


def test_a_missing_function_is_named(folder):
    folder.write("bot.py", "def pick(game): pass")
    with pytest.raises(ValueError, match=r"bot\.py has no function choose; it has pick"):
        plywise.game("connect4").search("py:bot.py")


def test_a_file_that_enters_itself_is_told_how_to_stop(folder):
    folder.write("bot.py", "import plywise\nplywise.match('connect4', 'py:bot.py', 'random')")
    assert "__main__" in folder.run("search connect4 --agent py:bot.py").stderr


def spin(_):
    while True:
        pass


@pytest.mark.parametrize("slow", [lambda _: time.sleep(3600), spin])
def test_a_function_in_this_process_is_held_to_the_clock(slow):
    with pytest.warns(UserWarning, match="2 of 2 games were forfeited.*within 10ms"):
        assert plywise.match("connect4", slow, "random", 2, time="10ms").losses == 2


@pytest.mark.parametrize("work", [spin, lambda game: game.search("minimax:depth=30")])
def test_a_function_that_overruns_is_ended(work):
    threads = []

    def slow(game):
        threads.append(threading.current_thread())
        work(game)

    with pytest.warns(UserWarning):
        plywise.match("connect4", slow, "random", 1, time="50ms")
    threads[0].join(30)
    assert not threads[0].is_alive()


def test_a_closure_knows_its_time_and_its_exception_ends_the_match():
    seen = []

    def choose(game):
        seen.append(plywise.time_left())
        return game.legal_moves()[0] if len(seen) < 3 else 1 / 0

    with pytest.raises(ZeroDivisionError):
        plywise.match("connect4", choose, "random", time="30s")
    assert all(0 < left <= 30 for left in seen)
    assert plywise.time_left() == math.inf


def test_a_match_leaves_no_subreaper_behind(folder):
    if not Path("/proc/self").exists():
        pytest.skip("only Linux has subreapers")
    import ctypes

    folder.write("bot.py", "def choose(game): return game.legal_moves()[0]")
    plywise.match("tictactoe", "py:bot.py", "random", 2, jobs=2)
    get_child_subreaper, answer = 37, ctypes.c_int(-1)
    ctypes.CDLL(None).prctl(get_child_subreaper, ctypes.byref(answer), 0, 0, 0)
    assert answer.value == 0
