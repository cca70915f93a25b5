"""Game records, in the files that the command line reads and writes."""

from collections.abc import Iterable
from pathlib import Path

from . import _core
from ._core import Game
from ._files import FilePath, write_whole
from ._games import GameLike, as_game
from ._results import Played, Record


def parse_records(game: GameLike, contents: str | bytes) -> list[Record]:
    """The records in the contents of a file: PDN, tags and moves, or a bare list of moves.

    Each is read under the rule options that it states. A bad one has an `error`.
    """
    data = contents.encode() if isinstance(contents, str) else contents
    rows = _core.parse_records(as_game(game), data)
    return [Record._of(row | {"number": row["record"]}) for row in rows]


def read_records(game: GameLike, path: FilePath) -> list[Record]:
    """The records in a file, as `parse_records` reads them."""
    return parse_records(game, Path(path).read_bytes())


def write_records(
    path: FilePath, records: Iterable[Game | Record | Played], *, overwrite: bool = False
) -> None:
    """Writes games, records or the games of a match to one file."""
    write_whole(path, "\n".join(map(_text, records)), overwrite=overwrite)


def _text(record: Game | Record | Played) -> str:
    if isinstance(record, Game):
        return record.record()
    if isinstance(record, Record) and record.error:
        raise ValueError(f"a record that was not read whole cannot be written: {record.error}")
    return record.text
