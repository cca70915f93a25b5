"""Types, bounds and signatures from rustdoc's JSON, written as Rust."""

from collections.abc import Callable, Iterable
from typing import Any

Json = Any


def variant(value: Json) -> tuple[str, Json]:
    """The name and contents of a value of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""


class Syntax:
    """`name_of` gives the path of the item with an id."""

    def __init__(self, name_of: Callable[[int], str]) -> None:
        self.name_of = name_of

    def type(self, value: Json) -> str:
        kind, inner = variant(value)
        match kind:
            case "generic" | "primitive":
                return str(inner)
            case "resolved_path":
                return self.path(inner)
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] not in (None, "'_") else ""
                return f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                traits = sorted(self.path(each["trait"]) for each in inner["traits"])
                return f"dyn {' + '.join(filter(None, [*traits, inner['lifetime']]))}"
            case "function_pointer":
                return f"fn{self.signature(inner['sig'])}"
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise NotImplementedError(f"the type {value}")

    def path(self, path: Json) -> str:
        name = self.name_of(path["id"])
        kind, inner = variant(path["args"] or "none")
        if kind == "parenthesized":
            return name + self.call(map(self.type, inner["inputs"]), inner["output"])
        if kind == "angle_bracketed":
            constraints = map(self.constraint, inner["constraints"])
            return name + angled([*map(self.argument, inner["args"]), *constraints])
        return name

    def argument(self, value: Json) -> str:
        kind, inner = variant(value)
        if kind == "type":
            return self.type(inner)
        return str(inner["expr"] if kind == "const" else inner)

    def constraint(self, value: Json) -> str:
        kind, inner = variant(value["binding"])
        if kind == "equality":
            return f"{value['name']} = {self.type(inner['type'])}"
        return f"{value['name']}: {self.bounds(inner)}"

    def bounds(self, values: Json) -> str:
        return " + ".join(sorted(map(self.bound, values)))

    def bound(self, value: Json) -> str:
        kind, inner = variant(value)
        if kind == "trait_bound":
            return ("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"])
        return f"use<{', '.join(variant(it)[1] for it in inner)}>" if kind == "use" else str(inner)

    def signature(self, value: Json) -> str:
        """Without the names of parameters, which no caller sees."""
        return self.call((self.type(kind) for _, kind in value["inputs"]), value["output"])

    def call(self, inputs: Iterable[str], output: Json) -> str:
        return f"({', '.join(inputs)})" + (f" -> {self.type(output)}" if output else "")

    def parameters(self, generics: Json) -> str:
        names = []
        for parameter in generics["params"]:
            kind, inner = variant(parameter["kind"])
            name, default = parameter["name"], inner.get("default")
            if kind == "const":
                names.append(f"const {name}: {self.type(inner['type'])}")
            elif not inner.get("is_synthetic"):
                names.append(f"{name} = {self.type(default)}" if default else name)
        return angled(names)

    def where(self, *generics: Json) -> str:
        """All bounds in one sorted clause, wherever they were written."""
        bounds = set()
        for parameter in (it for each in generics for it in each["params"]):
            inner = variant(parameter["kind"])[1]
            if not inner.get("is_synthetic"):
                found = [*map(self.bound, inner.get("bounds", [])), *inner.get("outlives", [])]
                bounds |= {f"{parameter['name']}: {bound}" for bound in found}
        for predicate in (it for each in generics for it in each["where_predicates"]):
            kind, inner = variant(predicate)
            if kind == "bound_predicate":
                bounds |= {
                    f"{self.type(inner['type'])}: {self.bound(it)}" for it in inner["bounds"]
                }
            elif kind == "lifetime_predicate":
                bounds |= {f"{inner['lifetime']}: {it}" for it in inner["outlives"]}
        return f" where {', '.join(sorted(bounds))}" if bounds else ""
