"""Checks a job's files and tables, and writes them only once all are known to be writable."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path

from sqlmine.engines import connect, engine_of, names
from sqlmine.engines.inputs import Inputs, PathLike, same_file
from sqlmine.errors import OutputError, UsageError
from sqlmine.features.changes import Changes
from sqlmine.features.job.plan import Answer, Plan
from sqlmine.features.job.summary import Summary
from sqlmine.output import Result, ResultOrigin, tables
from sqlmine.output.files import check_writable, replacing
from sqlmine.read import files

TABLE_KEYWORDS = ("source", "labels", "taxonomy", "parents", "rules", "state")

Commit = Callable[[], None]


def check(job: Plan, summary: Path) -> None:
    """Refuse what can be told from the file. What the source's SQL reads is known only later."""
    paths = [file["path"] for answer in job.answers for file in answer.files]
    paths += job.document.paths
    for one, other in combinations([*paths, summary], 2):
        if same_file(one, other):
            raise UsageError(f"Two outputs go to the file {str(one)!r}. Give each its own.")
    databases = [_database(con) for answer in job.answers for con, _ in answer.tables]
    filled = [f"{db}{log}" for db in databases if isinstance(db, Path) for log in ("", ".wal")]
    for path in [*paths, summary]:
        if same_file(path, job.file):
            raise OutputError(f"The file {str(path)!r} is the job itself. Name another.")
        if _is_read(job, path):
            raise OutputError(f"The file {str(path)!r} is an input of this job. Name another.")
        if any(same_file(path, database) for database in filled):
            raise OutputError(f"The file {str(path)!r} is a database of this job. Name another.")
        check_writable(path)

    source = ResultOrigin(job.baskets.loader.con, job.baskets.loader.resources)
    read = {_folded(names.split(value)) for key, value in _texts(job) if key in TABLE_KEYWORDS}
    taken = set()
    for con, target in (table for answer in job.answers for table in answer.tables):
        origin = source.moved_to(con)
        for table in tables.check_target(origin, target):
            place = (_database(origin.con), _folded(table.full_name))
            if place in taken:
                raise UsageError(f"Two outputs go to the table {table.table!r}. Give each its own.")
            taken.add(place)
            if con is source.con and _folded(names.split(table.table)) in read:
                raise OutputError(
                    f"The table {table.table!r} is an input of this job. Name another."
                )


def publish(job: Plan, summary: Summary) -> None:
    """Draft every file and check every table. Then write the tables, and put the files in place."""
    # The earlier run that `changes` reads is the very thing that another answer is to replace.
    results = [result for result in summary.results.values() if not isinstance(result, Changes)]
    inputs = sum((result.origin.inputs for result in results), Inputs.of_files(job.file))
    with ExitStack() as drafts:
        commits: list[tuple[str, list[str], Commit]] = []
        for draft in (_draft_tables, _draft_files):
            for answer in job.answers:
                with summary.working_on(answer.name):
                    for places, commit in draft(answer, summary, inputs, drafts):
                        commits.append((answer.name, places, commit))
        document = job.document.of(summary.results)
        read = sum((result.origin.inputs for result in summary.results.values()), inputs)
        documents = {p: draft_file(p, document.write, read, drafts) for p in job.document.paths}
        for name, places, commit in commits:
            with summary.working_on(name):
                commit()
            summary.written[name] += places
        for path, commit in documents.items():
            commit()
            summary.documents.append(path)


def draft_file(
    path: PathLike, write: Callable[[Path], None], inputs: Inputs, drafts: ExitStack
) -> Commit:
    """Have `write` make a file, which takes the place of `path` only if it is committed."""
    draft = drafts.enter_context(ExitStack())
    stream = draft.enter_context(replacing(path, inputs))
    with tempfile.TemporaryDirectory(prefix="sqlmine_") as folder:
        write(made := Path(folder, Path(path).name))
        with made.open("rb") as content:
            shutil.copyfileobj(content, stream)
    stream.flush()  # a full disk must show now
    return draft.close


def _draft_files(
    answer: Answer, summary: Summary, inputs: Inputs, drafts: ExitStack
) -> Iterator[tuple[list[str], Commit]]:
    result = summary.results[answer.name]
    for file in answer.files:
        write = partial(result.write, **{key: file[key] for key in file.keys() - {"path"}})
        yield [file["path"]], draft_file(file["path"], write, inputs + result.origin.inputs, drafts)


def _draft_tables(
    answer: Answer, summary: Summary, inputs: Inputs, drafts: ExitStack
) -> Iterator[tuple[list[str], Commit]]:
    result = summary.results[answer.name]
    for con, target in answer.tables:
        origin = result.origin.moved_to(con)
        origin = replace(origin, inputs=origin.inputs + inputs)
        with connect(origin.con, origin.resources) as engine:
            rows = result.to_arrow()
            draft = tables.prepare(engine, origin, target, rows, result.noun, summary.stamp)
            draft.check(engine)
        places = [part.target.table for part in draft.parts]
        yield places, partial(_write_tables, result, origin, draft)


def _write_tables(result: Result, origin: ResultOrigin, draft: tables.Draft) -> None:
    with connect(origin.con, origin.resources) as engine:
        draft.publish(engine)
    result.run = draft.recorded_in(result.run)


def _texts(job: Plan) -> Iterator[tuple[str, str]]:
    """The keywords that may name something that the job reads, each with its value."""
    variants = (variant.source for answer in job.answers for variant in answer.variants.values())
    for keywords in (job.source, *variants, *(answer.keywords for answer in job.answers)):
        for key, value in keywords.items():
            if isinstance(value, str) and value and "\0" not in value and key != "since":
                yield key, value


def _is_read(job: Plan, path: PathLike) -> bool:
    return any(
        files.would_match(value, path, has_database="con" in job.source)
        if key == "source"
        else same_file(path, value)
        for key, value in _texts(job)
    )


def _database(con: object) -> object:
    is_file = engine_of(con) == "duckdb" and isinstance(con, str | os.PathLike)
    return Path(con).expanduser().resolve() if is_file else con  # type: ignore[arg-type]


def _folded(name: names.Name) -> names.Name:
    return tuple(map(str.casefold, name))
