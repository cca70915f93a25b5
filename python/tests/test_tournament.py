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
    folder.write("all/a_11_9001_work-1.ipynb", json.dumps(notebook))
    folder.write("all/a_11_9002_helper-1.py", "AT = 0")
    folder.write("all/b_12_9003_work.py", CHEATS["search"])
    folder.write("all/c_13_9004_work.py", CHEATS["match"])
    folder.write("all/d_14_9005_work.py", "def choose(game): pass")

    def crashes(flags):
        line = "tournament tictactoe --bots all --function pick --agent random --gauntlet --games 1"
        rows = folder.rows(f"{line} --opening-plies 0 {flags}")
        students = (row for row in rows if row["id"])
        return {it["id"]: it["left_out"] or it["forfeits"].get("crash", 0) for it in students}

    absent = {"14": "no Python code defines pick in work.py"}
    assert crashes("--out free") == {"11": 0, "12": 0, "13": 0} | absent
    assert crashes("--out fair --no-engine") == {"11": 0, "12": 1, "13": 1} | absent


def test_a_bot_and_the_game_each_import_their_own_modules(folder):
    game = """
        import early
        from nim import Nim
        class Checked(Nim):
            def play(self, position, move):
                import early, late
                assert early.OWNER == late.OWNER == "game"
                return super().play(position, move)
    """
    bot = """
        import early, unused
        def choose(game):
            game.play(game.legal_moves()[0])
            import late
            assert early.OWNER == late.OWNER == unused.OWNER == "bot"
            return game.legal_moves()[0]
    """
    folder.write("checked.py", game)
    folder.write("all/a/bot.py", bot)
    for name in ("early", "late", "unused"):
        folder.write(f"{name}.py", "OWNER = 'game'")
        folder.write(f"all/a/{name}.py", "OWNER = 'bot'")
    line = "tournament checked.py --bots all --function choose --agent random --gauntlet --games 2"
    rows = folder.rows(f"{line} --opening-plies 0 --out out")
    assert [(it["games"], it["forfeits"]) for it in rows if it["name"] == "a"] == [(2, {})]
