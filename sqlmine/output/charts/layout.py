"""Sizes and places the boxes of a small graph, before it is drawn."""

import textwrap
import unicodedata

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

ROUNDS = 300
MARGIN = np.array([30.0, 30.0])  # room for an arrow between two boxes
LINE_LETTERS, MOST_LINES = 17, 3


def wrapped(label: str) -> list[str]:
    start = label[: 2 * LINE_LETTERS * MOST_LINES]
    return textwrap.wrap(start, LINE_LETTERS, max_lines=MOST_LINES, placeholder="…") or [" "]


def text_width(line: str, most: int) -> float:
    """About how many pixels a line takes at 11 px, if fewer than `most`."""
    line = line[:most]
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)
    capitals = sum(letter.isupper() or letter in "mw" for letter in line)
    return min(most, 5.7 * len(line) + 5.5 * wide + 2 * capitals)


def place(sizes: Points, links: list[tuple[int, int]], frame: Points) -> Points:
    """Each box's centre, near those linked to it. `frame` grows downwards until all have room."""
    shape = _embed(_distances(len(sizes), links))
    shape = (shape - shape.min(0)) / np.maximum(np.ptp(shape, axis=0), 1e-9)
    # Halfway to an even spread, which opens up clusters and keeps their order.
    shape = (shape + shape.argsort(0).argsort(0) / max(len(sizes) - 1, 1)) / 2
    apart = (sizes[:, None] + sizes) / 2 + MARGIN
    apart[np.diag_indices(len(sizes))] = 0
    while True:
        centres: Points = sizes / 2 + shape * (frame - sizes)
        for _ in range(ROUNDS):
            offsets = centres[:, None] - centres
            depths = np.maximum(apart - np.abs(offsets), 0)
            overlaps = depths.min(2, keepdims=True)
            if overlaps.max() < 2:
                return centres
            centres += (np.sign(offsets) * depths * (depths == overlaps)).sum(1) / 2
            centres = np.clip(centres, sizes / 2, frame - sizes / 2)
        frame = frame * (1, 1.1)


def border(size: Points, towards: Points) -> Points:
    """From a box's centre to where a line in this direction leaves it."""
    return towards / np.max(np.abs(towards) / (size / 2))


def _distances(nodes: int, links: list[tuple[int, int]]) -> Points:
    hops = np.full((nodes, nodes), np.inf)
    np.fill_diagonal(hops, 0)
    for one, other in links:
        hops[one, other] = hops[other, one] = 1
    for via in range(nodes):
        hops = np.minimum(hops, hops[:, via, None] + hops[via])
    joined = np.isfinite(hops)
    return np.where(joined, hops, max(hops[joined].max(), 2) + 0.5)


def _embed(wanted: Points) -> Points:
    """Points whose distances are near those wanted: the best of some tries at majorising stress."""
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solver = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    tries = np.random.default_rng(0).normal(size=(8, len(wanted), 2))
    for _ in range(100):
        offsets = tries[:, :, None] - tries[:, None]
        lengths = np.maximum(np.linalg.norm(offsets, axis=3), 1e-9)
        tries = solver @ (offsets * (weights * wanted / lengths)[..., None]).sum(2)
    best: Points = tries[(weights * (lengths - wanted) ** 2).sum((1, 2)).argmin()]
    return best
