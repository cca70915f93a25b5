import pytest
from nim import Nim

import plywise


def send(board, **message):
    board._handle_custom_msg(message, [])


def test_the_agent_answers_a_click_and_undo_takes_back_both_moves():
    board = plywise.play("connect4", lambda _: "1")
    send(board, action="play", move="4")
    assert (board.game.history, board._shown["locked"]) == (["4", "1"], False)
    send(board, action="play", move="9")
    send(board, action="undo")
    assert (board.game.history, board._shown["can_undo"]) == ([], False)


def test_the_agent_opens_if_you_sit_second():
    board = plywise.play(Nim, "perfect", seat="second")
    assert board._shown["scene"]["position"] == "((1, 2, 3), 1)"


def test_the_board_tells_why_its_agent_stopped():
    board = plywise.play("connect4", lambda _: "9")
    with pytest.raises(ValueError, match="not legal"):
        board._receive(board, {"action": "play", "move": "4"}, [])
    assert "not legal" in board._shown["error"]
