"""Reads a job file, and checks all of it with no look at the baskets."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from sqlmine.engines import engine_of
from sqlmine.errors import DataError, GuardError, UsageError
from sqlmine.features.job.environment import Environment
from sqlmine.features.job.signatures import Key, faults, keys_of, result_of, suggestion
from sqlmine.model import SIDES, Progress, Run, as_list
from sqlmine.output import Result, Target
from sqlmine.output.document import Document, document_writer
from sqlmine.output.formats import format_of, writer_for
from sqlmine.output.tables import write_mode
from sqlmine.session import CallIsValid

Keywords = dict[str, Any]
Table = Mapping[str, Any]

FILE_KEYS = {"baskets": Key(Table, True), "answers": Key(Table, True), "summary": Key(str)}
FILE_KEYS |= {"document": Key(Table)}
DOCUMENT_KEYS = {"title": Key(str), "answers": Key(Mapping[str, str])}
DOCUMENT_KEYS |= {"write": Key(str | Sequence[str], True)}
OUTPUTS = Key(str | Table | Sequence[str | Table])  # a text is the call's first argument
INTO_KEYS = {"into": Key(str), "replace": Key(bool), "append": Key(bool)}
ANSWER_KEYS = {
    "call": Key(str),
    "baskets": Key(Table),
    "with_keys": Key(bool),
    "write": OUTPUTS,
    "to_table": OUTPUTS,
}
SOURCE_KEYS = {"source", "query"}  # either takes the place of both
NO_RULES = Result(
    pa.Table.from_batches([], pa.schema(dict.fromkeys(SIDES, pa.list_(pa.string())))),
    Run(0, 0, 0, ()),
)


@dataclass(frozen=True)
class Library:
    """The public calls. They stand above the features, so they are handed down."""

    baskets: Callable[..., Any]
    kind: type  # of what `baskets` returns
    functions: Sequence[Callable[..., Any]]  # that give answers, beside the methods of that

    @property
    def calls(self) -> dict[str, Callable[..., Any]]:
        """Those that return a result, and leave the writing of files to the job."""
        every = {**vars(self.kind), **{function.__name__: function for function in self.functions}}
        public = {name: call for name, call in every.items() if not name.startswith("_")}
        return {n: c for n, c in public.items() if result_of(c) and "path" not in keys_of(c)}


@dataclass(frozen=True)
class Earlier:
    """Stands for the result of an earlier answer, which a file writes as `{ answer = "name" }`."""

    name: str


@dataclass(frozen=True)
class Variant:
    """The job's baskets with some keys changed, which takes a reading of its own."""

    source: Keywords
    baskets: Any


@dataclass(frozen=True)
class Answer:
    name: str
    call: Callable[..., Result]
    is_method: bool
    keywords: Keywords
    guards: Keywords  # of `Result.require`
    with_keys: bool
    files: list[Keywords]  # each of `Result.write`
    tables: list[tuple[object, Target]]  # each with its `con`
    variants: dict[str, Variant]  # by their keys, such as `baskets` or a contrast's `after`

    def baskets_or(self, usual: Any) -> Any:
        return self.variants["baskets"].baskets if "baskets" in self.variants else usual

    def compute(self, baskets: Any, results: Mapping[str, Result]) -> Result:
        keywords = {
            name: results[value.name] if isinstance(value, Earlier) else value
            for name, value in self.keywords.items()
        }
        if self.is_method:
            result = self.call(baskets, **keywords)
        else:
            own = {"carts": baskets, "con": baskets.loader.con}
            result = self.call(**{n: own[n] for n in keys_of(self.call) if n in own} | keywords)
        return result.with_keys() if self.with_keys else result


@dataclass(frozen=True)
class PlannedDocument:
    title: str
    answers: Mapping[str, str]  # the name of each in the job, by its name in the document
    paths: Sequence[str]

    def of(self, results: Mapping[str, Result]) -> Document:
        return Document(self.title, {shown: results[name] for shown, name in self.answers.items()})


@dataclass(frozen=True)
class Plan:
    file: Path
    source: Keywords  # of `sqlmine.baskets`
    baskets: Any
    answers: list[Answer]
    document: PlannedDocument


def read(file: Path) -> Keywords:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise DataError(f"Cannot read the job {str(file)!r}: {error.strerror}.") from None
    except ValueError as error:
        raise UsageError(f"{file.name!r} is not TOML in UTF-8: {error}. Mend it.") from None


def of(
    library: Library,
    file: Path,
    document: Keywords,
    environment: Environment,
    progress: Progress | None,
) -> Plan:
    """Raises one error that lists every fault."""
    checker, answers = _Checker(library, environment, progress), []
    source: Keywords = {}
    baskets = None
    with checker.part("the top level"):
        checker.fit(document, FILE_KEYS)
        if not document["answers"]:
            raise UsageError("There is no answer. Add one as [answers.NAME].")
    if isinstance(document.get("baskets"), dict):
        with checker.part("[baskets]"):
            source = environment.expanded(document["baskets"])
            baskets = checker.baskets(source)
            checker.source = source
    tables = document["answers"] if isinstance(document.get("answers"), dict) else {}
    for place, (name, table) in enumerate(tables.items()):
        with checker.part(f"[answers.{name}]"):
            earlier, con = [*tables][:place], baskets and baskets.loader.con
            answers.append(checker.answer(name, environment.expanded(table), earlier, con))
            checker.check_values(answers[-1], baskets and answers[-1].baskets_or(baskets))
    planned = PlannedDocument(file.stem, {name: name for name in tables}, [])
    if isinstance(document.get("document"), dict):
        with checker.part("[document]"):
            planned = checker.document(document["document"], planned, environment)
    if checker.faults:
        listed = "".join(f"\n  {fault}" for fault in checker.faults)
        raise UsageError(f"The job {file.name!r} is wrong, so nothing was done.{listed}")
    return Plan(file, source, baskets, answers, planned)


class _Faults(UsageError):
    def __init__(self, each: list[str]) -> None:
        super().__init__(" ".join(each))
        self.each = each


class _Checker:
    """Turns the tables of a file into calls, and gathers the faults of all of them."""

    def __init__(
        self, library: Library, environment: Environment, progress: Progress | None
    ) -> None:
        self.library, self.faults = library, list[str]()
        self.source: Keywords | None = None  # the job's own, once it is known to be right
        self._variants: dict[str, Variant] = {}
        self._progress = progress and (lambda step: progress(environment.hidden_in_step(step)))

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            each = error.each if isinstance(error, _Faults) else [str(error)]
            self.faults += [f"In {name}: {fault}" for fault in each]

    def fit(self, table: Table, keys: Mapping[str, Key], **reasons: str) -> None:
        if found := list(faults(table, keys, reasons)):
            raise _Faults(found)

    def baskets(self, table: Keywords) -> Any:
        self.fit(table, keys_of(self.library.baskets))
        con = table.get("con")
        if engine_of(con) == "duckdb" and isinstance(con, str) and con != ":memory:":
            con = Path(con).expanduser().absolute()  # results go on using it after the job
        return self.library.baskets(**table | {"con": con}, progress=self._progress)

    def variant(self, changes: Keywords) -> Variant:
        """Answers that make the same changes share a reading. A state serves one reading only."""
        if self.source is None:
            return Variant(changes, None)
        replaced = {"state", *(SOURCE_KEYS if SOURCE_KEYS & changes.keys() else ())}
        source = {key: self.source[key] for key in self.source.keys() - replaced} | changes
        made = Variant(source, self.baskets(source))
        return self._variants.setdefault(repr(sorted(source.items())), made)

    def answer(self, name: str, table: object, earlier: list[str], con: object) -> Answer:
        calls = self.library.calls
        if not isinstance(table, dict) or not isinstance(table.get("call"), str):
            raise UsageError(
                f'An answer is a table with a call, as in call = "{next(iter(calls))}".'
            )
        if table["call"] == "report":
            raise UsageError('For a page, give call = "rules" and write = "NAME.html".')
        if (call := calls.get(table["call"])) is None:
            raise UsageError(
                f"There is no call {table['call']!r}. {suggestion(table['call'], calls)}"
            )
        is_method, guards = call not in self.library.functions, keys_of(Result.require)
        keys = {name: key for name, key in keys_of(call).items() if name not in INTO_KEYS}
        others = [name for name, key in keys.items() if key.type is self.library.kind]
        keys |= dict.fromkeys(others, Key(Table, True))
        if "carts" in keys:
            keys["carts"] = Key(Sequence[Any])  # by default, the job's baskets
        misplaced = dict.fromkeys(
            keys_of(self.library.baskets),
            "belongs in [baskets], or in this answer's baskets = { ... }.",
        )
        reasons = misplaced | getattr(call, "reasons", {})
        self.fit(table, keys | guards | INTO_KEYS | ANSWER_KEYS, **reasons)

        kind = result_of(call) or Result
        variants = {key: self.variant(table[key]) for key in ("baskets", *others) if key in table}
        keywords = {
            name: variants[name].baskets if name in others else _argument(value, earlier)
            for name, value in table.items()
            if name in keys
        }
        return Answer(
            name,
            call,
            is_method,
            keywords,
            {name: table[name] for name in guards if name in table},
            table.get("with_keys", False),
            self._files(table, kind),
            self._tables(table, con),
            variants,
        )

    def document(
        self, table: Keywords, usual: PlannedDocument, environment: Environment
    ) -> PlannedDocument:
        """Only the paths take variables, since a title is there to be read."""
        self.fit(table, DOCUMENT_KEYS)
        answers = table.get("answers") or usual.answers
        for name in set(answers.values()) - usual.answers.keys():
            raise UsageError(f"There is no answer {name!r}. {suggestion(name, usual.answers)}")
        paths = as_list(environment.expanded(table["write"]))
        for path in paths:
            document_writer(path)
        return PlannedDocument(table.get("title", usual.title), answers, paths)

    def check_values(self, answer: Answer, baskets: Any) -> None:
        """Let the calls check their own keywords, as each does before it reads the baskets."""
        with suppress(GuardError):
            NO_RULES.require(**answer.guards)
        keywords = {**answer.keywords}
        if isinstance(keywords.get("rules"), Earlier):
            keywords |= {"rules": NO_RULES, "by": None}  # their columns are not known yet
        if baskets is None or any(isinstance(value, Earlier) for value in keywords.values()):
            return
        unread = self.library.kind(replace(baskets.loader, only_checks=True))
        with suppress(CallIsValid):
            replace(answer, keywords=keywords, with_keys=False).compute(unread, {})

    def _files(self, table: Keywords, kind: type[Result]) -> list[Keywords]:
        files = self._calls(table, Result.write)
        for file in files:
            if (file.get("format") or format_of(file["path"])) not in kind.own_formats:
                writer_for(file["path"], file.get("format"))
        return files

    def _tables(self, table: Keywords, con: object) -> list[tuple[object, Target]]:
        tables: list[tuple[object, Target]] = []
        if into := Target.of(
            table.get("into"), table.get("replace", False), table.get("append", False)
        ):
            tables.append((con, into))
        for given in self._calls(table, Result.to_table):
            mode = write_mode(given.pop("replace", False), given.pop("append", False))
            tables.append((given.pop("con", con), Target(given.pop("name"), mode, **given)))
        return tables

    def _calls(self, table: Keywords, method: Callable[..., Any]) -> list[Keywords]:
        """The keywords for each call of a result's method that an answer asks for."""
        keys, given = keys_of(method), table.get(method.__name__, [])
        each = given if isinstance(given, list) else [given]
        calls = [{next(iter(keys)): one} if isinstance(one, str) else {**one} for one in each]
        for keywords in calls:
            self.fit(keywords, keys)
        return calls


def _argument(value: object, earlier: list[str]) -> object:
    if not (isinstance(value, dict) and value.keys() == {"answer"}):
        return value
    if value["answer"] not in earlier:
        known = suggestion(str(value["answer"]), earlier) if earlier else "Put that one first."
        raise UsageError(f"No answer {value['answer']!r} comes before this one. {known}")
    return Earlier(value["answer"])
