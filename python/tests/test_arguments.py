"""Arguments as people really pass them work, or get a message in their own terms."""

from pathlib import Path

import pytest

import plywise


def test_a_game_may_be_a_path(folder):
    assert plywise.game(Path("nim.py")) == plywise.game("nim.py")
    assert plywise.match(Path("nim.py"), "random", "random", 2, opening_plies=1).games == 2


def test_a_time_without_a_unit_is_asked_for_one():
    with pytest.raises(ValueError, match=r"bad time '0\.5'.*its unit"):
        plywise.match("connect4", "random", "random", time=0.5)


@pytest.mark.parametrize("path", ["missing/tree.svg", "nim.py/tree.svg"])
def test_a_file_that_cannot_be_written_is_named_as_it_was_given(folder, path):
    with pytest.raises((FileNotFoundError, NotADirectoryError)) as raised:
        plywise.game("tictactoe").explain().save(path)
    assert raised.value.filename == path
