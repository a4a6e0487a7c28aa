"""CSV and its kin: tables, and a basket a line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.formats.direct import open_directly
from sqlmine.read.formats.shape import TOTAL, Shape, find_delimiter, find_shape, head_rows
from sqlmine.read.reading import EMPTY_LINES, Reading, Relation, folded, listed, shortened

ITEMS = "sqlmine_items"


def open_delimited(
    reading: Reading, paths: Sequence[Path], delimiter: str | None, *, as_baskets: bool
) -> Relation:
    options = reading.options
    parts: list[tuple[Path, str, Shape]] = []
    known: dict[str, tuple[str, Shape]] = {}  # by header, as a glob's files mostly share one
    for path in paths:
        head = text.start(path, options.encoding)
        if not head.strip() and len(paths) > 1:
            continue
        first = head.partition("\n")[0]
        if first in known:
            divider, shape = known[first]
        else:
            divider = options.field_delimiter or delimiter or find_delimiter(options, head)
            shape = find_shape(options, head_rows(head, divider), as_baskets=as_baskets)
        if shape.header and shape.skip == 1:
            known[first] = divider, shape
        parts.append((path, divider, shape))
    reading.decimal_comma = all(divider == ";" for _, divider, _ in parts)
    _check_alike([shape for _, _, shape in parts])
    return open_directly(reading, parts) or open_rows(
        reading,
        [(shape, text.rows(path, options.encoding, d, shape.skip)) for path, d, shape in parts],
    )


def open_rows(reading: Reading, parts: Sequence[tuple[Shape, Iterable[pa.Array]]]) -> Relation:
    """Files or sheets, each as its shape and its rows of cells, as one relation."""
    by_shape: dict[Shape, list[Iterable[pa.Array]]] = {}
    for shape, rows in parts:
        reading.dropped["lines above the data"] += shape.skip - shape.header
        by_shape.setdefault(replace(shape, skip=0), []).append(rows)
    _check_alike(list(by_shape))
    views, total = [], 0
    for shape, group in by_shape.items():
        view, count = _view(reading, shape, (batch for rows in group for batch in rows))
        views.append(view)
        total += count
    sql = reading.view("read/union", parts=views)
    if not next(iter(by_shape)).baskets:
        return reading.relation(sql, text=True, rows=total)
    return reading.relation(sql, text=True, rows=total, layout="baskets", items=ITEMS)


def _check_alike(shapes: Sequence[Shape]) -> None:
    if not shapes or not all(shape.names for shape in shapes):
        raise DataError("The file is empty. Give one with a header or some rows.")
    first = shapes[0]
    for shape in shapes:
        differing = set(map(folded, shape.names)) ^ set(map(folded, first.names))
        if shape.baskets != first.baskets or (differing and not shape.baskets):
            raise DataError(
                f"The files differ in their columns: {listed(sorted(differing))}. Narrow the glob."
            )


def _view(reading: Reading, shape: Shape, batches: Iterable[pa.Array]) -> tuple[str, int]:
    options = reading.options
    table = text.store(reading, map(text.tidied, batches), text.CELLS)
    header = f"[{', '.join(map(reading.literal, shape.names))}]" if shape.header else None
    width = None if shape.baskets else len(shape.names)
    found = reading.work.row(
        "read/check_cells", table=table, header=header, width=width, total=TOTAL
    )
    if found["misfit"]:
        raise DataError(
            f"A row has {len(found['misfit'])} cells, but there are {width} columns:"
            f" {shortened(','.join(cell or '' for cell in found['misfit']))}. Mend that row"
            " (a cell with a delimiter needs quotes), or give"
            ' layout="baskets" if each line is a basket.'
        )
    keep = options.keep_empty_lines and options.stated_layout != "long"
    left_out = {
        EMPTY_LINES: 0 if keep else found["empty"],
        "repeated headers": found["headers"],
        "rows of totals": int(bool(found["totals"])),
    }
    reading.dropped.update(left_out)
    named = Relation("", dict.fromkeys(shape.names, ""))
    aside = {named.find(name) for name in (*options.roles, *options.ignored)}
    if shape.numbered and shape.names[0] not in aside:
        aside.add(shape.names[0])
        reading.notes.append(
            "The first cell of each line is its size or id, and was read as no item."
        )
    view = reading.view(
        "read/cells",
        table=table,
        names=[reading.quote(name) for name in shape.names],
        header=header if found["headers"] else None,
        totals=found["totals"],
        drop_empty=left_out[EMPTY_LINES] > 0,
        items=ITEMS if shape.baskets else None,
        aside=[number for number, name in enumerate(shape.names, 1) if name in aside],
    )
    return view, table.rows - sum(left_out.values())
