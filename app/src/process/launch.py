"""Runs a student's file or notebook. It is given to `python -c`, and needs no package.

script FILE ARGUMENT...    runs it as the main program
function FILE NAME DRIVER  calls `serve(load, questions, answers)`, which the code DRIVER defines
"""

import sys

# A student's random.py in the current folder must hide no standard module.
if sys.path[0] == "":
    del sys.path[0]

import os
import types
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location, spec_from_loader

# While this is set, plywise starts no further function: one that enters itself would never end.
LOADING = "PLYWISE_LOADING"
STANDARD_PATH = sys.path[:]
# IPython takes these without their `%` too.
MAGICS = "pip3?|conda|mamba|cd|ls|cat|cp|mv|rm|mkdir|env|run|timeit|matplotlib|load_ext|autoreload"
# The folders around the file, by the names under which they can be imported.
packages: "dict[str, str]" = {}
# The path and the text of each module that a notebook writes. None of them goes to the disk.
written: "dict[str, tuple[str, str]]" = {}


class Packages:
    """Finds a folder that the file lies in, as `src` for `src/search.py`, if nothing else fits."""

    @staticmethod
    def find_spec(name: str, *_: object) -> "ModuleSpec | None":
        if name in packages and os.path.isfile(start := f"{packages[name]}/__init__.py"):
            return spec_from_file_location(name, start)
        if name not in packages and not any(it.startswith(f"{name}.") for it in written):
            return None
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [packages[name]] if name in packages else []
        return spec


class Written(SourceFileLoader):
    """Finds and loads what `%%writefile` wrote, which hides no standard module."""

    @classmethod
    def find_spec(cls, name: str, *_: object) -> "ModuleSpec | None":
        if name not in written or ("." not in name and PathFinder.find_spec(name, STANDARD_PATH)):
            return None
        return spec_from_loader(name, cls(name, written[name][0]))

    def get_code(self, fullname: "str | None") -> types.CodeType:
        return compile_cell(*written[self.name])


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def add_folder(path: str) -> str:
    """Lets the file import its neighbours, which come after the standard modules, and the folders
    that it lies in. Returns the package for its relative imports."""
    folder = above = os.path.dirname(os.path.realpath(path))
    if folder not in sys.path:
        sys.path.append(folder)
    while (name := os.path.basename(above)).isidentifier():
        packages.setdefault(name, above)
        above = os.path.dirname(above)
    inner: list[str] = []
    while os.path.basename(folder).isidentifier() and os.path.isfile(f"{folder}/../__init__.py"):
        folder, name = os.path.split(folder)
        inner.insert(0, name)
    top = os.path.basename(folder)
    is_taken = top in sys.builtin_module_names or PathFinder.find_spec(top)
    if is_taken or packages.get(top) != folder:
        top = "_hand_in"
        packages[top] = folder
    return ".".join([top, *inner])


def cells(path: str) -> "list[tuple[str, str]]":
    """The name and the text of each cell that holds Python."""
    import json

    try:
        with open(path, "rb") as file:
            listed = json.load(file)["cells"]
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"{os.path.basename(path)} is no notebook of format 4: {error!r}")
    found = []
    for number, cell in enumerate(listed, 1):
        text = "".join(cell.get("source", ""))
        if text.lstrip().startswith("%%"):
            magic, _, body = text.lstrip().partition("\n")
            if magic.split()[0] in ("%%writefile", "%%file"):
                text = f"__writefile__({magic!r}, {body!r})"
            else:
                text = "\n" + body if magic.split()[0] in ("%%time", "%%capture", "%%prun") else ""
        is_skipped = "skip-execution" in cell.get("metadata", {}).get("tags", ())
        if cell.get("cell_type") == "code" and not is_skipped:
            found.append((f"{os.path.basename(path)}, cell {number}", text))
    return found


def write_module(folder: str, magic: str, text: str) -> None:
    """Does for imports what `%%writefile` does."""
    _, *flags, file = magic.split()
    file = os.path.normpath(file.strip("'\""))
    if file.endswith(".py"):
        file = os.path.basename(file) if os.path.isabs(file) else file
        name = file[:-3].replace(os.sep, ".").split(".__init__")[0]
        if name in written and {"-a", "--append"} & {*flags}:
            text = f"{written[name][1]}\n{text}"
        written[name] = os.path.join(folder, file), text
        if isinstance(getattr(sys.modules.get(name), "__loader__", None), Written):
            del sys.modules[name]


def compile_cell(name: str, text: str) -> types.CodeType:
    """Leaves out IPython's own lines. They look like Python that goes on from the line above, so
    only those go that Python refuses."""
    import linecache
    import re

    lines = text.split("\n")
    linecache.cache[name] = (len(text), None, [line + "\n" for line in lines], name)
    while True:
        try:
            return compile("\n".join(lines), name, "exec")
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            others = rf"(?:\w+\s*=\s*)?[%!?].*|[\w.]+\?+\s*$|(?:{MAGICS})\s+[^\s=(]"
            own = re.match(rf"(\s*)(?:%time\s+(.+)|{others})", lines[at])
            if not own:
                raise
            lines[at] = own[1] + (own[2] or "pass")


def new_module(name: str, path: str) -> "dict[str, object]":
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    if is_notebook(path):
        vars(module)["display"] = lambda *_, **__: None
        folder = os.path.dirname(os.path.realpath(path))
        vars(module)["__writefile__"] = lambda magic, text: write_module(folder, magic, text)
    return vars(module)


def run_file(path: str, names: "dict[str, object]") -> None:
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    exec(code, names)


def run_script(path: str) -> None:
    names = new_module("__main__", path)
    names["__package__"] = add_folder(path)
    if not is_notebook(path):
        run_file(path, names)
        return
    for cell in cells(path):
        exec(compile_cell(*cell), names)


def load(path: str, name: str) -> object:
    """The function `name`. The file is imported, so its `__main__` part does not run. Without a
    name, a dictionary of all that it defines."""
    written.clear()
    stem = os.path.splitext(os.path.basename(path))[0]
    is_free = stem.isidentifier() and stem not in sys.modules and not find_spec(stem)
    names = new_module(stem if is_free and not is_notebook(path) else "submission", path)
    names["__package__"] = add_folder(path)
    os.environ[LOADING] = path
    if is_notebook(path):
        for cell in cells(path):
            # As in Jupyter, a cell that fails does not keep the others from running.
            try:
                exec(compile_cell(*cell), names)
            except (Exception, SystemExit):
                sys.excepthook(*sys.exc_info())
        for module, (_, text) in written.items():
            if name and not callable(names.get(name)) and f"\ndef {name}(" in f"\n{text}":
                names[name] = getattr(import_module(module), name, None)
    else:
        try:
            run_file(path, names)
        except (EOFError, SystemExit):
            # A demonstration below the work may ask for input, or end the program.
            classes = (it for it in names.values() if isinstance(it, type))
            has_class = any(it.__module__ == names["__name__"] for it in classes)
            if not (callable(names.get(name)) if name else has_class):
                raise
    del os.environ[LOADING]
    if not name:
        return names
    if not callable(names.get(name)):
        functions = (it for it in names.values() if isinstance(it, types.FunctionType))
        own = ", ".join(it.__name__ for it in functions if it.__globals__ is names)
        sys.exit(f"{os.path.basename(path)} has no function {name}; it has {own or 'none'}")
    return names[name]


def run_function(path: str, name: str, driver: str) -> None:
    """The driver gets the real input and output. The student's code reads nothing, and prints to
    the log."""
    # Both stay open until the process ends, and so until any traceback is written.
    questions = open(os.dup(0), encoding="utf-8", closefd=False)
    answers = open(os.dup(1), "w", buffering=1, encoding="utf-8", closefd=False)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    exec(driver, new_module("driver", "driver"))
    sys.modules["driver"].serve(lambda: load(path, name), questions, answers)


def show_error(kind: "type[BaseException]", error: BaseException, _: object) -> None:
    """A traceback that begins in the student's code."""
    import traceback

    frames = error.__traceback__
    while frames and is_plumbing(frames.tb_frame):
        frames = frames.tb_next
    traceback.print_exception(kind, error, frames)


def last_error() -> str:
    """For a driver: the end of the traceback of the error that is being handled."""
    import traceback

    kind, error, top = sys.exc_info()
    frames = [it for it in traceback.extract_tb(top) if it.filename != "<string>"]
    lines = traceback.format_list(frames[-4:]) + traceback.format_exception_only(kind, error)
    text = "".join(lines).replace(os.path.join(os.path.dirname(sys.argv[0]) or ".", ""), "")
    return "It raises an error:\n" + text[-2000:]


def is_plumbing(frame: types.FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")
    return frame.f_code.co_filename == "<string>" or module == "plywise._bot"


sys.excepthook = show_error
sys.meta_path.insert(sys.meta_path.index(PathFinder), Written)
sys.meta_path.append(Packages)
if sys.argv[1] == "script":
    del sys.argv[:2]
    run_script(sys.argv[0])
else:
    arguments, sys.argv = sys.argv[2:], sys.argv[2:3]
    run_function(*arguments)
