"""A state as one table of rows, in a Parquet file or in the database.

docs/reference/file-formats.md describes it.
"""

import base64
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sqlmine.engines.inputs import Inputs, PathLike, same_file
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import OutputError, UsageError
from sqlmine.features.state.days import Day
from sqlmine.features.state.ledger import SETS, Group, Ledger, State
from sqlmine.output import Target
from sqlmine.output.files import check_writable, replacing
from sqlmine.read import Source, files

VERSION = 1
SUFFIX = ".state"
HEADER = "sqlmine state"
TABLES = ("sets", "watched", "paths")
ORDER = [(name, "ascending") for name in ("ledger", "part", "number")]
SCHEMA = pa.schema(
    [("ledger", pa.int32()), ("part", pa.string()), ("number", pa.int64()), *SETS]
).append(pa.field("text", pa.string()))


class Place(Protocol):
    """Where a state is kept."""

    @property
    def inputs(self) -> Inputs:
        """The place itself, which no result may replace."""

    def refuse_as_output(self, target: Target | None, paths: Sequence[PathLike | None]) -> None:
        """Raise if the result of the call is to go there too."""

    def _rows(self) -> pa.Table | None:
        """What is there, if anything. It raises early what writing would."""

    def _replace(self, rows: pa.Table) -> None: ...

    def read(self, types: Mapping[str, str]) -> tuple[State, list[str]]:
        """The state, or an empty one with the reason why it is of no use."""
        rows = self._own_rows()
        if not rows:
            return State(types), []
        try:
            state = _state(rows, self)
        except (ValueError, KeyError, TypeError):
            return State(types), ["The state was damaged, so nothing of it is used."]
        if state.types != types:
            return State(types), ["The state is of other data, so nothing of it is used."]
        return state, []

    def write(self, state: State) -> None:
        self._own_rows()  # something else may have been put there meanwhile
        self._replace(_rows(state))

    def _own_rows(self) -> pa.Table | None:
        rows = self._rows()
        if rows and HEADER not in rows["part"].unique().to_pylist():
            raise self._foreign()
        return rows

    def _foreign(self) -> OutputError:
        return OutputError(
            f"{str(self)!r} exists, and is no state of sqlmine's, or a damaged one. "
            "Name another state=, or remove it."
        )


def place(work: Workspace, source: Source, *, has_database: bool) -> Place:
    """A name means a table of the database, unless it looks like a file's."""
    given, read = source.state, source.source
    is_table = has_database and isinstance(given, str)
    if not is_table or files.names_files(given) or os.sep in given or given.endswith(SUFFIX):
        is_path = isinstance(read, str | os.PathLike)
        if is_path and files.would_match(read, given, has_database=has_database):
            raise OutputError(
                f"The state {str(given)!r} would be read as a part of the source. Name another."
            )
        return _File(Path(given).expanduser(), work.inputs)
    if not work.home.engine.can.keep_types:
        raise UsageError(f"This database cannot keep a state. Name a file, as in {given}{SUFFIX}.")
    return _Table(work.home, given)


@dataclass
class _File(Place):
    path: Path
    others: Inputs

    def __str__(self) -> str:
        return str(self.path)

    @property
    def inputs(self) -> Inputs:
        return Inputs.of_files(self.path)

    def refuse_as_output(self, target: Target | None, paths: Sequence[PathLike | None]) -> None:
        if any(same_file(path, self.path) for path in filter(None, paths)):
            raise OutputError(f"{str(self)!r} is both the state and an output. Name another.")

    def _rows(self) -> pa.Table | None:
        check_writable(self.path)
        if not self.path.exists():
            return None
        try:
            with pq.ParquetFile(self.path, page_checksum_verification=True) as file:
                if file.schema_arrow.names != SCHEMA.names:
                    raise self._foreign()
                return file.read()
        except (OSError, pa.ArrowException) as error:
            raise self._foreign() from error

    def _replace(self, rows: pa.Table) -> None:
        with replacing(self.path, Inputs(files=self.others.files)) as stream:
            pq.write_table(rows, stream, compression="zstd", write_page_checksum=True)


@dataclass
class _Table(Place):
    work: Workspace
    table: str

    def __str__(self) -> str:
        return self.table

    @property
    def inputs(self) -> Inputs:
        name, exists = self.work.engine.check_output(self.table, "replace")
        return self.work.engine.changed_with(name) if exists else Inputs()

    def refuse_as_output(self, target: Target | None, paths: Sequence[PathLike | None]) -> None:
        tables = [self.table, *([target.table] if target else [])]
        names = {
            str(self.work.engine.check_output(table, "replace")[0]).lower() for table in tables
        }
        if len(names) < len(tables):
            raise OutputError(f"{self.table!r} is both the state and an output. Name another.")

    def _rows(self) -> pa.Table | None:
        engine = self.work.engine
        name, exists = engine.check_output(self.table, "replace")
        if not exists:
            return None
        table = engine.quote(*name)
        if list(engine.columns(engine.render("tables:copy", table=table))) != SCHEMA.names:
            raise self._foreign()
        with self.work.phase("load"):
            return self.work.fetch("tables:copy", table=table)

    def _replace(self, rows: pa.Table) -> None:
        self.work.engine.publish(self.table, rows, "replace", {})


def _rows(state: State) -> pa.Table:
    parts = [SCHEMA.empty_table()]
    for number, ledger in enumerate(state.ledgers):
        texts = [base64.b64encode(counts).decode() for counts in ledger.daily.values()]
        parts.append(_part(number, "daily", pa.table({"name": list(ledger.daily), "text": texts})))
        parts += [_part(number, name, getattr(ledger, name)) for name in TABLES]
    body = pa.concat_tables(parts)
    header = {
        "types": state.types,
        "days": {name: asdict(day) for name, day in state.days.items()},
        "too_low": state.too_low,
        "ledgers": [
            {
                "taxonomy": ledger.taxonomy,
                "longest": ledger.longest,
                "groups": [{"name": name, **asdict(g)} for name, g in ledger.groups.items()],
                "contents": ledger.contents,
            }
            for ledger in state.ledgers
        ],
    }
    text = json.dumps({"version": VERSION, "digest": _digest(header, body), **header})
    return pa.concat_tables([_part(-1, HEADER, pa.table({"text": [text]})), body])


def _part(ledger: int, name: str, rows: pa.Table) -> pa.Table:
    size = len(rows)
    given = {"ledger": pa.repeat(ledger, size), "part": pa.repeat(name, size)}
    given |= {"number": np.arange(size), **dict(zip(rows.column_names, rows.columns, strict=True))}
    return pa.table([given.get(f.name, pa.nulls(size)) for f in SCHEMA], SCHEMA.names).cast(SCHEMA)


def _state(rows: pa.Table, place: Place) -> State:
    rows = rows.cast(SCHEMA).sort_by(ORDER)
    header, body = json.loads(rows["text"][0].as_py()), rows[1:]
    if (version := header.pop("version")) > VERSION:
        raise OutputError(
            f"{str(place)!r} is in version {version} of the state format, and this sqlmine reads "
            f"version {VERSION}. Upgrade sqlmine, or name another state=."
        )
    if header.pop("digest") != _digest(header, body):
        raise ValueError("the digest differs")

    def part(ledger: int, name: str) -> pa.Table:
        return body.filter((pc.field("ledger") == ledger) & (pc.field("part") == name))

    ledgers = (
        Ledger(
            **ledger | {"groups": {g.pop("name"): Group(**g) for g in ledger["groups"]}},
            **{name: part(number, name).select(SETS.names) for name in TABLES},
            daily={
                r["name"]: base64.b64decode(r["text"]) for r in part(number, "daily").to_pylist()
            },
        )
        for number, ledger in enumerate(header["ledgers"])
    )
    days = {n: Day(**day | {"later": tuple(day["later"])}) for n, day in header["days"].items()}
    return State(header["types"], days, tuple(ledgers), header["too_low"])


def _digest(header: Mapping[str, object], body: pa.Table) -> str:
    """It shows a row that was lost or edited."""
    digest = hashlib.sha256(json.dumps(header).encode())
    for column in body.sort_by(ORDER).columns:
        texts = pc.binary_join(column, ",") if pa.types.is_list(column.type) else column
        cells = texts.cast(pa.large_string()).fill_null("").combine_chunks()
        whole = pa.LargeListArray.from_arrays([0, len(cells)], cells)
        digest.update(pc.binary_join(whole, pa.scalar(";", cells.type))[0].as_buffer())
    return digest.hexdigest()
