"""A student's evaluators, agents and games."""

import pickle
import traceback

import pandas as pd
import pytest
from nim import Nim

import plywise


def thirds(game):
    return game.evaluate("classic") / 3


def negamax(game, depth):
    if depth == 0:
        return thirds(game)
    return max(-negamax(game.play(move), depth - 1) for move in game.legal_moves())


def leftmost(game):
    return game.legal_moves()[0]


def faulty(*_):
    return 1 / 0


@pytest.mark.parametrize("agent", ["minimax", "memo", "alphabeta", "table", "deepening"])
def test_an_evaluator_keeps_its_fractions(agent):
    game = plywise.game("connect4", "44")
    assert game.search(f"{agent}:depth=3", evaluator=thirds).score == negamax(game, 3)


def test_the_engine_rounds_an_evaluator_to_thousandths():
    game = plywise.game("connect4", "44")
    found = game.search("engine:depth=2,threads=2,quiescence=off", evaluator=thirds)
    assert found.score == round(negamax(game, 2), 3)


def test_an_evaluator_takes_the_place_of_a_bundled_network():
    game = plywise.game("checkers")
    assert game.search("auto:depth=2", evaluator=lambda _: 7).score == 7
    assert game.search("auto:depth=2").score == game.search("engine:depth=2,eval=neural").score


def test_mcts_follows_an_evaluator():
    def loves_the_edge(game):
        return 900 * ("g1" in game.pieces("first")) * (1 if game.to_move == "first" else -1)

    assert plywise.game("muehle").search("mcts:nodes=200", evaluator=loves_the_edge).move == "g1"


@pytest.mark.parametrize("score", [float("nan"), None, "3"])
def test_an_evaluator_must_give_numbers(score):
    with pytest.raises(ValueError, match="not a number"):
        plywise.game("connect4").search("engine:depth=2", evaluator=lambda _: score)


def test_a_match_takes_functions_and_agents_with_evaluators(tmp_path):
    result = plywise.match("connect4", plywise.Agent("alphabeta:depth=3", thirds), leftmost, 6)
    assert (result.wins, result.agents) == (6, ["alphabeta:depth=3 with thirds", "leftmost"])
    assert list(pd.DataFrame(result.played).seat) == ["first", "second"] * 3
    plywise.write_records(tmp_path / "games.pgn", result.played)
    records = plywise.read_records("connect4", tmp_path / "games.pgn")
    assert [it.moves for it in records] == [it.moves for it in result.played]


def test_an_illegal_answer_forfeits_with_a_warning():
    with pytest.warns(UserWarning, match="2 of 2 games were forfeited.*'9' is not legal"):
        assert plywise.match("connect4", lambda _: 9, "random", 2).losses == 2


def broken(method):
    def late(self, position, *rest):
        return faulty() if sum(position[0]) < 5 else getattr(Nim, method)(self, position, *rest)

    return plywise.game(type("Broken", (Nim,), {method: late}))


@pytest.mark.parametrize("method", ["to_move", "moves", "play", "outcome"])
@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.search("engine:depth=9,threads=2"),
        lambda game: game.search("table:depth=9"),
        lambda game: game.search("mcts:nodes=99"),
        lambda game: game.solve(),
        lambda game: game.perft(5),
        lambda game: game.check(),
        lambda game: game.explain("alphabeta:depth=5"),
        lambda game: plywise.match(game, "random", leftmost),
    ],
)
def test_an_exception_in_the_rules_comes_back_with_its_traceback(method, call):
    with pytest.raises(ZeroDivisionError) as caught:
        call(broken(method))
    assert traceback.extract_tb(caught.tb)[-1].name == "faulty"


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.search("minimax:depth=30", evaluator=faulty),
        lambda game: plywise.match(game, faulty, "random", jobs=2),
        lambda game: plywise.match(game, "random", plywise.Agent("engine", faulty)),
    ],
)
def test_an_exception_in_a_function_comes_back_with_its_traceback(call):
    with pytest.raises(ZeroDivisionError) as caught:
        call(plywise.game("connect4"))
    assert traceback.extract_tb(caught.tb)[-1].name == "faulty"


@pytest.mark.parametrize(
    "agent", ["minimax:depth=7", "table:depth=7", "engine:depth=7", "mcts:nodes=3000", "perfect"]
)
def test_every_search_finds_the_only_winning_move_of_nim(agent):
    assert plywise.game(Nim).search(agent).move == "(2,1)"


def test_a_game_of_ones_own_gets_everything():
    game = plywise.game(Nim((1, 2, 4))).play((2, 1))
    assert (game.state, game.to_move, game.solve().result) == (((1, 2, 3), 1), "second", "loss")
    assert game.check(positions=200)
    assert "(0,1)" in str(game.explain())
    assert pickle.loads(pickle.dumps(game)) == game
    assert plywise.parse_records(Nim, game.record())[0].game == game
    assert plywise.match(Nim, "perfect", leftmost, 2, opening_plies=0).played[0].result == "win"
    with pytest.raises(ValueError, match=r"move '\(2,4\)' is not legal; legal moves: \(0,1\)"):
        game.play((2, 4))


def test_python_code_with_no_limit_gets_a_time_limit():
    assert plywise.game(Nim((9,) * 9)).search("minimax").move.startswith("(")


def test_the_rules_may_bring_an_evaluator():
    class Greedy(Nim):
        def evaluate(self, position):
            return sum(position[0]) / 2

    found = plywise.game(Greedy).search("alphabeta:depth=1")
    assert (found.move, found.score) == ("(2,4)", -1.5)


def test_the_checker_shows_the_way_to_a_fault():
    class Endless(Nim):
        def outcome(self, _):
            return None

    found = plywise.game(Endless((1,) * 9)).check(positions=100)
    assert (bool(found), found.topic, len(found.moves)) == (False, "moves", 9)


@pytest.mark.parametrize(("one", "other"), [(-1, -2), (1, 1 << 61), (1 << 70, 1 << 131)])
def test_positions_that_python_hashes_alike_have_different_keys(one, other):
    assert hash(one) == hash(other)
    games = [plywise.game(Nim, ((heap,), 0)) for heap in (one, other)]
    assert hash(games[0]) != hash(games[1])


def test_mistakes_in_the_five_methods_are_named():
    with pytest.raises(TypeError, match="has no method start"):
        plywise.game(object())
    with pytest.raises(ValueError, match=r"to_move\(.*\) gave 2"):
        plywise.game(Nim, ((1,), 2))


def test_a_record_that_would_lose_its_first_position_is_refused():
    assert "(0,1)" in plywise.game(Nim()).play((0, 1)).record()
    with pytest.raises(ValueError, match="must begin at its start"):
        plywise.game(Nim(), ((1, 1, 0), 0)).play((0, 1)).record()


def test_an_evaluator_leaves_payoffs_in_their_units():
    game = plywise.game("tree", "[[3,5],[2,9]]")
    assert game.search("engine:depth=2", evaluator=lambda _: 0).score == 3


def test_search_says_how_an_agent_searches():
    with pytest.raises(TypeError, match=r"call it: agent\(game\)"):
        plywise.game("connect4").search(plywise.Agent("alphabeta:depth=2"))
