"""Checks a table of a job file against the signature of a public call, which alone defines it."""

import inspect
import types
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from sqlmine.output import Result

PLAIN = {str: "a text", int: "a whole number", float: "a number", bool: "true or false"}


class Key(NamedTuple):
    type: Any
    is_required: bool = False


def keys_of(call: Callable[..., Any]) -> dict[str, Key]:
    """The keywords of a call, less those such as `progress` for which TOML has no value."""
    hints = get_type_hints(call)
    keys = {
        name: Key(hints.get(name, keyword.annotation), keyword.default is keyword.empty)
        for name, keyword in inspect.signature(call).parameters.items()
        if name != "self"
    }
    return {name: key for name, key in keys.items() if key.is_required or _described(key.type)}


def result_of(call: object) -> type[Result] | None:
    """The kind of result that a function returns, if it returns one."""
    kind = get_type_hints(call).get("return") if inspect.isfunction(call) else None
    return kind if isinstance(kind, type) and issubclass(kind, Result) else None


def faults(
    table: Mapping[str, Any], keys: Mapping[str, Key], reasons: Mapping[str, str]
) -> Iterator[str]:
    """What is wrong with a table, with no value shown. `reasons` refuses some keys."""
    for name, value in table.items():
        if name in keys:
            if not _fits(value, keys[name].type, is_whole=True):
                yield f"{name} must be {' or '.join(_described(keys[name].type))}."
        elif name in reasons:
            yield f"{name} {reasons[name]}"
        else:
            yield f"There is no key {name!r}. {suggestion(name, keys)}"
    for name, key in keys.items():
        if key.is_required and name not in table:
            yield f"The key {name} is missing."


def suggestion(word: str, words: Collection[str]) -> str:
    similar = get_close_matches(word, words)
    return f"Did you mean {' or '.join(similar)}?" if similar else f"Use {', '.join(words)}."


def _fits(value: object, kind: Any, *, is_whole: bool = False) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):
        return any(_fits(value, part, is_whole=is_whole) for part in parts)
    if origin is Literal:
        return value in parts
    if _is_a(origin, Mapping):
        return isinstance(value, dict) and all(_fits(member, parts[1]) for member in value.values())
    if _is_a(origin, Iterable):
        return isinstance(value, list) and all(_fits(member, parts[0]) for member in value)
    if kind is object and is_whole:  # a source of some kind
        return isinstance(value, str | list | dict)
    return kind in (Any, object) or type(value) is kind or (type(value), kind) == (int, float)


def _described(kind: Any) -> list[str]:
    """Each form that a value of this type can take in TOML."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):
        return [form for part in parts for form in _described(part)]
    if origin is Literal:
        return [f'"{word}"' for word in parts]
    if _is_a(origin, Iterable):
        whole = "a table" if _is_a(origin, Mapping) else "a list"
        if parts[-1] in (Any, object):
            return [whole]
        return [f"{whole} in which each value is {' or '.join(_described(parts[-1]))}"]
    if kind in (Any, object):
        return ["a text", "a list", "a table"]
    return [PLAIN[kind]] if kind in PLAIN else []


def _is_a(origin: object, kind: type) -> bool:
    return isinstance(origin, type) and issubclass(origin, kind)
