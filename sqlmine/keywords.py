"""Gives the public calls one answer to a wrong keyword, and one explanation of a shared one."""

import inspect
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import wraps
from textwrap import indent
from typing import Any, ParamSpec, TypeVar, get_args

from sqlmine.errors import UsageError

P = ParamSpec("P")
R = TypeVar("R")


class KeywordError(UsageError, TypeError):
    """A call was given a keyword that it does not take."""


def explanations(function: Callable[..., Any]) -> dict[str, str]:
    """The entries under `Args:` in a docstring, which must be its last part."""
    entries = (inspect.getdoc(function) or "").partition("\nArgs:\n")[2]
    return dict(re.findall(r"^    (\w+): (.*(?:\n     .*)*)", entries, re.MULTILINE))


def spelled_out(function: Callable[..., Any], like: Callable[..., Any]) -> inspect.Signature:
    """A signature with the parameters of `like` in place of any `**keywords: Unpack[...]`."""
    signature, model = inspect.signature(function), inspect.signature(like).parameters
    own = dict(signature.parameters)
    if "keywords" not in own:
        return signature
    (shared,) = get_args(own.pop("keywords").annotation)
    every = {name: model[name] for name in shared.__annotations__} | own
    order = [name for name in own if name not in model] + [name for name in model if name in every]
    parameters = sorted((every[name] for name in order), key=lambda parameter: parameter.kind)
    return signature.replace(parameters=parameters)


def public(
    like: Callable[..., Any] | None = None, others: str = "does not apply here."
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Marks a public call. What its docstring does not explain, that of `like` does.

    `others` says why the remaining keywords of `like` are refused. Its own refusals hold too.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature = spelled_out(function, like or function)
        names = [name for name in signature.parameters if name != "self"]
        unpacked = signature.parameters.keys() - inspect.signature(function).parameters.keys()
        defaults = {name: signature.parameters[name].default for name in unpacked}
        shared = explanations(like) if like else {}
        reasons = getattr(like, "reasons", {}) | dict.fromkeys(shared, others)
        if shared:
            known = shared | explanations(function)
            entries = "\n".join(f"    {name}: {known[name]}" for name in names)
            text = (inspect.getdoc(function) or "").partition("\nArgs:\n")[0].rstrip()
            function.__doc__ = indent(f"{text}\n\nArgs:\n{entries}", "    ").lstrip()

        @wraps(function)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
            for name in keywords.keys() - set(names):
                if name in reasons:
                    raise KeywordError(f"{name}= {reasons[name]}")
                similar = ", ".join(get_close_matches(name, names) or names)
                raise KeywordError(f"There is no option {name}=. Did you mean {similar}?")
            keywords.update(defaults | keywords)
            for name, value in keywords.items():
                # A generator would be empty at its second use. A source keeps its own rows.
                if (
                    isinstance(value, Iterator)
                    and not hasattr(value, "schema")
                    and name != "source"
                ):
                    keywords[name] = list(value)
            return function(*arguments, **keywords)

        vars(checked).update(reasons=reasons, __signature__=signature)
        return checked

    return decorate
