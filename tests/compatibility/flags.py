"""Every command's arguments and flags, as its help shows them."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator

from program import BINARY

SECTION = re.compile(r"^(\w[\w ]*):\s(.*?)(?:\n\n|\Z)", re.MULTILINE | re.DOTALL)
# An argument or a flag, up to the gap before its description.
HEAD = re.compile(r"^ {2,6}([-<\[].*?)(?:  |$)", re.MULTILINE)


def listing(*command: str) -> Iterator[str]:
    name = " ".join(["plywise", *command])
    text = subprocess.check_output([BINARY, *command, "-h"], text=True)
    sections: dict[str, str] = defaultdict(str)
    for heading, section in SECTION.findall(text):
        sections[heading] += f"{section}\n"
    sections.pop("Examples", None)
    usage = re.sub(r"\[[^\]]*\]", "", sections.pop("Usage"))
    required = sorted(re.findall(r"(?:--\S+ )?<.*?>", usage))
    yield f"{name} requires {', '.join(required) or 'nothing'}"
    for subcommand in re.findall(r"^  (\S+)", sections.pop("Commands", ""), re.MULTILINE):
        if subcommand != "help":
            yield from listing(*command, subcommand)
    for place, (head, description) in enumerate(entries(sections.pop("Arguments", "")), start=1):
        yield from facts(f"{name} argument {place} {head}", description)
    for head, description in entries("\n".join(sections.values())):
        *short, long = head.split(", ")
        yield from facts(f"{name} {long}", description)
        yield from (f"{name} {long} is also {letter}" for letter in short)


def entries(section: str) -> Iterator[tuple[str, str]]:
    """Each argument or flag, and its description on one line."""
    parts = HEAD.split(section)
    return zip(parts[1::2], (" ".join(part.split()) for part in parts[2::2]), strict=True)


def facts(subject: str, description: str) -> Iterator[str]:
    default = re.search(r"\[default: [^\]]*\]", description)
    yield f"{subject} {default[0]}" if default else subject
    for values in re.findall(r"\[possible values: ([^\]]*)\]", description):
        yield from (f"{subject} takes {value}" for value in values.split(", "))
