"""Grading, worksheets, tournaments and self-play. Each runs its command in a process of its own.

So every flag of the command is a keyword here, and the caller's process keeps its signal handlers.
"""

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, overload

from ._command_results import Grade, Round, Sheet, Standing
from ._contests import name_of
from ._core import Game
from ._files import FilePath
from ._games import GameLike
from ._sources import LOADING, game_argument, write_stub

# As `-m plywise`, but a random.py in the current folder hides no standard module.
_MAIN = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "from plywise.__main__ import main; sys.exit(main())"
)
_UNUSABLE_INPUT, _INTERRUPTED = 2, 130

Tasks = str | Sequence[str]
Function = Callable[..., object]
Program = FilePath | list[str] | Function


@overload
def grade(task: Tasks, program: Program, /, **flags: object) -> Grade: ...
@overload
def grade(task: Tasks, /, **flags: object) -> list[Grade]: ...
def grade(task: Tasks, program: Program | None = None, /, **flags: object) -> Grade | list[Grade]:
    """Grades one program, or without one the class that `submissions=` names.

    It runs `plywise grade`. `task` is one task or a list. `program` is a file, a command's
    list of words, or a function as `--function` calls it. Keywords are the command's flags, such as
    `function="alphabeta"`, `game=Nim` or `time="5s"`.
    """
    first, *flags["and"] = [task] if isinstance(task, str) else task
    with TemporaryDirectory(prefix="plywise-") as scratch:
        if flags.get("game") is not None:
            flags["game"] = game_argument(flags["game"], scratch)
        if callable(program):
            program = write_stub(Path(scratch, "submission.py"), "search", program)
            flags["function"] = "search"
        words = program if isinstance(program, list | tuple) else [program] if program else []
        rows = _run(["grade", first, *_flags(flags), "--", *map(str, words)])
    grades = [Grade._of(row) for row in rows]
    return grades[0] if program else grades


def worksheet(task: str, out: FilePath, **flags: object) -> list[Sheet]:
    """Writes sheets and keys into the folder `out`, as `plywise worksheet` does.

    Keywords are the command's flags, such as `count=30`, `deep_cutoff=True` or `seed=7`.
    """
    return [Sheet._of(row) for row in _run(["worksheet", task, *_flags(flags | {"out": out})])]


def tournament(
    game: GameLike,
    bots: FilePath | Mapping[str, Callable[[Game], object]] | Iterable[Function] | None = None,
    *,
    agents: str | Iterable[str] = (),
    games: int = 2,
    out: FilePath | None = None,
    **flags: object,
) -> list[Standing]:
    """Plays a round robin, as `plywise tournament` does, and returns the standings.

    `bots` is a folder or zip of hand-ins, or functions from a game to a move, in a list or by
    name. Each is copied into a process of its own. `agents` are names such as "mcts:nodes=100".
    The folder `out` keeps the games and a page of results. Other keywords are the command's flags,
    such as `time="1s"`, `function="choose"` or `gauntlet=True`.
    """
    with TemporaryDirectory(prefix="plywise-") as scratch:
        if bots is not None and not isinstance(bots, str | os.PathLike):
            bots, flags["function"] = _write_bots(bots, Path(scratch, "bots")), "choose"
        flags |= {"bots": bots, "agent": agents, "games": games, "out": out or Path(scratch, "out")}
        rows = _run(["tournament", *_flags(flags), "--", game_argument(game, scratch)])
    return [Standing._of(row) for row in rows]


def selfplay(game: GameLike, out: FilePath, **flags: object) -> list[Round]:
    """Learns a game from its rules, as `plywise selfplay` does, and returns the rounds.

    The network goes into the file `out`, for the agent "puct:file=...". Keywords are the command's
    flags, such as `time="2m"`, `plot="elo.svg"` or `save_positions="games.npz"`.
    """
    with TemporaryDirectory(prefix="plywise-") as scratch:
        rows = _run(["selfplay", *_flags(flags | {"out": out}), "--", game_argument(game, scratch)])
    return [Round._of(row) for row in rows]


def _write_bots(bots: Mapping[str, Function] | Iterable[Function], folder: Path) -> Path:
    named = bots.items() if isinstance(bots, Mapping) else [(name_of(it), it) for it in bots]
    folder.mkdir()
    for name, function in named:
        if not callable(function):
            raise TypeError(f"{function!r} is no function; built-in agents go in agents=")
        file = folder / f"{name}.py"
        if not name[:1].isalnum() or any(it in '<>:"/\\|?*' for it in name) or file.exists():
            raise ValueError(f"a bot cannot be named {name!r}; give each a plain name in a dict")
        write_stub(file, "choose", function)
    return folder


def _flags(flags: Mapping[str, object]) -> Iterable[str]:
    """True is a bare flag, and a list repeats it. None and False leave it out."""
    for name, given in flags.items():
        flag = "--" + name.replace("_", "-")
        is_many = isinstance(given, Iterable) and not isinstance(given, str)
        for value in given if is_many else [given]:  # type: ignore[attr-defined]
            if value is not None and value is not False:
                yield flag if value is True else f"{flag}={value}"


def _run(words: list[str]) -> list[dict[str, Any]]:
    if loading := os.environ.get(LOADING):
        guard = 'if __name__ == "__main__":'
        raise RuntimeError(
            f"{loading} runs {words[0]} while it is imported; put that under {guard}"
        )
    with subprocess.Popen(
        [sys.executable, "-X", "utf8", "-c", _MAIN, "--json", *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"NO_COLOR": "1"},
    ) as process:
        output, log = _wait(process)
    remarks, _, error = f"\n{log}".partition("\nerror: ")
    printed, *cautions = remarks.split("\nwarning: ")
    if process.returncode == _INTERRUPTED:
        raise KeyboardInterrupt
    if process.returncode == _UNUSABLE_INPUT:
        raise ValueError((error or log).strip())
    if process.returncode != 0 and not (process.returncode == 1 and output):
        raise RuntimeError(f"plywise {words[0]} ended with status {process.returncode}\n{log}")
    if printed.strip():
        print(printed.strip(), file=sys.stderr)
    for caution in cautions:
        warnings.warn(caution.strip(), stacklevel=3)
    return [json.loads(line) for line in output.split("\n") if line]


def _wait(process: "subprocess.Popen[str]") -> tuple[str, str]:
    """Short waits let Ctrl-C through on Windows too."""
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=0.1)
    except BaseException:
        # A terminal has told the command too, and a second signal would cut its tidying short.
        for seconds, end in ((0.5, process.terminate), (5, process.kill)):
            try:
                process.communicate(timeout=seconds)
                break
            except subprocess.TimeoutExpired:
                end()
        process.wait()
        raise
