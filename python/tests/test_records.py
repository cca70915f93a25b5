import pandas as pd
import pytest

import plywise


def test_a_file_reads_in_any_encoding_and_a_bad_record_costs_only_itself(tmp_path):
    text = '[Black "Jörg"]\r\n1. 11-15 {Old Faithful} 22x18 0-1\r\n[Black "B"]\r\n1. 9-13 9-14 *'
    (tmp_path / "games.pdn").write_bytes(text.encode("utf-16"))
    good, bad = plywise.read_records("checkers", tmp_path / "games.pdn")
    assert (good.tags["Black"], good.outcome, good.comments[1]) == (
        "Jörg",
        "second",
        "Old Faithful",
    )
    assert good.game == plywise.game("checkers", moves="11-15 22-18")
    assert bad.error.startswith("line 4, record 2, ply 2")
    assert list(pd.DataFrame([good, bad]).number) == [1, 2]
    with pytest.raises(ValueError, match="not read whole"):
        plywise.write_records(tmp_path / "clean.pdn", [good, bad])


def test_a_record_brings_its_rules_and_keeps_its_tags():
    game = plywise.game("connect4:width=9", "9", "9 8")
    [record] = plywise.parse_records("connect4", game.record(Event='"A"\nB'))
    assert (record.game, record.moves, record.tags["Event"]) == (game, ["9", "8"], '"A"\nB')


def test_a_review_finds_the_blunder():
    judged = plywise.game("connect4", moves="1 7 1 7 1 6 1").review("engine:depth=4")
    assert [(it.ply, it.best) for it in judged if it.mark == "blunder"] == [(6, "1")]
