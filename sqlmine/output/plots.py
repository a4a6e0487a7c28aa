"""`Plot`: one chart of a result, to see in a notebook or to save."""

import json
import os
import textwrap
from collections.abc import Callable
from pathlib import Path

from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.keywords import public
from sqlmine.output import charts
from sqlmine.output.files import replacing
from sqlmine.output.record import RecordedRows

CAPTION_LETTERS = 90


class Plot:
    """A chart. `spec` is its Vega specification, which may be changed."""

    def __init__(self, chart: charts.Chart, inputs: Inputs) -> None:
        self._inputs = inputs
        subtitle = textwrap.wrap(chart.caption, CAPTION_LETTERS)
        title = {"text": chart.title, "subtitle": subtitle, "frame": "bounds"}
        self.spec: charts.Record = chart.spec | {"title": title, "padding": 12}

    def to_svg(self) -> str:
        """The chart as SVG."""
        return str(charts.vega().vega_to_svg(self.spec))

    @public()
    def to_png(self, scale: float = 2) -> bytes:
        """The chart as PNG.

        Args:
            scale: The pixels of the image for each pixel of the chart.
        """
        if not 0 < scale <= 10:
            raise UsageError(f"scale= must be above 0 and at most 10, not {scale!r}.")
        return bytes(charts.vega().svg_to_png(self.to_svg(), scale=scale))

    @public()
    def save(self, path: PathLike) -> None:
        """Write a file. An existing one is replaced, whole or not at all.

        Args:
            path: The file, ending in .svg, .png or .json.
        """
        formats: dict[str, Callable[[], bytes]] = {
            ".svg": lambda: self.to_svg().encode(),
            ".png": self.to_png,
            ".json": lambda: json.dumps(self.spec).encode(),
        }
        content = formats.get(Path(path).suffix.lower())
        if content is None:
            raise UsageError(
                f"A plot cannot be saved as {os.fspath(path)!r}. End it in {', '.join(formats)}."
            )
        with replacing(path, self._inputs) as stream:
            stream.write(content())

    def __repr__(self) -> str:
        return f"<Plot: {self.spec['title']['text']}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


def plot(result: RecordedRows, kind: str | None) -> Plot:
    """The chart of this name, or the most telling one."""
    with Workspace.private() as work:
        data = charts.ChartRows.of(work, result.to_arrow(), result.run)
        drawings = charts.drawings_for(data)
        if not drawings:
            raise UsageError("This kind of result has no chart. Write it to .html for a table.")
        if kind is not None and kind not in drawings:
            raise UsageError(f"This result has no chart {kind!r}. Choose {', '.join(drawings)}.")
        if not len(data.rows):
            raise DataError("The result is empty, so there is nothing to plot. Lower a threshold.")
        chart = charts.filled(drawings[kind or next(iter(drawings))](data), data)
    if chart is None:
        raise DataError("This chart would be empty for this result. Choose another kind.")
    return Plot(chart, result.origin.inputs)
