"""The commands. Each names the public calls whose keywords are its options, and then calls them."""

import inspect
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

import sqlmine
from sqlmine import Baskets, Lattice, UsageError, baskets
from sqlmine.cli.job import INTO, OUTPUT, QUIET, SHOW_SQL, Job, file_option, take
from sqlmine.cli.messages import as_options, harmless
from sqlmine.cli.options import Command, Option, options_of
from sqlmine.cli.screen import Watcher, show
from sqlmine.keywords import explanations
from sqlmine.model import Run
from sqlmine.output.files import check_writable
from sqlmine.output.formats import format_of, write_csv, writer_for
from sqlmine.output.record import summarise
from sqlmine.output.result import Streamed
from sqlmine.output.saved import names_table

Function = Callable[..., Any]

COMMANDS: dict[str, Callable[[str], Command]] = {}  # each builds a command, given its summary
SOURCE = "SOURCE is a file or glob, - for standard input, or a table (with --db)."
SAVED = "Rules that were saved with -o, or with --into."
THRESHOLDS = "min_support min_confidence"
LATTICE_FILES = (".lattice", ".dot", ".svg", ".png", ".html")
DRY_RUN = Option("--dry-run", "Only print an estimate of the work.", "Search", is_flag=True)
RUN = Option("--run", explanations(sqlmine.load)["run"], metavar="ID|N")
DETAIL = Option("--detail", "List each pass. A file also gets its SQL.", is_flag=True)


def command(
    *parts: Function | click.Parameter, first: str = "", without: str = ""
) -> Callable[[Function], None]:
    """Declare a command with these options and those of these calls. The first of a name wins.

    Its function gets only the options that were given. A `job` takes those of source and output.
    """

    def build(function: Function, summary: str) -> Command:
        options: dict[str | None, click.Parameter] = {}
        for part in [*OUTPUT, *parts] if "job" in inspect.signature(function).parameters else parts:
            for option in [part] if isinstance(part, click.Parameter) else options_of(part):
                options.setdefault(option.name, option)
        options |= {option.name: option for option in INTO if "into" in options}
        kept = [option for name, option in options.items() if name not in without.split()]
        text = [summary, "source" in options and SOURCE, inspect.getdoc(function)]
        help = "\n\n".join(part for part in text if part)
        built = Command(_name(function), callback=partial(_run, function), params=kept, help=help)
        built.first = ["basket", "item", "layout", *first.split()]
        return built

    return lambda function: COMMANDS.update({_name(function): partial(build, function)})


def _name(function: Function) -> str:
    return function.__name__.replace("_", "-")


def _run(function: Function, /, **options: Any) -> object:
    given = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in options.items()
        if value not in (None, ())
    }
    if "job" not in inspect.signature(function).parameters:
        return function(**given)
    job = Job(take(given, baskets), **take(given, Job))
    with closing(job.progress):
        return function(job, **given)


@command(Baskets.profile, baskets, first="top")
def profile(job: Job, **question: Any) -> None:
    result = job.baskets().profile(**question)
    if job.wants_rows:
        return job.deliver(result)
    job.print(as_options(repr(result), click.get_current_context().command))
    job.tell(*result.run.notes)


@command(Baskets.rules, baskets, DRY_RUN, first=f"{THRESHOLDS} top by path")
def rules(job: Job, **question: Any) -> None:
    """SOURCE may also be a saved lattice. With no threshold, one is picked."""
    _mine(job, "rules", **question)


@command(Baskets.itemsets, baskets, DRY_RUN, first="min_support kind top path")
def itemsets(job: Job, **question: Any) -> None:
    """SOURCE may also be a saved lattice. With no threshold, one is picked."""
    _mine(job, "itemsets", **question)


@command(Baskets.substitutes, baskets, first="time min_item_count max_p top path")
def substitutes(job: Job, **question: Any) -> None:
    job.ask(job.baskets().substitutes, question)


@command(
    file_option("--output -o page", "The page to write. Default: report.html."),
    Baskets.report,
    baskets,
    first=f"{THRESHOLDS} page",
    without="path format with_keys min_rows",
)
def report(job: Job, page: Path = Path("report.html"), **question: Any) -> None:
    if page.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A report is a web page, and '{page}' is not. End the name in .html.")
    job.path = page
    job.conclude(job.baskets().report(page, **_with_threshold(question)))


@command(Baskets.holding, baskets)
def holding(job: Job, **question: Any) -> None:
    job.ask(job.baskets().holding, {"items": [], **question})


@command(
    Option("--before", "The condition on the rows of the first side.", metavar="SQL"),
    Option("--after", "The condition on the rows of the second side.", metavar="SQL"),
    Option("--against", "The second side's own file or table.", metavar="SOURCE"),
    Baskets.contrast,
    baskets,
    first="min_support",
)
def contrast(
    job: Job, before: str = "", after: str = "", against: str = "", **question: Any
) -> None:
    """Split SOURCE with --before and --after, or compare it with another source --against."""
    if not (against or (before and after)):
        raise UsageError("Give the two sides: --before SQL and --after SQL, or --against SOURCE.")

    def side(condition: str, **changes: Any) -> Baskets:
        where = job.source.get("where")
        # The line breaks end a comment in a user's SQL.
        both = f"({where}\n) AND ({condition}\n)" if where and condition else where or condition
        return job.baskets(where=both or None, **changes)

    second = side(after, source=against, query=None) if against else side(after)
    if question.get("of") != "items":
        question = _with_threshold(question)
    job.ask(partial(side(before, max_age=None).contrast, second), question)


@command(
    Option("--rules", SAVED, metavar="FILE|TABLE", required=True), RUN, Baskets.rescore, baskets
)
def rescore(job: Job, rules: str, run: str | None = None, **question: Any) -> None:
    job.ask(partial(job.baskets().rescore, _saved_rules(job, rules, run)), question)


@command(Baskets.next_purchase, baskets, first=f"time within repurchases {THRESHOLDS} path")
def next_purchase(job: Job, **question: Any) -> None:
    """--basket is the customer, and --time the date. With no threshold, one is picked."""
    job.ask(job.baskets().next_purchase, _with_threshold(question))


@command(Baskets.recommender, baskets, first="path")
def recommender(job: Job, **question: Any) -> None:
    job.ask(job.baskets().recommender, question)


@command(
    Option("--rules", f"{SAVED} By default they are mined from SOURCE.", metavar="FILE|TABLE"),
    RUN,
    Option("--cart", "An item of one cart.", multiple=True, metavar="ITEM"),
    sqlmine.recommend,
    Baskets.recommender,
    baskets,
    first=THRESHOLDS,
    without="carts",
)
def recommend(
    job: Job, rules: str = "", run: str | None = None, cart: Sequence[str] = (), **question: Any
) -> None:
    """The carts are the baskets of SOURCE, unless --cart gives one."""
    mining = take({**question}, Baskets.recommender)
    keywords = take(question, sqlmine.recommend)
    if rules and question:
        raise UsageError(f"With --rules nothing is mined. Leave out {min(question)}=.")
    if run and not rules:
        raise UsageError("--run chooses among the runs in a table. Name that with --rules.")
    chosen = _saved_rules(job, rules, run) if rules else None
    unused = job.source.keys() - (set() if isinstance(chosen, str) else {"con"})
    if rules and cart and unused:
        name = "SOURCE" if "source" in unused else f"{min(unused)}="
        raise UsageError(f"With --rules and --cart no baskets are read. Leave out {name}.")
    if cart and job.into:
        raise UsageError("The result for --cart cannot go --into a table. Use --output FILE.")
    with ExitStack() as stack:
        data: Any = None if rules and cart else stack.enter_context(job.baskets())
        if not rules:
            chosen = mined = data.recommender(**mining)
            job.tell(*summarise(mined))
            keywords.pop("by", None)  # they are in that order already
        job.ask(partial(sqlmine.recommend, chosen, cart or data), keywords)


@command(click.Argument(["result"]), sqlmine.changes, *INTO)
def changes(job: Job, result: str, **question: Any) -> None:
    """RESULT is a file that was saved with -o, or a table (with --db)."""
    job.deliver(sqlmine.changes(result, **question, **job.source))


@command(
    click.Argument(["path"], metavar="JOB"), sqlmine.run, SHOW_SQL, QUIET, first="summary check"
)
def run(path: str, show_sql: bool = False, quiet: bool = False, **keywords: Any) -> None:
    """JOB is a TOML file. Nothing is written until every answer is there and every guard holds."""
    with closing(Watcher(show_sql=show_sql, live=not quiet)) as progress:
        done = sqlmine.run(path, **keywords, progress=progress)
    lines = ["The job is in order."] if "check" in keywords else []
    for name, result in done.results.items():
        headline, *remarks = summarise(result)
        wrote = [f"Wrote {place!r}." for place in done.summary["answers"][name]["written"]]
        lines += [f"{name}: {headline}", *(f"  {line}" for line in [*remarks, *wrote])]
    lines += [f"Wrote {path!r}." for path in done.summary["documents"]]
    for line in () if quiet else lines:
        click.echo(harmless(line), err=True)


@command(Baskets.evaluate, baskets, first=THRESHOLDS)
def evaluate(job: Job, **question: Any) -> None:
    job.deliver(job.baskets().evaluate(**question))


@command(
    file_option("--output -o file", f"A file of rows, or one of {', '.join(LATTICE_FILES)}."),
    Baskets.lattice,
    baskets,
    first="min_support min_count file",
    without="path",
)
def lattice(job: Job, file: Path = Path("-"), **question: Any) -> None:
    """SOURCE may also be a saved lattice."""
    if file != Path("-"):
        if file.suffix.lower() not in LATTICE_FILES:
            writer_for(file, job.format)
        check_writable(file)
        job.path = file
    job.deliver(_lattice(job, question))


@command(Lattice.explain, Baskets.lattice, baskets, first=f"antecedent consequent {THRESHOLDS}")
def explain(job: Job, **question: Any) -> None:
    """SOURCE may also be a saved lattice."""
    rule = {"antecedent": [], **take(question, Lattice.explain)}
    if "consequent" not in rule:
        raise UsageError("Give the right side of the rule with --consequent ITEM.")
    found = _lattice(job, question).explain(**rule)
    if job.wants_rows:
        return job.deliver(found)
    job.print(found.verdict)
    if found.holds:
        show(found, "table")


@command(sqlmine.dependencies, sqlmine.violations, *INTO)
def dependencies(job: Job, **question: Any) -> None:
    """With --dependent, the rows that break one dependency are listed. NULL equals NULL."""
    checked = take(question, sqlmine.violations)
    if checked and (question or "dependent" not in checked):
        raise UsageError(
            "To see violations, give dependent= and determinant=, and no search option."
        )
    call: Function = sqlmine.violations if checked else sqlmine.dependencies
    job.deliver(call(**checked, **question, **job.source, progress=job.progress))


@command(Baskets.compare, baskets, DETAIL, *INTO, first="min_support min_count")
def compare(job: Job, detail: bool = False, **question: Any) -> None:
    """--timeout applies to each run. One that reaches a limit is reported, and the others go on."""
    result = job.baskets().compare(**question)
    with_sql = bool(job.path or job.into or job.format in ("csv", "json", "jsonl"))
    job.deliver(result.detail(sql=with_sql) if detail else result)


@command(sqlmine.generate, file_option("--output -o path", "A .parquet, .csv or .jsonl file."))
def generate(path: Path = Path("-"), **shape: Any) -> None:
    """Rows of (basket, item) are streamed, as CSV without -o, so any number fits in memory."""
    rows = Streamed(sqlmine.generate(**shape), Run(0, 0, 0, (), settings=shape))
    if path == Path("-"):
        write_csv(rows, sys.stdout.buffer)
        sys.stdout.flush()
    elif format_of(path) in ("parquet", "csv", "jsonl"):
        rows.write(path)
    else:
        raise UsageError(f"The format of '{path}' is unknown. End it in .parquet, .csv, .jsonl.")


@command(sqlmine.leftover_scratch, first="con scratch")
def scratch(**keywords: Any) -> None:
    found = sqlmine.leftover_scratch(**keywords)
    for name in found:
        click.echo(harmless(name))
    outcome = f"Removed {len(found)}." if "remove" in keywords else "Add --remove to drop these."
    click.echo(outcome if found else "No scratch is left behind.", err=True)


def _with_threshold(question: dict[str, Any]) -> dict[str, Any]:
    """With no threshold, the library is to pick one."""
    return question if "min_count" in question else {"min_support": "auto", **question}


def _mine(job: Job, method: str, dry_run: bool = False, **question: Any) -> None:
    """Ask the baskets or a saved lattice for itemsets or rules, or estimate the work."""
    if (saved := _saved_lattice(job)) is not None:
        if dry_run:
            raise UsageError("A saved lattice is mined already: leave out --dry-run.")
        return job.ask(getattr(saved, method), question)
    if not dry_run:
        return job.ask(getattr(job.baskets(), method), _with_threshold(question))
    if question.pop("basis", "all") != "all":  # a basis comes from the closed sets
        question["kind"] = "closed"
    estimate = job.baskets().estimate(**take(question, Baskets.estimate))
    job.print(json.dumps(asdict(estimate)) if job.format in ("json", "jsonl") else str(estimate))
    if question:
        job.tell(f"The estimate takes no account of {'=, '.join(question)}=.")


def _lattice(job: Job, question: dict[str, Any]) -> Lattice:
    """The lattice of any SOURCE, at the question's threshold."""
    if (saved := _saved_lattice(job)) is None:
        return job.baskets().lattice(**question)
    threshold = take(question, Lattice.at)
    if question:
        raise UsageError(f"A saved lattice is mined already: leave out {min(question)}=.")
    return saved.at(**threshold)


def _saved_lattice(job: Job) -> Lattice | None:
    """The lattice that SOURCE names, or None if it names baskets."""
    given = {**job.source}
    path = given.pop("source", None)
    if path is None or not sqlmine.is_lattice(path):
        return None
    engine = take(given, sqlmine.load)
    if given:
        raise UsageError(f"{min(given)}= is for reading baskets, and {path!r} is a saved lattice.")
    saved: Lattice = sqlmine.load(path, **engine, progress=job.progress)
    return saved


def _saved_rules(job: Job, name: str, run: str | None) -> object:
    """What --rules names: a file, or else a run in a table of the database."""
    engine = take({**job.source}, sqlmine.load)
    if run is None and not names_table(name, engine.get("con")):
        return name
    is_place = run is not None and run.removeprefix("-").isdecimal()
    saved = sqlmine.load(name, run=int(str(run)) if is_place else run, **engine)
    job.tell(*saved.run.notes)
    return saved
