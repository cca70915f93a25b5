"""The public items of the Rust packages, from rustdoc's JSON. Hidden ones are left out."""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from program import ROOT
from rust_syntax import Json, Syntax, variant

# Without the last, rustdoc would drop an item that is exported from a hidden module.
JSON_FLAGS = "-Z unstable-options --output-format json --document-hidden-items"
PROMISED = ("plywise", "plywise_games", "plywise_app")
# Traits that only the compiler uses, or that say too little to be worth a line for every type.
UNLISTED = {"Freeze", "StructuralPartialEq", "TrivialClone", "Unpin", "UnsafeUnpin"}
UNLISTED |= {"RefUnwindSafe", "UnwindSafe"}
# These modules of the standard library have a `Result` or an `Error` of their own.
QUALIFIED = {"fmt", "io", "thread"}
# In place of the path of an item that has no public one.
HIDDEN = "(hidden)"

# Where an item is defined, private modules included. It is the same in every crate's JSON.
Origin = tuple[str, ...]


def listing(released: set[str]) -> Iterator[str]:
    """Also fails on any warning of rustdoc, such as a broken link."""
    environment = os.environ | {
        "RUSTDOC": str(Path(__file__).with_name("unlocked-rustdoc")),
        "RUSTDOCFLAGS": f"-D warnings {JSON_FLAGS}",
    }
    command = ["cargo", "doc", "--locked", "--workspace", "--no-deps"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    workspace = json.loads(subprocess.check_output(command, cwd=ROOT))
    crates = {}
    for package in workspace["packages"]:
        if not any(target["doc"] for target in package["targets"]):
            continue
        name = package["name"].replace("-", "_")
        file = Path(workspace["target_directory"], "doc", f"{name}.json")
        crates[name] = json.loads(file.read_bytes())
        if name in PROMISED:
            yield from (f"{name} has the feature {feature}" for feature in package["features"])
    yield from Api(crates, released).facts()


class Api:
    """Items by their public paths, so that moving one behind a re-export changes no line."""

    def __init__(self, crates: dict[str, Json], released: set[str]) -> None:
        self.crates = crates
        self.definitions = {
            origin(crate, item["id"]): (crate, item)
            for crate in crates.values()
            for item in crate["index"].values()
            if item["crate_id"] == 0 and str(item["id"]) in crate["paths"]
        }
        self.paths: dict[Origin, list[str]] = defaultdict(list)
        for name in PROMISED:
            self.export(origin(crates[name], crates[name]["root"]), name)
        # An item goes by its shortest released path, so a new re-export changes no line either.
        known = {line.split(" ")[0] for line in released}
        for paths in self.paths.values():
            paths.sort(key=lambda path: (path not in known, path.count("::"), path))

    def export(self, source: Origin, path: str) -> None:
        if source in self.definitions and is_hidden(self.definitions[source][1]):
            return
        self.paths[source].append(path)
        if source[-1] == "module":
            self.export_contents(source, path)

    def export_contents(self, module: Origin, path: str) -> None:
        crate, item = self.definitions[module]
        for member in items(crate, item["inner"]["module"]["items"]):
            use = member["inner"].get("use")
            if not use:
                self.export(origin(crate, member["id"]), f"{path}::{member['name']}")
            elif use["is_glob"]:
                self.export_contents(origin(crate, use["id"]), path)
            else:
                self.export(origin(crate, use["id"]), f"{path}::{use['name']}")

    def name(self, source: Origin) -> str:
        if source in self.paths:
            return self.paths[source][0]
        crate, name = source[0], source[-2]
        if crate in ("std", "core", "alloc"):
            return f"{source[1]}::{name}" if source[1] in QUALIFIED else name
        return f"{HIDDEN if crate in self.crates else crate.removesuffix('_core')}::{name}"

    def syntax(self, crate: Json) -> Syntax:
        return Syntax(lambda number: self.name(origin(crate, number)))

    def facts(self) -> Iterator[str]:
        for source, (path, *others) in self.paths.items():
            yield from (f"{other} = {path}" for other in others)
            if source not in self.definitions:
                yield f"{path} is {source[0]}::{source[-2]}"
                continue
            crate, item = self.definitions[source]
            yield from item_facts(self.syntax(crate), crate, path, item)
            yield from self.impl_facts(crate, item)

    def impl_facts(self, crate: Json, owner: Json) -> Iterator[str]:
        syntax, inner = self.syntax(crate), variant(owner["inner"])[1]
        for item in items(crate, inner.get("impls", inner.get("implementations", []))):
            block = item["inner"]["impl"]
            if block["blanket_impl"] or block["is_negative"]:
                continue
            subject, members = syntax.type(block["for"]), list(items(crate, block["items"]))
            if not block["trait"]:
                for member in members:
                    path = f"{subject}::{member['name']}"
                    yield from item_facts(syntax, crate, path, member, block["generics"])
                continue
            trait = syntax.path(block["trait"])
            if trait not in UNLISTED and HIDDEN not in subject + trait:
                yield f"{subject} implements {trait}{syntax.where(block['generics'])}"
                for member in members:
                    if chosen := member["inner"].get("assoc_type"):
                        kind = syntax.type(chosen["type"])
                        yield f"{subject} implements {trait} with {member['name']} = {kind}"


def origin(crate: Json, number: int) -> Origin:
    """The kind comes last, since a module and a function may share a name."""
    summary = crate["paths"][str(number)]
    return (*summary["path"], summary["kind"])


def items(crate: Json, numbers: list[int | None]) -> Iterator[Json]:
    """Those that are neither private nor hidden."""
    found = (crate["index"].get(str(number)) for number in numbers)
    return (item for item in found if item and not is_hidden(item))


def is_hidden(item: Json) -> bool:
    return {"other": "#[doc(hidden)]"} in item["attrs"]


def item_facts(syntax: Syntax, crate: Json, path: str, item: Json, *outer: Json) -> Iterator[str]:
    kind, inner = variant(item["inner"])
    generics = inner.get("generics") or {"params": [], "where_predicates": []}
    parameters, where = syntax.parameters(generics), syntax.where(generics, *outer)
    match kind:
        case "function":
            unsafe = "unsafe " * inner["header"]["is_unsafe"]
            yield f"{path} {unsafe}fn{parameters}{syntax.signature(inner['sig'])}{where}"
            if inner["header"]["is_const"]:
                yield f"{path} is const"
        case "constant" | "assoc_const" | "static":
            yield f"{path} {'static' if kind == 'static' else 'const'} {syntax.type(inner['type'])}"
        case "type_alias":
            yield f"{path} type{parameters} = {syntax.type(inner['type'])}"
        case "assoc_type":
            yield f"{path} type{parameters}: {syntax.bounds(inner['bounds']) or 'Sized'}{where}"
        case "trait":
            bounds = syntax.bounds(inner["bounds"])
            yield f"{path} trait{parameters}{bounds and ': '}{bounds}{where}"
            yield from trait_facts(syntax, crate, path, inner)
        case "struct" | "variant":
            yield f"{path} {kind}{parameters}{where}"
            yield from field_facts(syntax, crate, path, item)
        case "enum":
            yield f"{path} enum{parameters}{where}"
            variants = list(items(crate, inner["variants"]))
            for each in variants:
                yield from item_facts(syntax, crate, f"{path}::{each['name']}", each)
            # In order, which `as usize` and a derived `Ord` show.
            if "non_exhaustive" not in item["attrs"] and len(variants) == len(inner["variants"]):
                yield f"{path} is exactly {' | '.join(each['name'] for each in variants)}"
        case _:
            yield f"{path} {kind}"


def trait_facts(syntax: Syntax, crate: Json, path: str, trait: Json) -> Iterator[str]:
    for member in items(crate, trait["items"]):
        yield from item_facts(syntax, crate, f"{path}::{member['name']}", member)
    required = []
    # A hidden method without a body would break an implementation too.
    for member in (crate["index"][str(number)] for number in trait["items"]):
        kind, inner = variant(member["inner"])
        if not inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]:
            required.append(member["name"])
    yield f"{path} requires {', '.join(sorted(required)) or 'nothing'}"
    if trait["is_dyn_compatible"]:
        yield f"{path} is dyn compatible"


def field_facts(syntax: Syntax, crate: Json, path: str, item: Json) -> Iterator[str]:
    shape, inner = variant(variant(item["inner"])[1]["kind"])
    is_named = isinstance(inner, dict)
    numbers = inner["fields"] if is_named else inner or []
    fields = list(items(crate, numbers))
    for field in fields:
        yield f"{path}.{field['name']} field {syntax.type(field['inner']['struct_field'])}"
    has_private = len(fields) < len(numbers) or (is_named and inner["has_stripped_fields"])
    if not has_private and "non_exhaustive" not in item["attrs"]:
        names = ", ".join(sorted(field["name"] for field in fields))
        if is_named or shape == "tuple":
            yield f"{path} has exactly the fields {names}"
        else:
            yield f"{path} has no fields"
