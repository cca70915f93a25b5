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

# While this is set, plywise starts no further function: one that enters itself would never end.
LOADING = "PLYWISE_LOADING"


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def add_folder(path: str) -> None:
    """Lets the file import its neighbours, which come after the standard modules."""
    sys.path.append(os.path.dirname(os.path.realpath(path)))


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
            text = "\n" + body if magic.split()[0] in ("%%time", "%%capture", "%%prun") else ""
        is_skipped = "skip-execution" in cell.get("metadata", {}).get("tags", ())
        if cell.get("cell_type") == "code" and not is_skipped:
            found.append((f"{os.path.basename(path)}, cell {number}", text))
    return found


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
            own = re.match(r"(\s*)(?:%time\s+(.+)|(?:\w+\s*=\s*)?[%!?].*|[\w.]+\?+\s*$)", lines[at])
            if not own:
                raise
            lines[at] = own[1] + (own[2] or "pass")


def new_module(name: str, path: str) -> "dict[str, object]":
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    if is_notebook(path):
        vars(module)["display"] = lambda *_, **__: None
    return vars(module)


def run_script(path: str) -> None:
    add_folder(path)
    if not is_notebook(path):
        import runpy

        runpy.run_path(path, run_name="__main__")
        return
    names = new_module("__main__", path)
    for cell in cells(path):
        exec(compile_cell(*cell), names)


def load(path: str, name: str) -> object:
    """The function `name`. The file is imported, so its `__main__` part does not run. Without a
    name, a dictionary of all that it defines."""
    from importlib.util import find_spec

    stem = os.path.splitext(os.path.basename(path))[0]
    is_free = stem.isidentifier() and stem not in sys.modules and not find_spec(stem)
    names = new_module(stem if is_free else "submission", path)
    add_folder(path)
    os.environ[LOADING] = path
    if is_notebook(path):
        for cell in cells(path):
            # As in Jupyter, a cell that fails does not keep the others from running.
            try:
                exec(compile_cell(*cell), names)
            except (Exception, SystemExit):
                sys.excepthook(*sys.exc_info())
    else:
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), names)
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
    return frame.f_code.co_filename == "<string>" or module in ("runpy", "plywise._bot")


sys.excepthook = show_error
if sys.argv[1] == "script":
    del sys.argv[:2]
    run_script(sys.argv[0])
else:
    arguments, sys.argv = sys.argv[2:], sys.argv[2:3]
    run_function(*arguments)
