"""Keeps pulled texts equal where their database holds them equal, as MySQL does `Tea` and `tea`."""

from contextlib import suppress

from sqlmine.engines.base import UNKNOWN
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DatabaseError
from sqlmine.read.lookup import is_text
from sqlmine.read.reading import Relation

USUAL = "a1"
# Each text differs from the usual one in one way alone.
VARIANTS = {"case": "A1", "accents": "á1", "padding": "a1 ", "marks": "a-1", "zeros": "a01"}
DUCKDB_COLLATIONS = {"case": "nocase", "accents": "noaccent"}


def may_apply(theirs: str, ours: str) -> bool:
    """Whether a column of these types, in the database and as pulled, may have a collation."""
    return is_text(ours) and (is_text(theirs) or theirs == UNKNOWN)


def ignored(home: Workspace, source: Relation, term: str) -> list[str]:
    """The keys of `VARIANTS` that make no difference to a text column. No row is read."""
    texts = [USUAL, *VARIANTS.values()]
    if home.engine.survives_errors():
        with suppress(DatabaseError):  # the column may be unable to hold these texts
            (bits,) = home.row("read/pulling:equal", source=source, term=term, texts=texts).values()
            return [way for n, way in enumerate(VARIANTS, 1) if int(bits) >> n & 1]
    return ["unknown"]  # only its rows can tell


def merged(work: Workspace, select: str, rows: Relation, columns: list[str]) -> list[str]:
    """The columns in which the database counts other values than the client does."""
    if not columns:
        return []
    total, *theirs = _distinct(work.home, f"({select})", columns)
    pulled, *ours = _distinct(work, rows.sql, columns)
    # If the source has changed meanwhile, equal counts prove nothing.
    return [n for n, a, b in zip(columns, theirs, ours, strict=True) if a != b or total != pulled]


def collated(work: Workspace, rows: Relation, column: str, ways: list[str]) -> str:
    """The column in DuckDB's nearest collation, by which a caller's words are looked up.

    That collation is not used if it would merge values that the database keeps apart.
    """
    plain = f"rtrim({column}, ' ')" if "padding" in ways else column
    collation = ".".join(DUCKDB_COLLATIONS[way] for way in ways if way in DUCKDB_COLLATIONS)
    if not collation:
        return plain
    loose = f"({plain} COLLATE {collation})"
    _, before, after = _distinct(work, rows.sql, [plain, loose])
    return loose if before == after else plain


def _distinct(work: Workspace, rows: str, terms: list[str]) -> list[int]:
    return list(work.row("read/pulling:distinct", rows=rows, terms=terms).values())
