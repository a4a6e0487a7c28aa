"""The minimal dependencies that nothing seen so far refutes."""

import numpy as np

from sqlmine.features.dependencies.encoding import Masks, columns_of
from sqlmine.thresholds import Limit

COMPARISONS = 2**22  # in one array


class Border:
    """Parallel arrays: a determinant, and the dependents for which it is minimal and unrefuted."""

    def __init__(self, width: int, dependents: int, max_length: int | None, max_results: int):
        self.determinants: Masks = np.zeros(1, np.int64)
        self.dependents: Masks = np.array([dependents], np.int64)
        self.wanted = dependents
        self._all = 2**width - 1
        self._max_length = width if max_length is None else max_length
        self._max_results = max_results

    def refute(self, columns: int, dependents: int) -> None:
        """Learn that these columns determine none of these dependents, nor does any subset.

        Each refuted determinant gives way to itself with one column from outside.
        """
        outside = self.determinants & ~columns
        hit = (outside == 0) & (self.dependents & dependents != 0)
        if not hit.any():
            return
        growing = hit & (np.bitwise_count(self.determinants) < self._max_length)
        stems, lost = self.determinants[growing], self.dependents[growing] & dependents
        self.dependents[hit] &= ~dependents
        determinants, kept = [self.determinants], [self.dependents]
        for column in columns_of(self._all & ~columns):
            others = np.flatnonzero(outside == 1 << column)
            determinants.append(stems | 1 << column)
            kept.append(lost & ~(1 << column) & ~self._covered(determinants[-1], others))
        dependents_left = np.concatenate(kept)
        self.determinants = np.concatenate(determinants)[dependents_left != 0]
        self.dependents = dependents_left[dependents_left != 0]
        ways_out = "Set max_length=, leave out columns"
        Limit(self._max_results, "candidate dependencies", ways_out).check(len(self.determinants))

    def discard(self, columns: int) -> None:
        """Drop the determinants with all these columns, of which one follows from the others."""
        kept = self.determinants & columns != columns
        self.determinants, self.dependents = self.determinants[kept], self.dependents[kept]

    def pairs(self) -> list[tuple[int, int]]:
        """Each determinant with each of its dependents, in order."""
        rows, dependents = np.nonzero(self.dependents[:, None] >> np.arange(63) & 1)
        return sorted(zip(self.determinants[rows].tolist(), dependents.tolist(), strict=True))

    def _covered(self, masks: Masks, others: Masks) -> Masks:
        """For each mask, the dependents of the others within it: for those it is not minimal."""
        covered = np.zeros(len(masks), np.int64)
        size = max(1, COMPARISONS // max(len(masks), 1))
        for start in range(0, len(others), size):
            some = others[start : start + size]
            within = self.determinants[some] & ~masks[:, None] == 0
            covered |= np.bitwise_or.reduce(within * self.dependents[some], axis=1)
        return covered
