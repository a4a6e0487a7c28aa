"""Writes reference/commands.md and reference/api.md: python docs/update_reference.py

What stands above the mark in each page is written by hand, and is kept.
"""

import inspect
import re
import textwrap
from pathlib import Path
from typing import Literal, get_args, get_origin

import click

import sqlmine
from sqlmine.cli import main
from sqlmine.cli.commands import SOURCE
from sqlmine.cli.options import HEADING_OF, HEADINGS, MAIN, NOT_OPTIONS
from sqlmine.keywords import explanations

FOLDER = Path(__file__).with_name("reference")
MARK = "<!-- The rest is written by docs/update_reference.py. -->\n"


def pages():
    """The path of each page, and what it should hold."""
    for name, blocks in (("commands.md", commands()), ("api.md", api())):
        opening = (FOLDER / name).read_text(encoding="utf-8").partition(MARK)[0]
        yield FOLDER / name, "\n".join([opening + MARK, *(f"{b}\n" for b in blocks if b)])


def commands():
    shared = options(main.get_command(None, "rules"))
    yield "## Commands"
    for name in main.list_commands(None):
        command = main.get_command(None, name)
        own = options(command)
        yield f"### {name}"
        yield wrapped(command.help.replace(SOURCE, ""))
        yield from differences(own, shared, "Option")
    yield "## Shared options"
    yield from sections(shared, "Option")


def options(command):
    """{name: (heading, the option as it is typed, its help)}"""
    context = click.Context(command)
    return {
        max(option.opts, key=len): (option.heading, f"`{record[0]}`", record[1])
        for option in command.params
        if isinstance(option, click.Option) and (record := option.get_help_record(context))
    }


def api():
    members = {name: getattr(sqlmine, name) for name in sqlmine.__all__}
    classes = {name: kind for name, kind in members.items() if inspect.isclass(kind)}
    brief = {name: kind for name, kind in classes.items() if not (methods(kind) or values(kind))}
    shared = keywords(sqlmine.Baskets.rules) | keywords(sqlmine.baskets)
    explained = {}

    yield "## Functions"
    for name in sorted(members.keys() - classes):
        yield from call(f"sqlmine.{name}", members[name], shared, explained)
    order = dict.fromkeys(["Baskets", "Result", "Rules", "Itemsets", "Lattice", *classes])
    for name in (name for name in order if name not in brief):
        kind = classes[name]
        yield f"## {name}"
        yield wrapped(described(kind))
        yield values(kind) and wrapped(f"Attributes: {listed(values(kind))}.")
        for attribute, member in methods(kind).items():
            if isinstance(member, property):
                yield wrapped(f"`{name}.{attribute}`: {prose(member)}")
            else:
                yield from call(f"{name}.{attribute}", member, shared, explained)
    for heading, are_errors in (("Other classes", False), ("Errors", True)):
        chosen = (name for name in brief if issubclass(brief[name], Exception) == are_errors)
        yield f"## {heading}"
        yield table("Class", [(f"`{name}`", described(brief[name])) for name in chosen])
    yield "## Shared keywords"
    yield from sections(shared, "Keyword")


def described(kind):
    text = prose(kind) or (f"A row for each {kind.noun}." if hasattr(kind, "noun") else "")
    bases = [base.__name__ for base in kind.__bases__ if base is not object]
    return f"{text} It is a kind of {listed(bases)}." if bases else text


def methods(kind):
    """The public methods and properties that a class itself defines."""
    return {
        name: member
        for name, member in vars(kind).items()
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, property))
    }


def values(kind):
    """The attributes that each instance has of its own."""
    declared = inspect.get_annotations(kind)
    return [name for name in declared if not (name.startswith("_") or hasattr(kind, name))]


def call(title, function, shared, explained):
    """A call's part of the page. `explained` notes where each of its own keywords first stood."""
    signature, own = inspect.signature(function), keywords(function)
    positional = [name for name in own if signature.parameters[name].kind.name != "KEYWORD_ONLY"]
    arguments = ", ".join([*positional, "..."] if len(positional) < len(own) else positional)
    returned = type_name(signature.return_annotation)
    yield f"### {title}"
    yield wrapped(f"`{title.partition('.')[2]}({arguments}) -> {returned}`. {prose(function)}")
    earlier = {}
    for name, row in list(own.items()):
        if row != shared.get(name) and explained.setdefault(row, title) != title:
            earlier.setdefault(explained[own.pop(name)], []).append(name)
    elsewhere = [
        f"For {listed(names)}, see [`{other}`](#{anchor(other)})."
        for other, names in earlier.items()
    ]
    yield from differences(own, shared, "Keyword", elsewhere)


def keywords(function):
    """{name: (heading, the keyword with its type and default, its explanation)}"""
    texts, found = explanations(function), {}
    for name, keyword in inspect.signature(function).parameters.items():
        if name != "self":
            default = keyword.default
            shown = "" if default is keyword.empty else f" = {default!r}".replace("'", '"')
            shown = "" if name in NOT_OPTIONS and default is not None else shown
            spelled = f"`{name}: {type_name(keyword.annotation)}{shown}`"
            found[name] = (HEADING_OF.get(name, MAIN), spelled, texts.get(name, ""))
    return found


def type_name(annotation):
    if get_origin(annotation) is Literal:
        return " | ".join(f'"{word}"' for word in get_args(annotation))
    if "Union" in str(get_origin(annotation)):
        return " | ".join(map(type_name, get_args(annotation)))
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    return re.sub(r"\b(\w+\.)+(?=\w)", "", text).replace("NoneType", "None").replace("'", '"')


def differences(own, shared, title, remarks=()):
    """A table of what is not shared, then a sentence that names what is."""
    yield table(title, [row[1:] for name, row in own.items() if row != shared.get(name)])
    parts = []
    for heading in HEADINGS.values():
        names = [name for name, row in shared.items() if row[0] == heading]
        taken = [name for name in names if own.get(name) == shared[name]]
        absent = [name for name in names if name not in own]
        if len(taken) > 2 * len(absent):
            link = f"[{heading.lower()}](#{anchor(heading)})"
            parts.append(f"{link} (without {listed(absent)})" if absent else link)
        else:
            parts += [f"[`{name}`](#{anchor(heading)})" for name in taken]
    sentence = f"Shared {title.lower()}s: {', '.join(parts)}." if parts else ""
    yield wrapped(" ".join([*remarks, sentence]))


def sections(shared, title):
    for heading in HEADINGS.values():
        yield f"### {heading}"
        yield table(title, [row[1:] for row in shared.values() if row[0] == heading])


def prose(member):
    """A member's own docstring, without its arguments."""
    return inspect.cleandoc(member.__doc__ or "").partition("\nArgs:\n")[0].strip()


def table(title, rows):
    cells = ([" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows)
    lines = [f"| {name} | {text} |" for name, text in cells]
    return lines and "\n".join([f"| {title} | Meaning |", "|---|---|", *lines])


def wrapped(text):
    paragraphs = (" ".join(part.split()) for part in text.split("\n\n") if part.strip())
    keep_words = {"break_long_words": False, "break_on_hyphens": False}
    return "\n\n".join(textwrap.fill(part, 100, **keep_words) for part in paragraphs)


def listed(names):
    *rest, final = (f"`{name}`" for name in names)
    return f"{', '.join(rest)} and {final}" if rest else final


def anchor(heading):
    return heading.lower().replace(" ", "-").replace(".", "")


if __name__ == "__main__":
    for path, text in list(pages()):
        path.write_text(text, encoding="utf-8")
