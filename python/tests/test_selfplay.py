"""Self-play, and networks that are written in Python."""

from pathlib import Path

import numpy as np
import pytest
from nim import Nim

import plywise

SMALL = {"rounds": 2, "games": 3, "simulations": 6, "layers": "windows2x8"}


def even(game):
    return [1] * len(game.legal_moves()), 0


def test_saved_positions_have_the_inputs_that_a_function_can_ask_for(folder):
    rounds = plywise.selfplay("tictactoe", "net.json", save_positions="games.npz", **SMALL)
    assert [(it.round, it.games) for it in rounds] == [(1, 3), (2, 6)]
    saved, start = np.load("games.npz"), plywise.game("tictactoe")
    inputs = plywise.Inputs(start)
    assert saved["inputs"].shape == (len(saved["value"]), *inputs.shape)
    assert list(saved["moves"]) == [*sorted(start.legal_moves()), ""]
    assert np.allclose((saved["policy"] * saved["legal"]).sum(axis=1), 1)
    for grid, legal in zip(saved["inputs"], saved["legal"], strict=True):
        taken = saved["moves"][:-1][~legal[:-1]].tolist()
        marks = sum(np.array(inputs(start.play(move)))[:, :, 1] for move in taken)
        assert np.array_equal(grid[:, :, :2].sum(axis=2), marks + np.zeros((3, 3)))
    with pytest.raises(ValueError, match="for 'tictactoe', not 'connect4'"):
        inputs(plywise.game("connect4"))


def test_rules_in_python_learn(folder):
    rules = Path("nim.py").read_text(encoding="utf-8")
    folder.write(
        "mine.py", rules + "\n    def features(self, position):\n        return position[0]\n"
    )
    assert plywise.selfplay("mine.py", "net.json", **SMALL)[-1].elo is not None
    assert (
        folder.rows("search mine.py --agent puct:file=net.json,nodes=5000")[-1]["result"] == "win"
    )


def test_a_function_guides_searches_traces_and_matches():
    def likes_six(game):
        return {move: 9 if move == "6" else 1 for move in game.legal_moves()}, np.float32(0)

    game = plywise.game("connect4")
    assert game.search("puct:nodes=30", network=likes_six).move == "6"
    assert "(prior 60%)" in str(game.explain("puct:nodes=30", network=likes_six))
    assert plywise.game(Nim()).search("puct:nodes=5000", network=even).result == "win"
    agent = plywise.Agent("puct:nodes=200", network=even)
    assert plywise.match("tictactoe", agent, "random", 6, opening_plies=0).wins >= 4


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (0.5, r"is 0.5; expected \(priors, value\)"),
        (([1, 1], 0), "has 2 priors, but there are 7 legal moves"),
        (({"1": 1}, 0), "no prior of 0 or more for the move '2'"),
        (([-1] * 7, 0), "no prior of 0 or more"),
        (([1] * 7, 30), "has the value 30; expected -1 to 1"),
        (([1] * 7, float("nan")), "has the value nan"),
    ],
)
def test_a_bad_answer_is_named(answer, cause):
    with pytest.raises(ValueError, match=cause):
        plywise.game("connect4").search("puct:nodes=9", network=lambda game: answer)


def test_only_puct_takes_a_network_and_its_exceptions_come_back():
    game = plywise.game("connect4")
    with pytest.raises(ValueError, match="takes no network"):
        game.search("mcts", network=even)
    with pytest.raises(ValueError, match="not an evaluator"):
        plywise.Agent("puct", even)
    with pytest.raises(ZeroDivisionError):
        game.search(network=lambda game: 1 / 0)
