"""How much room a label takes, where a chart must know before it is drawn."""

import textwrap
import unicodedata

LINE_LETTERS, MOST_LINES = 17, 3


def wrapped(label: str) -> list[str]:
    start = label[: 2 * LINE_LETTERS * MOST_LINES]
    return textwrap.wrap(start, LINE_LETTERS, max_lines=MOST_LINES, placeholder="…") or [" "]


def width(line: str, most: int) -> float:
    """About how many pixels a line takes at 11 px, if fewer than `most`."""
    line = line[:most]
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)
    capitals = sum(letter.isupper() or letter in "mw" for letter in line)
    return min(most, 5.7 * len(line) + 5.5 * wide + 2 * capitals)
