"""How to see what is in a position or a move, whatever its class."""

import dataclasses
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, cached_property
from operator import attrgetter, methodcaller
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

Read = Callable[[Any], Any]


class RulesError(ValueError):
    """A slip in a game's methods that would make searches give false answers."""


class Reader(NamedTuple):
    """`read` gives an object's contents as plain data; with None, only its `==` can tell.

    `name` keeps classes with like contents apart. Objects that have an identity may refer to each
    other in circles.
    """

    read: Read | None
    name: str | None = None
    has_identity: bool = False


def _without_defaults(mapping: defaultdict[Any, Any]) -> dict[Any, Any]:
    """Merely reading a defaultdict adds to it."""
    default = mapping.default_factory() if mapping.default_factory else object()
    return {k: v for k, v in mapping.items() if type(v) is not type(default) or v != default}


_BUILT_IN: dict[type, Read] = {
    int: int.__int__,
    float: float.__float__,
    str: str.__str__,
    bytes: lambda it: (b"".join([it]).hex(),),
    tuple: tuple,
    frozenset: lambda it: frozenset(iter(it)),
    OrderedDict: lambda it: list(it.items()),
    defaultdict: _without_defaults,
    dict: dict,
    set: set,
    list: list,
    deque: list,
    bytearray: list,
}


@cache
def reader(cls: type) -> Reader:
    """How to read the objects of `cls`."""
    if issubclass(cls, type | ModuleType | FunctionType):
        return Reader(None, has_identity=True)
    if read := next((read for kind, read in _BUILT_IN.items() if issubclass(cls, kind)), None):
        extras = _attributes(cls) if cls.__dictoffset__ and not issubclass(cls, Enum) else None
        return Reader(read if extras is None else _joined(read, extras))
    if issubclass(cls, Enum):
        return Reader(attrgetter("_value_"), cls.__name__)
    # numpy's arrays and numbers, and the like.
    if hasattr(cls, "tolist") and not cls.__dictoffset__:
        return Reader(methodcaller("tolist"))
    compares = cls.__eq__ is not object.__eq__
    if dataclasses.is_dataclass(cls) and compares:
        names = [field.name for field in dataclasses.fields(cls) if field.compare]
        is_frozen = cls.__dataclass_params__.frozen  # type: ignore[attr-defined]
        return Reader(attrgetter(*names) if names and is_frozen else _attributes(cls), cls.__name__)
    if compares and (cls.__hash__ is not None or not (cls.__dictoffset__ or _slots(cls))):
        return Reader(None)
    if hasattr(cls, "tolist") and hasattr(cls, "dtype"):
        return Reader(_joined(methodcaller("tolist"), _attributes(cls)))
    return Reader(_attributes(cls), cls.__name__, has_identity=not compares)


def _joined(read: Read, extras: Read) -> Read:
    return lambda it: (read(it), more) if (more := extras(it)) else read(it)


def _slots(cls: type) -> list[str]:
    declared = (vars(base) for base in cls.__mro__ if "__slots__" in vars(base))
    members = (it for names in declared for it in names.items())
    return [name for name, member in members if isinstance(member, MemberDescriptorType)]


def _attributes(cls: type) -> Read:
    """Leaves out what is only a cache."""
    members = (it for base in cls.__mro__ for it in vars(base).items())
    ignored = {name for name, member in members if isinstance(member, cached_property)}
    if dataclasses.is_dataclass(cls):
        ignored |= {field.name for field in dataclasses.fields(cls) if not field.compare}
    slots = _slots(cls)
    if cls.__dictoffset__ and not slots and not ignored:
        return vars

    def read(it: object) -> dict[str, Any]:
        found = {name: getattr(it, name) for name in slots if hasattr(it, name)}
        found |= getattr(it, "__dict__", {})
        return {name: value for name, value in found.items() if name not in ignored}

    return read


def spell(move: object) -> str:
    """A move's `str`, unless that holds an address or an order that differs between runs."""
    text = str(move)
    try:
        hash(move)
    except TypeError:
        return (
            text
            if type(move).__str__ is not object.__str__ and not _is_array(move)
            else _text(move)
        )
    return _text(move) if " at 0x" in text or ("frozenset({" in text and "'" in text) else text


def show(position: object) -> str:
    """A position's `repr`, or its contents where that is only an address or has several lines."""
    text = repr(position)
    return _text(position) if " at 0x" in text or "array(" in text else text


def _is_array(value: object) -> bool:
    return hasattr(value, "tolist")


def _text(value: Any, depth: int = 6) -> str:
    """Like `repr`, with sets in order, arrays as lists, and plain objects by their attributes."""
    if not depth:
        return "..."
    value = value.tolist() if _is_array(value) else value

    def each(items: Any) -> list[str]:
        return [_text(item, depth - 1) for item in items]

    if isinstance(value, Mapping):
        return (
            "{" + ", ".join(sorted(map("{}: {}".format, each(value), each(value.values())))) + "}"
        )
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(each(value))) + "}"
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(each(value)))
    if " at 0x" in repr(value) and (found := _attributes(type(value))(value)):
        return f"{type(value).__name__}({', '.join(each(found.values()))})"
    return repr(value)
