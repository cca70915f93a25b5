"""Keeps a bot's modules apart from those of the same name beside the game's file."""

import builtins
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any


def keep_apart(game: Path, bot: Path) -> None:
    """Call it once the game is loaded. From then on, each side imports its own modules."""
    home, own = game.absolute().parent, bot.resolve().parent
    if home.resolve() == own or str(home) not in sys.path:
        return
    # The game's file itself stays one module for both.
    shared = {it.name for it in iter_modules([str(own)])} - {game.stem}
    standard = sys.path[: sys.path.index(str(home))]
    shared = {it for it in shared if PathFinder.find_spec(it, [str(home)])}
    shared = {it for it in shared if not PathFinder.find_spec(it, standard)}
    shared -= set(sys.builtin_module_names)
    if not shared:
        return
    sys.path.insert(len(standard) + 1, str(own))
    aside: dict[str, ModuleType] = {}
    is_games_turn = True

    def switch() -> None:
        nonlocal aside, is_games_turn
        names = [it for it in sys.modules if it.partition(".")[0] in shared]
        back, aside = aside, {it: sys.modules.pop(it) for it in names}
        sys.modules.update(back)
        one, other = sys.path.index(str(home)), sys.path.index(str(own))
        sys.path[one], sys.path[other] = sys.path[other], sys.path[one]
        is_games_turn = not is_games_turn

    def is_games(scope: dict[str, Any]) -> bool:
        file, top = Path(scope.get("__file__") or ""), scope.get("__name__", "").partition(".")[0]
        return file.parent == home or (home / top in file.parents and own not in file.parents)

    # A method of the game may import as late as when it is called.
    def import_own(name: str, globals: Any = None, *rest: Any, **named: Any) -> ModuleType:
        if is_games_turn or not globals or not is_games(globals):
            return usual(name, globals, *rest, **named)
        switch()
        try:
            return usual(name, globals, *rest, **named)
        finally:
            switch()

    switch()
    usual = builtins.__import__
    vars(builtins)["__import__"] = import_own
