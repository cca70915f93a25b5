"""The optional methods of a game in Python."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

import numpy as np
import pytest
from nim import Nim

import plywise
from plywise.starters.isolation import Isolation


class Grid:
    """A position is its rows and its mover, and nobody ever wins."""

    def __init__(self, rows, moves=None, **more):
        """`moves` gives the cells that each move sets."""
        self.rows, self.changes = rows, moves or {"pass": {}}
        vars(self).update(more)

    def start(self):
        return self.rows, 0

    def to_move(self, position):
        return position[1]

    def moves(self, _):
        return list(self.changes)

    def play(self, position, move):
        rows = [list(row) for row in position[0]]
        for (row, column), mark in self.changes[move].items():
            rows[row][column] = mark
        return rows, 1 - position[1]

    def outcome(self, _):
        return None

    def board(self, position):
        return position[0]


def cells(rules):
    points = plywise.game(rules)._scene()["board"]["points"]
    return [
        it["text"] or (it["piece"] and "{owner} {shape}".format(**it["piece"])) for it in points
    ]


def clicks(rules):
    scene = plywise.game(rules)._scene()
    names = [point["name"] for point in scene["board"]["points"]]
    return {
        it["move"]: " ".join(f"{click['action']} {names[click['point']]}" for click in it["clicks"])
        for it in scene["legal"]
    }


DISCS = ["first disc", "second disc", None]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Grid(["Xo.#"]), ["first cross", "second nought", None, "#"]),
        (Grid([["X", "O"]], players=("O", "X")), ["second cross", "first nought"]),
        (Grid([[1, 2, 0]]), DISCS),
        (Grid(np.array([[1.0, -1.0, 0.0]])), DISCS),
        (Grid([[0, 1, None]]), DISCS),
        (Grid([["first", "second", ""]]), DISCS),
        (Grid(["bW "], players=("Black", "White")), DISCS),
        (Grid([[4, 1, 0]]), ["4", "1", "0"]),
        (Grid([[2, 1, 0]], pieces={}), ["2", "1", "0"]),
        (Grid(["kx"], pieces={"k": "second king"}), ["second king", "x"]),
    ],
)
def test_cells_are_read_by_the_usual_marks(rules, expected):
    assert cells(rules) == expected


@pytest.mark.parametrize("rows", [[], [1, 2], [[1], [1, 2]], [[[1]]], None])
def test_a_board_that_is_no_grid_is_refused(rows):
    with pytest.raises(ValueError, match=r"board\(.*\) gave .*; expected"):
        str(plywise.game(Grid(rows)))


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Grid([".O.", "..."], {7: {(0, 2): "X", (0, 1): "X"}}), {"7": "put c2"}),
        (
            Grid(["..", "O."], {0: {(0, 0): "X"}, 1: {(1, 1): "X"}}),
            {"0": "drop a2", "1": "drop b1"},
        ),
        (
            Grid(["XO.X"], {"jump": {(0, 0): ".", (0, 1): ".", (0, 2): "X"}, "pass": {}}),
            {"jump": "pick a1 put c1", "pass": ""},
        ),
        (
            Grid(["X..."], {n: {(0, 0): ".", (0, 1): "X", (0, n): "#"} for n in (2, 3)}),
            {"2": "put b1 put c1", "3": "put b1 put d1"},
        ),
        (Grid(["##"], {(0, 0): {(0, 0): ".", (0, 1): "."}}), {"(0,0)": "put a1"}),
        (Grid([[4, 4]], {"sow": {(0, 0): 8, (0, 1): 0}}), {"sow": "put b1"}),
        (Grid(["."], {"x": {(0, 0): "X"}, "o": {(0, 0): "O"}}), {"x": "", "o": ""}),
        (Grid(["X."], clicks=lambda *_: [(0, 0), (0, 1)]), {"pass": "pick a1 put b1"}),
    ],
)
def test_clicks_follow_from_what_a_move_changes(rules, expected):
    assert clicks(rules) == expected


def test_isolation_has_all_that_a_bundled_game_has():
    game = plywise.game(Isolation, moves="d4 a1 c2")
    assert game.position == "......./......./......./...#.../......./..R..../B......"
    assert (game.legal_moves(), game.pieces("first")) == (["b3"], {"c2": "disc"})
    assert "Blue to move" in game._repr_svg_()
    assert "│ # │" in str(game)
    assert plywise.play(game, None)._shown["scene"]["legal"][0]["clicks"][0]["action"] == "put"
    assert game.check(positions=20).topics == plywise.game("tictactoe").check(positions=20).topics
    later = plywise.game(Isolation, game.position).play("b3")
    assert plywise.parse_records(Isolation, later.record())[0].game == later
    assert pickle.loads(pickle.dumps(later)) == later == game.play("b3")
    assert game.search("engine:depth=3").score == game.search("minimax:depth=3").score


def test_searches_go_by_the_payoff():
    class Points(Nim):
        def payoff(self, position):
            return (-2.5, 7)[position[1]]

    game = plywise.game(Points((2,)))
    assert (game.solve().score, game.search("alphabeta:depth=3").score) == (7, 7)
    assert (game.payoff, game.play((0, 1)).play((0, 1)).payoff) == (None, -2.5)
    assert plywise.game("tree", "[3,5]").play(1).payoff == 5
    assert game.check(positions=10)


class Ring:
    """Step along a ring of three cells, or take one of two stones."""

    draw_rules: ClassVar = {"repetition": 2, "move_limit": 5}

    def start(self):
        return 0, 2, 0

    def to_move(self, position):
        return position[2]

    def moves(self, position):
        return ["stay", "step", "take"][: 2 + (position[1] > 0)]

    def play(self, position, move):
        cell, stones, mover = position
        return (cell + (move == "step")) % 3, stones - (move == "take"), 1 - mover

    def outcome(self, _):
        return None

    def progress(self, _, move):
        return move == "take"


@pytest.mark.parametrize(
    "moves", ["stay stay", "step step step step step", "step step take step step step step step"]
)
def test_draw_rules_end_the_game_as_the_referee_does(moves):
    *before, last = moves.split()
    game = plywise.game(Ring, moves=before)
    read = plywise.parse_records(Ring, game.record())[0].game
    assert game.outcome is read.outcome is None
    assert game.play(last).outcome == read.play(last).outcome == "draw"
    assert game.play(last).search().result == "draw"
    assert game.play(last).legal_moves() == []


def test_a_misspelt_draw_rule_is_refused():
    with pytest.raises(ValueError, match="did you mean 'repetition'"):
        plywise.game(type("Typo", (Ring,), {"draw_rules": lambda _: {"repetitions": 3}}))


def test_the_engine_tries_moves_by_their_priority():
    class Ordered(Nim):
        def move_priority(self, _, move):
            return move[1]

    assert plywise.game(Nim((9, 4))).search("engine:depth=1").move == "(0,7)"
    assert plywise.game(Ordered((9, 4))).search("engine:depth=1").move == "(0,9)"


def test_a_search_asks_the_rules_four_questions_for_a_node():
    calls = []

    def counted(name):
        return lambda *arguments: calls.append(name) or getattr(Isolation, name)(*arguments)

    methods = {it: counted(it) for it in ("to_move", "moves", "play", "outcome", "evaluate")}
    methods["outcome"] = lambda *_: calls.append("outcome")
    game = plywise.game(type("Counted", (Isolation,), methods), moves="d4 c3")
    # A game's first positions have their moves listed and played twice.
    game.perft(4)
    calls.clear()
    found = game.play("e6").search("alphabeta:depth=4")
    assert 4 * found.nodes <= len(calls) < 4.2 * found.nodes


def test_data_under_the_name_of_an_optional_method_is_left_alone():
    rules = Nim()
    rules.board, rules.players, rules.pieces = [[1]], 2, 7
    assert str(plywise.game(rules)) == "((1, 2, 4), 0)\nFirst to move"


def test_the_starters_make_a_course(folder):
    folder.write("isolation_bot.py", "# mine")
    copy = [sys.executable, "-m", "plywise.starters"]
    assert "Kept isolation_bot.py" in subprocess.check_output(copy, text=True)
    bot = plywise.starters.__path__[0] + "/isolation_bot.py"
    played = folder.rows(f"match isolation.py 'py:{bot}' random --games 2")[-1]
    assert (played["games"], played["forfeits"][0].get("crash", 0)) == (2, 0)
    search = "search isolation.py --moves 'd4 a1' --agent {}:depth=2"
    scores = [folder.rows(search.format(it))[-1]["score"] for it in ("engine", "minimax")]
    assert scores[0] == scores[1] != 0
    refused = folder.run("show isolation.py --position ...")
    assert (refused.returncode, "expected 7 rows" in refused.stderr) == (2, True)


def test_pip_brings_the_starters_that_are_programs(folder):
    subprocess.check_output([sys.executable, "-m", "plywise.starters"])
    programs = list((Path(__file__).parents[2] / "starters").glob("*.py"))
    assert programs
    # The package has copies, since a checkout on Windows has no links.
    for program in programs:
        assert Path(program.name).read_bytes() == program.read_bytes()
    assert folder.rows("grade minimax -- search.py")[0]["passed"]


@pytest.mark.parametrize(
    "method", ["board(self, at): return [at[0]]", "features(self, at): return at[0]"]
)
def test_networks_learn_from_a_board_or_from_features(folder, method):
    folder.write("mine.py", f"import nim\nclass Mine(nim.Nim):\n    def {method}\n")
    folder.rows("evolve mine.py --generations 1 --population 4 --games 2 --out net.json")
    assert folder.rows("search mine.py --agent net:file=net.json")[-1]["move"].startswith("(")
