"""Tells cells of text that spell lists, as Python, NumPy, JSON and R write them."""

import re
from collections.abc import Iterable

# ['tea', 'jam'], ['tea' 'jam'], {tea,jam}, ('tea',), frozenset({'tea'}), c("tea", "jam"), set().
# The one group that matches holds the elements. DuckDB reads this pattern too.
LIST = re.compile(
    r"""(?s)(?:\w+\()?(?:\[(.*)\]|\{(.*)\})(?:, dtype=[^)]*)?\)?|\((['"].*)\)|c\((.*)\)"""
    r"|(?:frozenset|set)?\(\)|character\(0\)"
)
_SEVERAL = re.compile(r"""[,'"]|^\[[-\d.\s]*\d\.?\s+[-\d.\s]+\]""")
_NESTED = re.compile(r"""^\[?\{\s*['"][^'"]*['"]\s*:|[\]}][,;\t|] ?[\[{]""")  # or a record


def are_lists(cells: Iterable[str]) -> bool:
    """Whether all are lists, and not merely in brackets, as `{3F2504E0}` and `[new]` are."""
    filled = [cell for cell in cells if cell]
    are_whole = all(LIST.fullmatch(cell) and not _NESTED.search(cell) for cell in filled)
    return are_whole and any(map(_SEVERAL.search, filled))
