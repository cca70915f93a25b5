"""Writing users' files."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

FilePath = str | os.PathLike[str]


def write_whole(path: FilePath, text: str, *, overwrite: bool) -> None:
    """Writes a file whole or not at all."""
    target = Path(path).resolve()
    if target.exists() and not overwrite:
        raise FileExistsError(f"{path} exists; name another file, or pass overwrite=True")
    draft = target.with_name(f".plywise-{secrets.token_hex(6)}")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(target)
    except OSError as error:
        # The caller knows nothing of the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
