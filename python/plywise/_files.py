"""Writing users' files."""

import os
import secrets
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
    finally:
        draft.unlink(missing_ok=True)
