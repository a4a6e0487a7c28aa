"""Makes an option of each keyword of a public call, from its signature and its docstring.

A new keyword needs no change here. The tables hold only what is particular to a terminal.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

import click

import sqlmine
from sqlmine.keywords import explanations

NOT_OPTIONS = {"self", "progress", "tuning"}
FLAGS = {
    "con": "--db",
    "k": "-k --k",
    "measures": "--measures --measure",
    "algorithms": "--algorithm --algorithms",
    "columns": "--columns --column",
}
METAVARS = {
    "COLUMN": "basket item ignore_columns weight group_by time label_columns fill_down by columns "
    "determinant dependent across same",
    "ITEM": "exclude containing not_containing antecedent not_antecedent consequent "
    "not_consequent items lacking",
    "FRACTION": "min_support min_item_support min_confidence supports holdout max_error",
    "SOURCE": "labels taxonomy parents",
    "SQL": "query where value",
    "NAME": "measures encoding sheet column_names",
    "DATABASE": "con",
    "PLACE": "state",
    "SIZE": "memory_limit",
    "FOLDER": "temp_directory",
    "SECONDS": "timeout",
    "HOURS": "older_than",
    "DAYS": "max_age",
    "TABLE": "into",
    "FILE": "summary",
    "FILE|TABLE": "since",
    "MEASURE=N": "at_least at_most",
    "[COLUMN=]CUT": "bins",
}
# In the signatures of `Baskets.rules` and `sqlmine.baskets`, the keywords that begin a heading.
HEADINGS = {
    "min_support": "Thresholds",
    "top": "Choosing rows",
    "measures": "Measures",
    "taxonomy": "Taxonomies",
    "source": "Reading the source",
    "keep_empty_lines": "File formats",
    "algorithm": "Search",
    "con": "Engine",
    "into": "Output",
}
MAIN = "Main options"


class Option(click.Option):
    """An option under a heading. Left out, it has no value, so the library's default holds."""

    def __init__(self, flags: str, help: str, heading: str = MAIN, **attributes: Any) -> None:
        again = " Repeatable." if attributes.get("multiple") else ""
        attributes |= {"default": None} if attributes.get("is_flag") else {}
        super().__init__(flags.split(), help=help + again, **attributes)
        self.heading = heading


class Command(click.Command):
    """A command whose help shows the `first` options and its own, then the rest by heading."""

    first: Sequence[str] = ()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta.update(typed=ctx, words=[*args])  # for the message of an error
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = {option.name: option for option in self.params if isinstance(option, Option)}
        sections: dict[str, list[Option]] = {name: [] for name in (MAIN, *HEADINGS.values())}
        sections[MAIN] = [options.pop(name) for name in self.first if name in options]
        for option in options.values():
            sections[option.heading].append(option)
        for heading in filter(sections.get, sections):
            with formatter.section(heading):
                rows = (option.get_help_record(ctx) for option in sections[heading])
                formatter.write_dl(list(filter(None, rows)))


def options_of(call: Callable[..., Any], heading: str = MAIN) -> list[click.Parameter]:
    """The options for the keywords of a call. Its `source` is the argument SOURCE."""
    texts = explanations(call)
    return [
        click.Argument([name], required=False)
        if name == "source"
        else _option(keyword, texts.get(name, ""), HEADING_OF.get(name, heading))
        for name, keyword in inspect.signature(call, eval_str=True).parameters.items()
        if name not in NOT_OPTIONS
    ]


def _option(keyword: inspect.Parameter, explanation: str, heading: str) -> Option:
    name, types = keyword.name, list(_types(keyword.annotation))
    words = [word for word in types if isinstance(word, str)]
    flags, text = FLAGS.get(name, _flag(name)), _help(explanation, keyword.default)
    metavar = next((meta for meta, names in METAVARS.items() if name in names.split()), None)
    how: dict[str, Any] = {"multiple": list in types or Any in types}
    if name in PARSERS:
        text += f" For example: {PARSERS[name][1]}."
        how["callback"] = _parsed
    elif bool in types:
        flags += f"/--no-{flags[2:]}" if keyword.default is not False else ""
        how["is_flag"] = True
    elif float in types and str not in types:
        how["type"] = lambda typed: typed if typed in words else click.FLOAT(typed)
        metavar = metavar or "NUMBER"
    elif int in types and str not in types:
        how["type"], metavar = int, "N"
    elif words and str not in types:
        how["type"] = click.Choice(list(dict.fromkeys(words)))
    how["required"] = keyword.default is keyword.empty and not how["multiple"]
    return Option(f"{flags} {name}", text, heading, metavar=metavar, **how)


def _types(annotation: object) -> Iterator[object]:
    """The plain types and literal words within an annotation, and `list` if it takes several."""
    origin = get_origin(annotation)
    if isinstance(origin, type) and issubclass(origin, Iterable):
        yield list
    if origin is None:
        yield annotation
    for part in get_args(annotation):
        yield from [part] if origin is Literal else _types(part)


def _help(explanation: str, default: object) -> str:
    """An explanation with its keywords as options, and without what it says about Python."""
    text = " ".join(explanation.split()).partition(" In Python,")[0]
    text = re.sub(r"`(\w+)`", lambda m: _flag(m[1]) if m[1] in HEADING_OF else m[1], text)
    if default is False or default in (None, (), inspect.Parameter.empty):
        return text
    shown = ", ".join(map(str, default)) if isinstance(default, tuple) else default
    return f"{text} Default: {shown}."


def _flag(keyword: str) -> str:
    return FLAGS.get(keyword, f"--{keyword.replace('_', '-')}").split()[0]


def _parsed(_context: click.Context, option: Option, texts: Sequence[str]) -> object:
    parse, example = PARSERS[str(option.name)]
    try:
        return parse(texts) if texts else None
    except ValueError:
        raise click.BadParameter(f"write it as in {example}") from None


def _bins(texts: Sequence[str]) -> object:
    if len(texts) == 1 and "=" not in texts[0]:
        return int(texts[0])
    return {
        column: [float(edge) for edge in cut.rstrip(",").split(",")] if "," in cut else int(cut)
        for column, cut in (text.rsplit("=", 1) for text in texts)
    }


def _bounds(texts: Sequence[str]) -> object:
    return {measure: float(bound) for measure, bound in (text.split("=") for text in texts)}


def _headings() -> Iterator[tuple[str, str]]:
    heading = MAIN
    for call in (sqlmine.Baskets.rules, sqlmine.baskets):
        for name in inspect.signature(call).parameters:
            heading = HEADINGS.get(name, heading)
            yield name, heading


HEADING_OF = dict(_headings())
# The keywords that take a mapping: how their options are read, and an example.
PARSERS = {
    "bins": (_bins, "4, age=3 (ranges) or age=18,65 (edges)"),
    "at_least": (_bounds, "phi=0.2"),
    "at_most": (_bounds, "fisher_adjusted_p=0.01"),
}
