import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
import pytest

import plywise

NAMES = ["muehle:double=1", "tictactoe-swap", "checkers", "connect4", "connect4:width=9,height=12"]


def wander(game, plies):
    dice = random.Random(1)
    while game.to_move and len(game.history) < plies:
        game = game.play(dice.choice(game.legal_moves()))
    return game


def test_a_game_never_changes():
    start = plywise.game("connect4")
    after = start.play("4").play(4)
    assert (start.history, after.history) == ([], ["4", "4"])
    assert (after.to_move, after.outcome) == ("first", None)
    assert after.legal_moves() == list("1234567")
    with pytest.raises(AttributeError):
        after.to_move = "second"


def test_a_finished_game_has_an_outcome_and_no_moves():
    game = plywise.game("connect4", moves="1 2 1 2 1 2 1")
    assert (game.outcome, game.to_move, game.legal_moves()) == ("first", None, [])
    assert game.search().move is None


def test_transpositions_share_a_key_but_other_rules_do_not():
    table = {plywise.game("connect4", moves="1 2 3"): "seen"}
    assert plywise.game("connect4", "321") in table
    assert plywise.game("connect4:full=loss", "321") not in table
    assert plywise.game("connect4") != "connect4"


def test_history_draws_and_survives_pickling():
    start = plywise.game("checkers", "W:WK29:BK4")
    nearly = plywise.game("checkers", "W:WK29:BK4", "29-25 4-8 25-29 8-4 29-25 4-8 25-29")
    drawn = pickle.loads(pickle.dumps(nearly)).play("8-4")
    assert (drawn.outcome, drawn.position) == ("draw", start.position)
    assert drawn != start


@pytest.mark.parametrize("name", NAMES)
def test_every_game_pickles_prints_and_draws(name):
    game = wander(plywise.game(name), 70)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), copy.history) == (game, hash(game), game.history)
    assert game.position in repr(game)
    assert "\x1b" not in str(game)
    assert "<svg" in game._repr_svg_()


def test_a_pickle_of_format_1_opens():
    stored = b"cplywise._core\nrestore\n(I1\nVconnect4\nV44\n(lV5\natR."
    assert pickle.loads(stored) == plywise.game("connect4", "445")


def test_games_and_results_travel_between_processes():
    games = [plywise.game("tictactoe", moves=moves) for moves in ("b2 b1", "b2 a1")]
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert [it.result for it in pool.map(plywise.Game.solve, games)] == ["win", "draw"]


def test_pieces_counters_and_evaluators():
    game = plywise.game("checkers", "W:WK19,23:B12")
    assert game.pieces("second") == {"19": "king", "23": "disc"}
    assert plywise.game("muehle", moves="a1").counters["in hand"] == (8, 9)
    assert plywise.game("tictactoe", moves="b2").evaluate("classic") == -1


def test_known_counts_and_values():
    assert plywise.game("checkers").perft(6) == 36768
    assert plywise.game("tictactoe").search("minimax:depth=full").nodes == 549946
    solution = plywise.game("tictactoe", ".X./..X/OOX O 0 0").solve(each=True)
    assert (solution.result, solution.plies, solution.move) == ("loss", 4, "c3")
    assert sorted(pd.DataFrame(solution.moves)["plies"]) == [2, 2, 2, 4]


def test_compare_makes_a_table_in_which_the_ladder_agrees():
    table = pd.DataFrame(plywise.compare("muehle", depth=[2, 3]))
    ladder = table[(table.agent != "engine") & (table.depth == 3)].set_index("agent")
    assert (len(table), ladder.score.nunique()) == (12, 1)
    assert ladder.nodes["alphabeta"] < ladder.nodes["minimax"] == 1 + 24 + 552 + 12144


def test_an_explanation_is_a_page_a_tree_and_a_file(tmp_path):
    shown = plywise.game("tree", [[3, 5], [2, 9]]).explain("alphabeta")
    assert (shown.score, shown.leaves, shown.tree["value"]) == (3, 3, 3)
    assert "srcdoc" in shown._repr_html_()
    assert list(pd.DataFrame([shown])["move"]) == ["0"]
    shown.save(tmp_path / "tree.svg")
    assert "<svg" in (tmp_path / "tree.svg").read_text(encoding="utf-8")
    with pytest.raises(FileExistsError):
        shown.save(tmp_path / "tree.svg")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: plywise.game("conect4"), "did you mean 'connect4'"),
        (lambda _: plywise.game("connect4:width=99"), "from 4 to 9"),
        (lambda _: plywise.game("connect4", "1111111"), "full"),
        (lambda _: plywise.game("tree", "[" * 100_000), "bad position"),
        (lambda game: game.play("8"), "move '8' is not legal"),
        (lambda game: game.play(None), "not legal"),
        (lambda game: game.search("engine:depth=-1"), "from 1 to 500"),
        (lambda game: game.search("human"), "play command"),
        (lambda game: game.search("random", evaluator=len), "takes no evaluator"),
        (lambda game: game.search(seed=-1), "seed cannot be -1"),
        (lambda game: game.perft(-1), "depth cannot be -1"),
        (lambda game: game.solve(threads=0), "threads cannot be 0"),
        (lambda game: game.evaluate("best"), "unknown evaluator"),
        (lambda game: game.explain("engine"), "cannot be drawn"),
        (lambda game: game.pieces("red"), "unknown player"),
        (lambda game: plywise.match(game, "random", "random", 0), "games cannot be 0"),
        (lambda game: plywise.match(game, "random", "mcts", time="5"), "bad time"),
        (lambda game: plywise.play(game, "engin"), "did you mean 'engine'"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call(plywise.game("connect4"))
