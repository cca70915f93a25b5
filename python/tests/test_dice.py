"""Games with chance: bundled, and written in Python."""

import pickle
import random
from fractions import Fraction
from functools import cache

import pytest

import plywise
from plywise import _widget
from plywise.starters import hog, hog_bot


class Coin:
    """Take 1 point, or toss a bent coin for 3. Whoever has 3 wins."""

    def start(self):
        return 0, 0, 0, False

    def to_move(self, position):
        return position[2]

    def moves(self, _position):
        return ["take", "toss"]

    def chance(self, position):
        return position[3] and {"heads": Fraction(1, 4), "tails": 0.75}

    def play(self, position, move):
        *scores, mover, _ = position
        if move == "toss":
            return *scores, mover, True
        scores[mover] += {"take": 1, "heads": 3, "tails": 0}[move]
        return *scores, 1 - mover, False

    def outcome(self, position):
        return "first" if position[0] >= 3 else "second" if position[1] >= 3 else None


@cache
def coin_value(own, other, turns=80):
    if other >= 3 or not turns:
        return -1
    toss = 0.25 - 0.75 * coin_value(other, own, turns - 1)
    return max(toss, -coin_value(other, own + 1, turns - 1))


def toss(_game):
    return "toss"


def test_a_game_tells_where_nature_moves():
    pig, coin = plywise.game("pig"), plywise.game(Coin)
    assert (pig.chance, coin.chance, plywise.game("connect4").chance) == (None, None, None)
    assert pig.play("roll").chance == dict.fromkeys("123456", 1 / 6)
    tossed = pickle.loads(pickle.dumps(coin.play("toss")))
    assert tossed.chance == {"heads": 0.25, "tails": 0.75}
    assert (tossed.legal_moves(), tossed.to_move) == (["heads", "tails"], "first")
    assert tossed.play("heads").chance is None


def test_the_starters_expectimax_agrees_with_the_built_in_one():
    game = plywise.game(hog.Hog, hog.Position((22, 25), 0))
    own = hog_bot.expectimax(game, "first", 2)
    for agent in ("expectimax", "star"):
        found = game.search(f"{agent}:depth=4,bounds=-1000..1000")
        assert (found.move, found.score) == (hog_bot.choose(game), pytest.approx(own))


def test_a_game_in_python_is_checked_solved_and_compared():
    game = plywise.game(Coin)
    assert game.check(positions=200)
    assert game.solve().value == pytest.approx(coin_value(0, 0), abs=1e-5)
    assert [run.agent for run in plywise.compare(Coin, depth=3)] == ["expectimax", "star"]
    with pytest.raises(ValueError, match="expectimax"):
        game.search("alphabeta")


@pytest.mark.filterwarnings("ignore:.*repeat an earlier one")
def test_a_match_tosses_by_the_probabilities_and_alike_in_a_pair():
    result = plywise.match(Coin, toss, toss, 400, opening_plies=0)
    assert result.pairs == [0, 0, 200, 0, 0]
    tosses = sum(game.moves.count("toss") for game in result.played)
    assert result.games / tosses == pytest.approx(0.25, abs=0.04)


def test_luck_and_losses_add_up_to_the_result():
    game = plywise.game(Coin, moves="take toss tails take take toss heads")
    judged = game.review("perfect")
    assert [move.ply for move in judged if move.mark == "chance"] == [3, 7]
    gains = [((it.luck or 0) - it.loss) * (1 if it.player == "first" else -1) for it in judged]
    assert game.outcome == "first"
    assert coin_value(0, 0) + sum(gains) == pytest.approx(1, abs=1e-5)
    assert game.review()[-1].luck > 0


@pytest.mark.parametrize(
    ("method", "slip", "message"),
    [
        ("chance", lambda *_: {1: 0.5, 2: 0.4}, "add up to 0.9, not 1"),
        ("chance", lambda *_: {1: 1.5, 2: -0.5}, "-0.5 is no probability"),
        ("chance", lambda *_: {1: "1/2", 2: "1/2"}, "a dictionary from each outcome"),
        ("chance", lambda *_: [0.5, 0.5], "a dictionary from each outcome"),
        ("chance", lambda *_: {random.random(): 1}, "Do not roll the dice there"),
        ("play", lambda *_: (random.random(), 0, 1, False), "do not call random: .* method chance"),
        ("to_move", lambda *_: "chance", "also where dice are rolled"),
    ],
)
def test_a_slip_is_named(method, slip, message):
    with pytest.raises(ValueError, match=message):
        plywise.game(type("Slip", (Coin,), {method: slip})).search("expectimax:depth=2")


def test_the_commands_take_a_game_and_a_bot_with_dice(folder):
    players = f"{hog.__file__} py:{hog_bot.__file__} random"
    played = folder.rows(f"match {players} --games 2 --out out")[-1]
    assert played["forfeits"] == [{}, {}]
    records = folder.rows(f"replay {hog.__file__} out/games.pgn")
    assert [(row["error"], row["warnings"]) for row in records] == [(None, [])] * 2


def test_the_widget_rolls_and_shows_the_die(monkeypatch):
    monkeypatch.setattr(_widget, "PAUSE", 0)
    board = plywise.play("pig", None)
    assert board._shown["dice"] == {"rolls": False, "dice": [0]}
    board._receive(board, {"action": "play", "move": "roll"}, [])
    _, pips = board.game.history
    shown = {"rolls": True, "dice": [int(pips)], "remark": f"First rolled {pips}"}
    assert (board._shown["dice"], board._shown["locked"]) == (shown, False)
    board._receive(board, {"action": "undo"}, [])
    assert board.game.history == []
    board = plywise.play("pig", seat="second")
    assert (board.game.to_move, board.game.chance) == ("second", None)


def test_explain_averages_by_default_where_there_is_chance():
    pig = plywise.game("pig")
    assert str(pig.explain()) == str(pig.explain("expectimax:depth=2"))
