"""Tells an earlier output of sqlmine by its form, for when a run's inputs are only partly known."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

NEVER_SOURCES = (".html", ".htm", ".pmml", ".svg", ".png", ".dot", ".lattice")
# Columns that stand together in a result, and hardly in anyone's data.
FORMS = (
    {"antecedent", "consequent"},
    {"items", "count", "support"},
    {"items", "item", "count"},
    {"rule_id", "side", "item"},
    {"itemset_id", "item"},
    {"topic", "name", "count", "share"},
    {"determinant", "dependent"},
    {"algorithm", "candidates"},
    {"hit_rate", "reciprocal_rank"},
)
JSON_STARTS = (b'{\n  "result": ', b'{"$schema": "https://vega.')  # of a summary and of a plot
HEAD_BYTES = 2**16


def is_result(columns: Iterable[str]) -> bool:
    return any(map({name.lower() for name in columns}.issuperset, FORMS))


def is_database(file: Path) -> bool:
    """Whether a file is SQLite's or DuckDB's, which no output is."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                head = stream.read(16)
            return head == b"SQLite format 3\0" or (head[8:12] == b"DUCK" and b"\0" in head)
    return False


def is_output(file: Path) -> bool:
    if file.suffix.lower() in NEVER_SOURCES:
        return True
    if not file.is_file():  # reading a pipe would wait
        return False
    with suppress(OSError, ValueError, KeyError, BadZipFile), file.open("rb") as stream:
        head = stream.read(HEAD_BYTES).lstrip(b"[]\n")
        if head.startswith(b"PAR1"):
            import pyarrow.parquet as pq

            return any(key.startswith(b"sqlmine.") for key in pq.read_schema(file).metadata or ())
        if head.startswith(b"PK\3\4"):
            with ZipFile(stream).open("xl/worksheets/sheet1.xml") as sheet:
                heading = sheet.read(HEAD_BYTES).partition(b"</row>")[0]
        else:
            heading = head.partition(b"\n")[0]
        words = re.findall(r"\w+", heading.decode(errors="replace"))
        return not head or head.startswith(JSON_STARTS) or is_result(words)
    return False
