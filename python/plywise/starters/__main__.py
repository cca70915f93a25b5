"""Copies the starter files to the current folder, and leaves any that are there already."""

from pathlib import Path

for source in sorted(Path(__file__).parent.glob("[!_]*.py")):
    try:
        with Path(source.name).open("xb") as copy:
            copy.write(source.read_bytes())
        print(f"Wrote {source.name}")
    except FileExistsError:
        print(f"Kept {source.name}, which is there already")
    except OSError as error:
        raise SystemExit(f"cannot write {source.name}: {error.strerror}") from None
