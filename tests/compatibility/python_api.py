"""The installed Python package's public names, with their parameters and fields."""

import dataclasses
import importlib
import inspect
import types
import typing
from collections.abc import Iterator
from typing import Any

# What a user calls through an operator or a built-in function.
OPERATORS = {"__bool__", "__call__", "__eq__", "__hash__", "__iter__", "__len__", "__str__"}


def listing() -> Iterator[str]:
    package = importlib.import_module("plywise")
    for name in package.__all__:
        yield from facts(f"plywise.{name}", getattr(package, name))


def facts(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        yield from class_facts(name, value)
    elif callable(value):
        yield from call_facts(name, value)
    else:
        yield name


def class_facts(name: str, cls: Any) -> Iterator[str]:
    yield f"{name} is a class"
    fields = typing.get_type_hints(cls) if dataclasses.is_dataclass(cls) else {}
    for field, kind in fields.items():
        if not field.startswith("_"):
            yield f"{name}.{field}: {type_text(kind)}"
    # Results are made by the package alone, and their fields are all keywords.
    if fields and not all(field.kw_only for field in dataclasses.fields(cls)):
        yield from call_facts(name, cls)
    members = [member for member in dir(cls) if member[0] != "_" and member not in fields]
    for member in members:
        yield from facts(f"{name}.{member}", getattr(cls, member))
    if typing.Protocol in cls.__bases__:
        yield f"{name} requires {', '.join(members)}"
    for operator in OPERATORS:
        if any(vars(base).get(operator) for base in cls.__mro__[:-1]):
            yield f"{name}.{operator}"


def call_facts(name: str, function: Any) -> Iterator[str]:
    parameters = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    required = [it.name for it in parameters if it.default is it.empty and not is_variadic(it)]
    yield f"{name}() requires {', '.join(required) or 'nothing'}"
    for place, parameter in enumerate(parameters, start=1):
        is_placed = parameter.kind <= parameter.VAR_POSITIONAL
        kind = parameter.kind.description + (f" {place}" if is_placed else "")
        yield f"{name}({parameter.replace(annotation=parameter.empty)}) {kind}"


def is_variadic(parameter: inspect.Parameter) -> bool:
    return parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)


def type_text(kind: Any) -> str:
    """The same in every version of Python, and wherever a class is defined."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType, typing.Literal):
        return " | ".join(sorted(map(type_text, parts)))
    if origin:
        return f"{origin.__name__}[{', '.join(map(type_text, parts))}]"
    if isinstance(kind, list):
        return f"[{', '.join(map(type_text, kind))}]"
    return "None" if kind is types.NoneType else getattr(kind, "__name__", repr(kind))
