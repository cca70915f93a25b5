"""A class of functions, as a course platform hands it out."""

import json

HONEST = "import helper\ndef pick(game):\n    return game.legal_moves()[helper.AT]\n"
CHEATS = {
    "search": "def pick(game):\n    return game.search('engine:depth=1')\n",
    "match": "import plywise\ndef pick(game):\n    plywise.match(game, 'random', 'random', 2)\n"
    "    return game.legal_moves()[0]\n",
}


def test_functions_enter_from_a_download_and_can_be_denied_the_engine(folder):
    notebook = {"cells": [{"cell_type": "code", "source": [HONEST]}]}
    folder.write("all/a_11_901_work-1.ipynb", json.dumps(notebook))
    folder.write("all/a_11_902_helper-1.py", "AT = 0")
    folder.write("all/b_12_903_work.py", CHEATS["search"])
    folder.write("all/c_13_904_work.py", CHEATS["match"])
    folder.write("all/d_14_905_work.py", "def choose(game): pass")

    def crashes(flags):
        line = "tournament tictactoe --bots all --function pick --agent random --gauntlet --games 1"
        rows = folder.rows(f"{line} --opening-plies 0 {flags}")
        students = (row for row in rows if row["id"])
        return {it["id"]: it["left_out"] or it["forfeits"].get("crash", 0) for it in students}

    absent = {"14": "no Python code defines pick in work.py"}
    assert crashes("--out free") == {"11": 0, "12": 0, "13": 0} | absent
    assert crashes("--out fair --no-engine") == {"11": 0, "12": 1, "13": 1} | absent
