"""A lattice as a file: saved, drawn, on a page, or as rows."""

from collections.abc import Iterable
from pathlib import Path

from sqlmine.engines.inputs import PathLike
from sqlmine.features.lattice import MinedLattice, storage
from sqlmine.output import Result
from sqlmine.output.charts.hasse import Diagram
from sqlmine.output.files import replacing
from sqlmine.output.plots import Plot
from sqlmine.output.report import Answer, report_of, write_report


def write(lattice: MinedLattice, result: Result, path: PathLike, format: str | None) -> None:
    """`result` has the lattice's rows."""
    extension = format or Path(path).suffix[1:].lower()
    if extension in ("svg", "png"):
        return plot(lattice, None).save(path)
    if extension not in ("lattice", "dot", "html"):
        return Result.write(result, path, format=format)
    with replacing(path, lattice.origin.inputs) as stream:
        if extension == "lattice":
            storage.write(stream, lattice.rows, result.run, lattice.origin.inputs)
        elif extension == "dot":
            stream.write(diagram(lattice).dot().encode())
        else:
            chart = diagram(lattice).chart() if len(result) else None
            write_report(report_of(Answer(result), lattice=chart), stream)


def diagram(lattice: MinedLattice, min_confidence: float = 0.5) -> Diagram:
    return Diagram(lattice.nodes, lattice.edges, min_confidence)


def plot(
    lattice: MinedLattice, around: Iterable[object] | None, min_confidence: float = 0.5
) -> Plot:
    drawn = diagram(lattice, min_confidence)
    chart = drawn.chart() if around is None else drawn.around(lattice.node(around))
    return Plot(chart, lattice.origin.inputs)
