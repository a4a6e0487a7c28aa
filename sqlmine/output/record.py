"""A result's run, told to a person or to a program."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Protocol

import pyarrow as pa

from sqlmine.model import Run, Stamp
from sqlmine.output.tables import ResultOrigin


class RecordedRows(Protocol):
    """What writers and displays need of a `Result`, which calls them."""

    run: Run
    origin: ResultOrigin
    noun: str
    unit: str
    page_parts: Mapping[str, Any]

    def __len__(self) -> int: ...
    def to_arrow(self) -> pa.Table: ...
    def to_shown(self) -> pa.Table: ...
    def to_reader(self) -> pa.RecordBatchReader: ...


def headline(result: RecordedRows) -> str:
    """Such as "413 rules from 9,835 baskets (min count 10)"."""
    run, text = result.run, counted(len(result), result.noun)
    if run.baskets:
        text += f" from {counted(run.baskets, result.unit)}"
    if run.min_count:
        text += f" (min count {run.min_count:,})"
    return text


def remarks(result: RecordedRows) -> list[str]:
    """What was dropped and why, then the run's notes."""
    dropped = [f"Dropped {n:,}: {reason}." for reason, n in result.run.dropped.items() if n]
    return [*dropped, *result.run.notes]


def summarise(result: RecordedRows) -> list[str]:
    passes = f", {counted(result.run.passes, 'pass')}" if result.run.passes else ""
    return [f"{headline(result)} in {result.run.seconds:.2f} s{passes}.", *remarks(result)]


def describe(result: RecordedRows) -> dict[str, object]:
    """The run record as plain values."""
    run = result.run
    return {
        **(describe_stamp(run.stamps[-1]) if run.stamps else {}),
        "result": type(result).__name__.lower(),
        "rows": len(result),
        "baskets": run.baskets,
        "min_count": run.min_count,
        "passes": run.passes,
        "seconds": run.seconds,
        "settings": dict(run.settings),
        "dropped": dict(run.dropped),
        "notes": list(run.notes),
        "steps": [asdict(step) for step in run.steps],
    }


def describe_stamp(stamp: Stamp) -> dict[str, str]:
    return {"run_id": stamp.id, "run_at": stamp.at.isoformat()}


def spelled_settings(run: Run) -> dict[str, str]:
    def spelled(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        return f"{value:,}" if isinstance(value, int) else str(value)

    return {name: spelled(value) for name, value in run.settings.items()}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    if noun.endswith(("cy", "ry")):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith("s") else "s")
