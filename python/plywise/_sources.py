"""Rules and functions in files, which is where other processes can find them."""

import os
import re
import sys
import traceback
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from ._core import Game, new_game
from ._files import FilePath

METHODS = ("start", "to_move", "moves", "play", "outcome")
# Names the user's file while plywise imports it. `launch.py` sets it too.
LOADING = "PLYWISE_LOADING"


def load_rules(file: FilePath, name: str | None) -> object:
    """The class or object `name` in `file`, or else its one class that has the five methods."""
    path = Path(file).absolute()
    if path.suffix.lower() != ".py":
        raise ValueError("a game must be in a .py file")
    module = _import(path, path.read_bytes())
    classes = [it for it in vars(module).values() if isinstance(it, type)]
    own = list(dict.fromkeys(it for it in classes if it.__module__ == module.__name__))
    if name is not None:
        if not hasattr(module, name):
            raise ValueError(f"{path.name} has no class {name}; it has {_names(own) or 'none'}")
        return getattr(module, name)
    games = [it for it in own if all(hasattr(it, method) for method in METHODS)]
    if len(games) > 1:
        example = f"{file}:{games[-1].__name__}"
        raise ValueError(f"{path.name} has the games {_names(games)}; name one, as in {example}")
    if not own:
        raise ValueError(
            f"{path.name} has no class; expected one with the methods {', '.join(METHODS)}"
        )
    # Of a class that is nearly a game, the caller names the method that is missing.
    return max(own, key=lambda it: sum(hasattr(it, method) for method in METHODS))


def _names(classes: list[type]) -> str:
    return ", ".join(it.__name__ for it in classes)


@cache
def _import(path: Path, code: bytes) -> ModuleType:
    """A bot that imports the file by its name gets this module, unless that name is another's."""
    is_free = _is_free(path)
    module = ModuleType(path.stem if is_free else "_plywise_game")
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    sys.modules[module.__name__] = module
    is_outermost = LOADING not in os.environ
    os.environ.setdefault(LOADING, str(path))
    try:
        exec(compile(code, path, "exec"), vars(module))
    except BaseException:
        is_free = False
        raise
    finally:
        if is_outermost:
            del os.environ[LOADING]
        if not is_free:
            sys.modules.pop(module.__name__, None)
    return module


def _is_free(path: Path) -> bool:
    if not path.stem.isidentifier() or path.stem in sys.modules:
        return False
    found = find_spec(path.stem)
    return not found or not found.origin or Path(found.origin) == path


def describe(error: BaseException) -> str:
    """An exception as its traceback in the user's code, or as its message if it is plywise's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == "plywise":
        frames = frames.tb_next
    if not frames and not isinstance(error, SyntaxError):
        return str(error)
    return "\n" + "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def split_game(text: str) -> tuple[str, str | None] | None:
    """The file and any class, if `text` is FILE.py[:Class]."""
    found = re.fullmatch(r"(.*\.py)(?::([^/\\:]*))?", text.strip(), re.IGNORECASE)
    return (found[1], found[2] or None) if found else None


def game_argument(game: object, scratch: FilePath) -> str:
    """How a command line names `game`. Rules that are an object go into a file in `scratch`."""
    if isinstance(game, str | os.PathLike):
        return str(os.fspath(game))
    if isinstance(game, Game):
        if game.history or game != new_game(rules_of(game), None):
            raise ValueError("the game must be at its start")
        return game_argument(rules_of(game), scratch)
    return f"{write_stub(Path(scratch, '_rules.py'), 'rules', game)}:rules"


def rules_of(game: Game) -> object:
    """The object with the five methods, or the name of a bundled game."""
    return game.__reduce__()[1][1]


def write_stub(file: Path, name: str, thing: object) -> Path:
    """Writes a module that has a copy of `thing` as `name`, even if that is a notebook's own."""
    import cloudpickle

    path = [str(Path(folder).absolute()) for folder in sys.path]
    lines = [
        "import pickle, sys",
        f"sys.path += {path!a}",
        f"{name} = pickle.loads({cloudpickle.dumps(thing)!r})",
    ]
    file.write_text("\n".join(lines), encoding="ascii")
    return file
