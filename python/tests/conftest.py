import json
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


class Folder:
    """A current folder with nim.py, in which the command is run."""

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text), encoding="utf-8")

    def run(self, line, stdin=""):
        words = [sys.executable, "-m", "plywise", *shlex.split(line)]
        return subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8")

    def rows(self, line, status=0):
        done = self.run(f"--json {line}")
        assert done.returncode == status, done.stderr
        return [json.loads(row) for row in done.stdout.splitlines()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("nim.py").write_bytes(Path(__file__).with_name("nim.py").read_bytes())
    return Folder()
