"""Python's results are the rows that the command prints as JSON."""

import dataclasses
import pickle
import re
import sys
from pathlib import Path

import pytest

import plywise

ROWS = Path(__file__).parents[2] / "dynamic" / "src" / "rows"
SOURCE = "".join(path.read_text(encoding="utf-8") for path in ROWS.glob("*.rs"))


def row_fields(row):
    """From the source, since no run gives every optional field."""
    [body] = re.findall(rf"^pub struct {row} {{(.*?)^}}", SOURCE, re.MULTILINE | re.DOTALL)
    field = r"(flatten\)\]\s*)?pub (?:r#)?(\w+): (?:Option<)?(\w*)"
    return {
        name
        for is_flattened, own, kind in re.findall(field, body)
        for name in (row_fields(kind) if is_flattened else [own])
    }


@pytest.mark.parametrize(
    ("result", "row", "more"),
    [
        (plywise.Search, "Search", set()),
        (plywise.Solution, "Solution", set()),
        (plywise.Check, "Check", set()),
        (plywise.Explanation, "Explanation", {"_trace"}),
        (plywise.Measurement, "Measurement", set()),
        (plywise.Match, "Match", {"played"}),
        (plywise.Played, "Played", set()),
        (plywise.Record, "WholeRecord", {"number"}),
        (plywise.Judged, "Judged", set()),
    ],
)
def test_a_result_has_the_fields_of_its_row(result, row, more):
    fields = {field.name for field in dataclasses.fields(result)}
    properties = {name for name, value in vars(result).items() if isinstance(value, property)}
    assert fields | properties == row_fields(row) | more


def test_a_search_gives_the_best_few_moves():
    found = plywise.game("tree", "[[3,5],[2,9],7]").search("alphabeta", top=2)
    assert [(each.move, each.score) for each in found.moves] == [("2", 7), ("0", 3)]


def test_a_solution_counts_the_work_on_its_moves():
    game = plywise.game("tictactoe", moves="b2 b1")
    alone, each = game.solve(), game.solve(each=True)
    assert each.nodes == alone.nodes + sum(move.nodes for move in each.moves)
    assert (alone.score, type(alone.score)) == (2_000_000_000 - alone.plies, int)
    assert game.solve(weak=True).score is None


def test_an_explanation_keeps_its_earlier_iterations():
    shown = plywise.game("connect4").explain("deepening:depth=3", plies=1)
    assert (shown.agent, shown.tree["value"]) == ("deepening:depth=3", shown.score)
    assert (len(shown.other_iterations), shown.left_out > 0) == (2, True)


def test_compare_takes_the_main_games_and_the_ladder():
    runs = plywise.compare(depth=1)
    main = [game["name"] for game in plywise.games() if not game["minor"]]
    assert [run.game for run in runs if run.agent == "engine"] == main
    assert (runs[0].game, runs[0].agent, runs[0].branching) == ("muehle", "minimax", 24)


def test_the_list_of_games_gives_each_options_default():
    [connect4] = [game for game in plywise.games() if game["name"] == "connect4"]
    assert connect4["options"]["width"] == "7"


def test_equal_results_stay_equal_and_hashable():
    one, other = (plywise.match("connect4", "random", "random", 2) for _ in range(2))
    assert one == other
    assert len({plywise.game("tictactoe").check(positions=9) for _ in range(2)}) == 1


def test_a_result_that_was_pickled_with_fewer_fields_opens():
    stored = b"ccopy_reg\n_reconstructor\n(cplywise._results\nCheck\nc__builtin__\nobject\nNtR"
    check = pickle.loads(stored + b"(dVpassed\nI01\nsb.")
    assert (check.passed, check.topics) == (True, None)


def test_another_program_is_an_agent():
    student = Path(__file__).parents[2] / "starters" / "bot.py"
    result = plywise.match("connect4", f"cmd:{sys.executable} {student}", "random", 2)
    assert (result.games, result.forfeits) == (2, [{}, {}])
