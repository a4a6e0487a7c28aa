"""The lattice of closed itemsets as a Hasse diagram, and in Graphviz's language."""

import unicodedata
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean, mode

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError
from sqlmine.model import Table
from sqlmine.output.charts.chart import Chart, Record, specification
from sqlmine.thresholds import check_share, forgiving

# The whole diagram is readable up to so many closed sets, and so many pixels.
MOST_DRAWN, MOST_WIDTH = 50, 1180
MOST_BROWSED = 5_000
GAP = 14
SWEEPS = 8
TITLE = "Hasse diagram"


@dataclass(frozen=True)
class Diagram:
    """A lattice's `nodes` and `edges`. Edges of at least `min_confidence` are drawn as rules."""

    nodes: pa.Table
    edges: pa.Table
    min_confidence: float

    def __post_init__(self) -> None:
        check_share("min_confidence", self.min_confidence)

    def dot(self) -> str:
        with Workspace.private() as work:
            nodes, covers = self._upload(work, self.nodes, self.edges)
            (statements,) = work.row("output/charts/graphviz", nodes=nodes, covers=covers).values()
        return f"digraph lattice {{\n  node [shape=box, style=rounded];\n{statements}}}\n"

    def chart(self) -> Chart:
        """All of it if that is readable, or else one neighbourhood and the data to move on to."""
        if not len(self.nodes):
            raise DataError("The lattice is empty, so there is nothing to plot. Lower the support.")
        # The commonest sets come first, so the first few are a lattice of their own.
        sets, covers = self._records(self.edges.filter(pc.field("superset") < MOST_BROWSED))
        if len(self.nodes) <= MOST_DRAWN:
            box, (points, segments) = _box_width(sets), _layered(sets, covers)
            rows = groupby(points, lambda point: point["level"])
            if max(sum("items" in p for p in row) for _, row in rows) * (box + GAP) <= MOST_WIDTH:
                caption = "Each box is a closed itemset; an item is bold where it first appears. "
                spec = specification("hasse", sets=points, covers=segments, box=box)
                return Chart("hasse", TITLE, caption + self._key(), spec, "Pick a box.")
        ruled = [c[end] for c in covers if c["is_rule"] for end in ("subset", "superset")]
        among = ""
        if len(self.nodes) > MOST_BROWSED:
            among = f" Only the {MOST_BROWSED:,} commonest can be reached here."
        why = f"The {len(self.nodes):,} closed itemsets are too many to draw at once.{among} "
        return self._neighbourhood(mode(ruled or [0]), sets, covers, why)

    def around(self, focus: int | None) -> Chart:
        """A node between its neighbours."""
        if focus is None:
            raise DataError("No closed itemset holds these items. Choose a frequent itemset.")
        touching = (pc.field("subset") == focus) | (pc.field("superset") == focus)
        return self._neighbourhood(focus, *self._records(self.edges.filter(touching)), "")

    def _neighbourhood(
        self, focus: int, sets: list[Record], covers: list[Record], why: str
    ) -> Chart:
        box = _box_width(sets)
        most = min(9, max(3, int(MOST_WIDTH // (box + GAP))))
        covers = [cover | {"top": cover["subset"], "bottom": cover["superset"]} for cover in covers]
        spec = specification("hasse", sets=sets, covers=covers, box=box, focus=focus, most=most)
        caption = f"{why}This shows one itemset and its commonest neighbours, up to {most} a row. "
        return Chart("hasse", TITLE, caption + self._key(), spec, "Pick a box to move there.")

    def _key(self) -> str:
        return (
            "A blue edge is a rule of the non-transitive basis: that share of the baskets above "
            f"(at least {100 * self.min_confidence:g}%) holds the itemset below. "
            "A grey edge leads to a larger itemset too, but is no such rule."
        )

    def _records(self, edges: pa.Table) -> tuple[list[Record], list[Record]]:
        """These edges, and their ends."""
        ends = pa.chunked_array([*edges["subset"].chunks, *edges["superset"].chunks], pa.int32())
        ids = pc.unique(ends).sort() if len(edges) else [0]
        with Workspace.private() as work:
            nodes, covers = self._upload(work, self.nodes.take(ids), edges)
            return work.read(nodes).to_pylist(), work.read(covers).to_pylist()

    def _upload(self, work: Workspace, nodes: pa.Table, edges: pa.Table) -> tuple[Table, Table]:
        sets = work.table("output/charts/hasse:nodes", nodes=work.upload(nodes))
        links = {"edges": work.upload(edges), "min_confidence": forgiving(self.min_confidence)}
        return sets, work.table("output/charts/hasse:covers", nodes=sets, **links)


def _box_width(sets: list[Record]) -> float:
    labels = {item for closed in sets for item in closed["items"]}
    return 26 + max([52, *map(_text_width, labels)])


def _text_width(line: str) -> float:
    """About how many pixels a line takes."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)
    capitals = sum(letter.isupper() or letter in "mw" for letter in line)
    return 5.8 * len(line) + 6 * wide + 2 * capitals


def _layered(sets: list[Record], covers: list[Record]) -> tuple[list[Record], list[Record]]:
    """Points in rows, and segments between adjacent rows: a long edge bends at unseen points."""
    points: dict[int, Record] = {closed["id"]: closed | {"level": 0} for closed in sets}
    for cover in covers:  # in order of subset, and a subset comes before its supersets
        below = points[cover["superset"]]
        below["level"] = max(below["level"], points[cover["subset"]]["level"] + 1)
    met: set[str] = set()
    for point in points.values():
        new = [item for item in point["items"] if item not in met]
        point["lines"] = new + [item for item in point["items"] if item in met]
        point["bold"] = len(new)
        met.update(new)

    segments = []
    for cover in covers:
        path = [cover["subset"]]
        for level in range(points[path[0]]["level"] + 1, points[cover["superset"]]["level"]):
            path.append(len(points))
            points[path[-1]] = {"id": path[-1], "level": level}
        path.append(cover["superset"])
        segments += [cover | {"top": top, "bottom": bottom} for top, bottom in pairwise(path)]
    return _untangled(list(points.values()), segments), segments


def _untangled(points: list[Record], segments: list[Record]) -> list[Record]:
    """Sweep down and up, moving each point to the mean place of its neighbours in the last row."""
    points = sorted(points, key=lambda point: point["level"])
    rows = [list(row) for _, row in groupby(points, lambda point: point["level"])]
    places: dict[int, float] = {}
    for sweep in range(SWEEPS + 1):
        near, far = ("top", "bottom") if sweep % 2 else ("bottom", "top")
        for row in rows[::-1] if sweep % 2 else rows:
            for point in row:
                pulls = [places[s[far]] for s in segments if s[near] == point["id"]]
                places[point["id"]] = fmean(pulls or [places.get(point["id"], 0)])
            row.sort(key=lambda point: places[point["id"]])
            places.update({point["id"]: i - (len(row) - 1) / 2 for i, point in enumerate(row)})
    return [point | {"order": places[point["id"]]} for point in points]
