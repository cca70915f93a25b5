"""Rules that are in a file of their own, where other processes can find them."""

import inspect
import os
import sys
import traceback
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from ._files import FilePath

METHODS = ("start", "to_move", "moves", "play", "outcome")
# Names the user's file while plywise imports it. `launch.py` sets it too.
LOADING = "PLYWISE_LOADING"


def load_rules(file: FilePath, name: str | None) -> object:
    """The class or object `name` in `file`, or else its one class that has the five methods."""
    module = _import(Path(file).absolute())
    classes = [it for it in vars(module).values() if isinstance(it, type)]
    own = list(dict.fromkeys(it for it in classes if it.__module__ == module.__name__))
    if name is not None:
        if not hasattr(module, name):
            raise ValueError(f"it has no class {name}; it has {_names(own) or 'none'}")
        return getattr(module, name)
    games = [it for it in own if all(hasattr(it, method) for method in METHODS)]
    if len(games) > 1:
        example = f"{file}:{games[-1].__name__}"
        raise ValueError(f"it has the games {_names(games)}; name one, as in {example}")
    if not own:
        raise ValueError(f"it has no class; expected one with the methods {', '.join(METHODS)}")
    # Of a class that is nearly a game, the caller names the method that is missing.
    return max(own, key=lambda it: sum(hasattr(it, method) for method in METHODS))


def _names(classes: list[type]) -> str:
    return ", ".join(it.__name__ for it in classes)


def _import(path: Path) -> ModuleType:
    """A bot that imports the file by its name gets this module, unless that name is another's."""
    if path.suffix.lower() != ".py":
        raise ValueError("a game must be in a .py file")
    name = path.stem if _is_free(path) else f"game_{len(sys.modules)}"
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.append(str(path.parent))
    os.environ[LOADING] = str(path)
    try:
        # Cached bytecode would miss an edit within the same second.
        exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
    finally:
        del os.environ[LOADING]
    return module


def _is_free(path: Path) -> bool:
    if not path.stem.isidentifier() or path.stem in sys.modules:
        return False
    found = find_spec(path.stem)
    return not found or not found.origin or Path(found.origin) == path


def describe(error: BaseException) -> str:
    """An exception as its traceback in the user's code, or as its message if it is plywise's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals["__name__"].startswith(("plywise.", "importlib.")):
        frames = frames.tb_next
    if not frames and not isinstance(error, SyntaxError):
        return str(error)
    return "\n" + "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def source_of(thing: object) -> tuple[str, str] | None:
    """The file and the name by which another process can get this class or function."""
    name = getattr(thing, "__qualname__", "")
    module = inspect.getmodule(thing)
    file = getattr(module, "__file__", None) or ""
    if getattr(module, name, None) is not thing or not file.lower().endswith(".py"):
        return None
    return str(Path(file).absolute()), name
