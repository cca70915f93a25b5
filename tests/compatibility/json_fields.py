"""The JSON fields of every command and route, with their types, as the samples show them."""

import json
import re
import shlex
import subprocess
import tempfile
import urllib.error
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import samples
from program import BINARY, ROOT

STUDENT = ROOT / "app/tests/cli/student.py"
TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
TYPES |= {list: "array", dict: "object", type(None): "null"}


class Fields:
    """The types that were seen at each path."""

    def __init__(self) -> None:
        self.types: dict[str, set[str]] = defaultdict(set)

    def add(self, path: str, value: Any) -> None:
        # A tree has the same fields at every level.
        path = re.sub(r"(\.\w+\[\])\1", r"\1", path)
        self.types[path].add(TYPES[type(value)])
        if isinstance(value, dict):
            for name, inner in value.items():
                self.add(f"{path}.{name}", inner)
        elif isinstance(value, list):
            for inner in value:
                self.add(f"{path}[]", inner)

    def facts(self) -> Iterator[str]:
        for path, types in self.types.items():
            distinct = types - {"integer"} if "number" in types else types
            if not path.endswith(" "):
                yield f"{path}: {' | '.join(sorted(distinct))}"


def commands() -> Iterator[str]:
    fields = Fields()
    with tempfile.TemporaryDirectory() as folder:
        for name, text in samples.FILES.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        for line in samples.COMMANDS:
            words = [str(STUDENT) if word == "STUDENT" else word for word in shlex.split(line)]
            command = [str(BINARY), "--json", *words]
            done = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True)
            yield f"plywise {line} exits with {done.returncode}"
            name = row_name(words)
            for row in map(json.loads, done.stdout.splitlines()):
                fields.add(f"{name} ", row)
                if name == "games":
                    yield from game_facts(row)
        for name, file in samples.MESSAGES.items():
            fields.add(f"{name} ", json.loads(Path(folder, file).read_bytes()))
    yield from fields.facts()


def row_name(words: list[str]) -> str:
    """The command, and what gives its rows other fields."""
    if words[0] == "solve" and words[1].startswith("pig"):
        return "solve with chance"
    if "download" in words:
        return f"{words[0]} of a download"
    has_own_fields = words[0] == "endgame" or words[1:2] == ["expectimax"]
    return " ".join(words[:2]) if has_own_fields else words[0]


def game_facts(row: dict[str, Any]) -> Iterator[str]:
    yield from (f"games has {name}" for name in [row["name"], *row["aliases"]])
    for option in row["options"]:
        yield f"games has {row['name']}:{option['name']}={option['default']}"


def routes() -> Iterator[str]:
    fields = Fields()
    command = [str(BINARY), "serve", "--json", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            started = json.loads(server.stdout.readline())
            fields.add("serve ", started)
            for path, body in samples.REQUESTS:
                status, media_type, answer = ask(started["url"].rstrip("/") + path, body)
                route = f"{'GET' if body is None else 'POST'} {path.split('?')[0]} {status}"
                yield f"{route} is {media_type}"
                # Whether a search reports before its last line depends on timing.
                if media_type.endswith("json"):
                    fields.add(f"{route} ", json.loads(answer.splitlines()[-1]))
        finally:
            server.kill()
    yield from fields.facts()


def ask(url: str, body: Any) -> tuple[int, str, bytes]:
    text = json.dumps(body) if isinstance(body, dict) else body
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        reply = direct.open(url, text.encode() if text else None, timeout=120)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, reply.headers.get_content_type(), reply.read()
