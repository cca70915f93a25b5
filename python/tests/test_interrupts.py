"""Long calls let other threads run, and end on Ctrl-C."""

import signal
import threading

import pytest
from nim import Nim

import plywise


def endless(_):
    while True:
        pass


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.search("minimax:depth=30"),
        lambda game: game.search("engine:depth=60,threads=2"),
        lambda game: game.search(evaluator=endless),
        lambda game: game.solve(),
        lambda game: game.perft(30),
        lambda game: game.explain("minimax:depth=30"),
        lambda game: plywise.compare(game, depth=30),
        lambda game: plywise.match(game, "minimax:depth=30", "random"),
        lambda game: plywise.match(game, endless, "random"),
        lambda _: plywise.game(Nim((9,) * 9)).solve(),
        lambda _: plywise.game(Nim((9,) * 9)).check(positions=1_000_000),
    ],
)
def test_ctrl_c_from_another_thread_ends_a_long_call(call):
    game = plywise.game("muehle")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call(game)
    timer.join()
    signal.signal(signal.SIGINT, previous)
    assert game.search("minimax:depth=1").nodes == 25
