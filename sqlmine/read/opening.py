"""Opens any source as a relation."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sqlmine.engines import read_by
from sqlmine.engines.inputs import Inputs
from sqlmine.errors import UsageError
from sqlmine.read import files
from sqlmine.read.formats import text
from sqlmine.read.formats.arff import open_arff
from sqlmine.read.formats.delimited import open_delimited
from sqlmine.read.formats.frames import open_frame, open_lists
from sqlmine.read.formats.json_lines import open_json_lines
from sqlmine.read.formats.lake_marks import lake_format
from sqlmine.read.formats.miners import open_cxt, open_fimi, open_orange
from sqlmine.read.formats.parquet import open_parquet
from sqlmine.read.formats.sheets import open_sheets
from sqlmine.read.pulling import open_pulled
from sqlmine.read.reading import Reading, Relation

NO_SOURCES = {
    ".duckdb": "a database. Give it as con=, and one of its tables as the source",
    ".lattice": "a saved lattice, and this needs baskets. Give the data that it was mined from",
}


def open_source(reading: Reading, content: object, *, as_baskets: bool) -> Relation:
    """`content` is files as a tuple of paths, a table's name, a frame or lists; None is a query."""
    if reading.work.is_pulling and isinstance(content, str | None):
        return open_pulled(reading)
    opened = _filled_down(reading, _open(reading, content, as_baskets))
    _note_inputs(reading, content, opened)
    engine, where = reading.work.engine, reading.options.where
    if where and not opened.text:
        engine.check_filter(opened.sql, where)
    return opened


def _note_inputs(reading: Reading, content: object, opened: Relation) -> None:
    """Note the source's files and what its SQL reads, so that no result is written over them."""
    engine, options = reading.work.engine, reading.options
    match content:
        case tuple((Path(), *_)):
            piped = "/dev/stdin" if options.source == "-" else None  # the shell may give a file
            engine.inputs += Inputs.of_files(*content, piped)
        case _:
            engine.inputs += read_by(options.source)
    named = filter(None, (options.item, *options.roles))
    terms = {f"term_{n}": f"({sql}\n)" for n, sql in enumerate(filter(opened.computes, named))}
    is_sql = isinstance(content, str | None)
    if is_sql or terms or options.where:
        source, columns = opened if is_sql else "(SELECT 1)", terms or {"term": "1"}
        sql = reading.work.render(
            "read/select", source=source, columns=columns, where=options.where
        )
        reading.cleanup.enter_context(engine.tracking_inputs(sql))  # It is never run.


def _filled_down(reading: Reading, opened: Relation) -> Relation:
    options = reading.options
    if not options.filled:
        return opened
    view = reading.view(
        "read/stage:filled_down",
        source=opened,
        keys=[reading.quote(name) for name in map(opened.find, options.keys) if name],
        filled=list(dict.fromkeys(reading.quote(opened.column(name)) for name in options.filled)),
    )
    return replace(opened, sql=view, lasting=False)


def _open(reading: Reading, content: object, as_baskets: bool) -> Relation:
    if not isinstance(content, str) and lake_format(content):
        from sqlmine.read.formats.lakes import open_lake  # Arrow's datasets are slow to import

        return open_lake(reading, content)
    if hasattr(content, "__arrow_c_stream__"):
        return open_frame(reading, content)
    match content:
        case None:
            query = str(reading.options.query).strip().rstrip("; \t\r\n")
            return reading.relation(f"(\n{query}\n)")
        case str():
            return reading.relation(reading.work.engine.resolve(content), lasting=True)
        case tuple((Path(), *_)):
            return _open_files(reading, content, as_baskets)
    assert isinstance(content, Iterable)
    return open_lists(reading, content)


def _open_files(reading: Reading, paths: tuple[Path, ...], as_baskets: bool) -> Relation:
    if not reading.options.input_format and (advice := NO_SOURCES.get(files.suffix(paths[0]))):
        raise UsageError(f"{paths[0].name!r} is {advice}.")
    named = reading.options.input_format or files.format_of(paths) or _evident(reading, paths[0])
    if reading.options.skip_last_lines and named not in ("csv", "tsv", "xlsx"):
        raise UsageError("skip_last_lines= is for CSV files and sheets. Remove those lines first.")
    is_tab = list(map(files.suffix, paths)) == [".tab"]
    match named:
        case "parquet":
            return open_parquet(reading, paths)
        case "jsonl":
            return open_json_lines(reading, paths)
        case "xlsx":
            return open_sheets(reading, paths, as_baskets=as_baskets)
        case "dat":
            return open_fimi(reading, paths)
        case "arff" | "cxt" if len(paths) > 1:
            raise UsageError("An ARFF or Burmeister file must be read alone. Narrow the glob.")
        case "arff":
            return open_arff(reading, paths[0])
        case "cxt":
            return open_cxt(reading, paths[0])
        case "tsv" if is_tab and (orange := open_orange(reading, paths[0])):
            return orange
        case name:
            options, skip = reading.options, reading.options.skip_lines or 0
            texts = ((p, text.blocks(p, options.encoding, text.BLOCK, skip)) for p in paths)
            delimiter = options.field_delimiter or ("\t" if name == "tsv" else None)
            return open_delimited(reading, texts, delimiter, as_baskets=as_baskets)


def _evident(reading: Reading, path: Path) -> str:
    """The format of text whose name does not tell: CSV, unless it has another's marks."""
    options = reading.options
    head = text.start(path, options.encoding)
    if options.delimiter or options.separator:
        return "csv"
    if re.search(r"^@relation\s", head, re.I | re.M):
        return "arff"
    if re.match(r"""\s*(\{\s*"|\[\s*["\d\]])""", head):
        return "jsonl"
    numbers = re.sub(r"(?m)^[#%@].*", "", head)
    spaced = re.fullmatch(r"[-0-9\s]*", numbers) and re.search(r"\d +\d", numbers)
    # SPMF's sequences, utilities and times, which its reader refuses.
    spaced = spaced or re.match(r"\s*(.* -1 +-2\b|\d+( \d+)+(:[-\d. :]+|\|\d+ *)\n)", numbers)
    if re.search(r"^@(ITEM=|CONVERTED_FROM)", head, re.M) or (spaced and not options.keys):
        return "dat"
    return "csv"
