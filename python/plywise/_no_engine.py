"""Takes the searches away from a bot that plays under `tournament --no-engine`."""

import os
from typing import NoReturn

from . import _core


def _refuse(*_: object, **__: object) -> NoReturn:
    raise PermissionError("this tournament forbids plywise's searches; use your own")


if os.environ.get("PLYWISE_NO_ENGINE"):
    for name in ("search", "solve", "explain", "review"):
        setattr(_core.Game, name, _refuse)
    for name in ("measure", "play_match", "run_command"):
        setattr(_core, name, _refuse)
