"""Lines for standard error: in the command line's own words, and harmless to a terminal."""

import ast
import os
import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import click

from sqlmine.errors import without_secrets

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
PASSWORD = re.compile(r"(?<=://)([^\s:/@]*:)\S+(?=@)")
KEYWORD = re.compile(
    r"""
    (?<![\w'"./-]) (?P<name>[a-z][a-z_]*)
    (?: = (?P<value> True\b | False\b | "(?:[^"\\\n]|\\["\\])*" | '[^'\\\n]*'
                   | -?\d+(?:[._]\d+)*(?:e-?\d+)? | None\b | \['.*?'\] | \{'.*?':[ ]\d+\} )
        (?: , (?=[ ][a-z_]+=(?!None)[^\s,.]) )?  # Options that go together have no comma.
      | = (?!\w)
      | (?![\w='"/]|\.\w) )
    """,
    re.VERBOSE,
)


def harmless(text: str) -> str:
    """The text without a URL's password, and with its control characters spelled out."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], PASSWORD.sub(r"\1***", text))


def as_options(message: str, command: click.Command) -> str:
    """Spell the library's keywords as the command's options: `kind="closed"` is `--kind closed`."""
    options = _options(command)

    def spell(match: re.Match[str]) -> str:
        option = options.get(match["name"])
        if option is None or match[0].isalpha():  # a plain word, such as "item"
            return match[0]
        match match["value"]:
            case None | "True":
                return option.opts[0]
            case "False":
                return (option.secondary_opts or [f"no {option.opts[0]}"])[0]
            case "None":
                return f"no {option.opts[0]}"
            case text if text[0] in "[{":
                with suppress(SyntaxError, ValueError):  # a name in it ends the match too early
                    return shlex.join(_words(option, ast.literal_eval(text)))
                return match[0]
            case text:
                bare = re.sub(r"\\(.)", r"\1", text[1:-1]) if text[0] in "'\"" else text
                return shlex.join([option.opts[0], bare])

    # An indented line quotes the user's data.
    lines = message.split("\n")
    return "\n".join(line if line.startswith(" ") else KEYWORD.sub(spell, line) for line in lines)


def advised_commands(typed: click.Context, advice: Sequence[Mapping[str, object]]) -> str:
    """The end of an error: the command as it was typed, changed by each piece of advice."""
    lines = [
        f"\n  {typed.command_path} {' '.join(map(_quoted, _changed(typed, keywords)))}"
        for keywords in advice
        if keywords.keys() <= typed.params.keys()
    ]
    return "".join(["\nTry one of these:" if lines[1:] else "\nTry:", *lines]) if lines else ""


def _changed(typed: click.Context, keywords: Mapping[str, object]) -> list[str]:
    """The words of a command line, with these keywords in place of any that it gave."""
    options, source = _options(typed.command), typed.params.get("source")
    flags = {flag: o for o in options.values() for flag in (*o.opts, *o.secondary_opts)}
    kept, rest = [], list(typed.meta["words"])
    while rest and rest[0] != "--":  # no option may follow this
        flag, equals, _ = rest[0].partition("=")
        option = flags.get(flag)
        length = 2 if option and not (option.is_flag or equals) else 1
        name = option.name if option else "source" if rest[0] == source else None
        kept += [] if name in keywords else rest[:length]
        del rest[:length]
    added = [word for name, value in keywords.items() for word in _words(options.get(name), value)]
    return [*kept, *added, *([] if "source" in keywords else rest)]


def _words(option: click.Option | None, value: Any) -> list[str]:
    """A keyword's value as it is typed. SOURCE has no option."""
    if value is None:
        return []
    if option is None:
        return [str(value)]
    if option.is_flag:
        return option.opts[:1] if value else option.secondary_opts[:1]
    if isinstance(value, Mapping):  # the bins of each column, where a comma marks edges
        value = [
            f"{column}={cut if isinstance(cut, int) else ''.join(f'{edge},' for edge in cut)}"
            for column, cut in value.items()
        ]
    values = value if isinstance(value, list | tuple) else [value]
    return [word for each in values for word in (option.opts[0], str(each))]


def _quoted(word: str) -> str:
    """A word for the shell, with no password. What cannot be printed is spelled out in bytes."""
    word = without_secrets(word)
    if word.isprintable():
        return shlex.quote(word)
    spelled = re.sub(rb"[^ -~]|['\\]", lambda byte: b"\\x%02x" % byte[0][0], os.fsencode(word))
    return f"$'{spelled.decode()}'"


def _options(command: click.Command) -> dict[str | None, click.Option]:
    return {option.name: option for option in command.params if isinstance(option, click.Option)}
