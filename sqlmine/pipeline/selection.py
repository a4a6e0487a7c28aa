"""The items that a user chose, as a bit mask on each label. sql/rules/masks.sql tests them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

import pyarrow as pa

from sqlmine.errors import UsageError
from sqlmine.model import Table, as_list
from sqlmine.session import Session

# An item's mask says on which sides it may stand, and then which terms of `containing` it meets.
LEFT, RIGHT = 1, 2
MAX_CONTAINING = 60

TERMS = pa.schema(
    [
        ("term", pa.int32()),
        ("option", pa.string()),
        ("text", pa.string()),
        ("pattern", pa.string()),
        ("grants", pa.int64()),
        ("denies", pa.int64()),
    ]
)


@dataclass(frozen=True)
class Selection:
    """Each option is a term or several. A term is an item or, if no item has that name, a pattern
    with `*`, `?` and `|`."""

    containing: Any = None
    not_containing: Any = None
    antecedent: Any = None
    not_antecedent: Any = None
    consequent: Any = None
    not_consequent: Any = None

    def __post_init__(self) -> None:
        for option in fields(self):
            given = getattr(self, option.name)
            terms = _terms(given)
            if given is not None and not terms and option.name in ("antecedent", "consequent"):
                raise UsageError(f"{option.name}= names no item. Name one, or leave it out.")
            object.__setattr__(self, option.name, terms or None)
        if len(self.containing or ()) > MAX_CONTAINING:
            raise UsageError(
                f"containing= takes up to {MAX_CONTAINING} terms, and a row must meet them all. "
                "For any of several items, join them with |."
            )

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def required(self) -> int:
        """The bits that the items of a row must have between them."""
        return ((1 << len(self.containing or ())) - 1) << 2

    @property
    def anchors(self) -> list[int]:
        """The bits of which every row has an item."""
        sides = [LEFT] * bool(self.antecedent) + [RIGHT] * bool(self.consequent)
        return sides + [4 << place for place in range(len(self.containing or ()))]

    @property
    def words(self) -> pa.Array:
        """Every term."""
        return pa.array(
            [text for texts in vars(self).values() for text in texts or ()], pa.string()
        )

    def mark(
        self, session: Session, labels: Table, aliases: Table, names: Table | None = None
    ) -> Table:
        """`labels (id, item, ...)` with a `mask`.

        An item answers to its `names (id, name)`, or else its label, and to `aliases (word, id)`.
        """
        local = session.work.local
        terms = local.upload(pa.Table.from_pylist(self._rows(), TERMS), "terms")
        names = local.table("pipeline/selection:names", labels=labels, names=names, aliases=aliases)
        hits = local.table("pipeline/selection:hits", terms=terms, labels=labels, names=names)
        missed = local.fetch("pipeline/selection:missed", terms=terms, hits=hits, names=names)
        session.notes.extend(
            f"No item matches {row['option']}={row['text']!r}."
            + (f" Did you mean {row['nearest']!r}?" if row["nearest"] else "")
            for row in missed.to_pylist()
        )
        free = LEFT * (not self.antecedent) | RIGHT * (not self.consequent)
        return local.table("pipeline/selection:marked", labels=labels, hits=hits, free=free)

    def _rows(self) -> list[dict[str, object]]:
        effects = {
            "antecedent": (LEFT, 0),
            "consequent": (RIGHT, 0),
            "not_antecedent": (0, LEFT),
            "not_consequent": (0, RIGHT),
            "not_containing": (0, LEFT | RIGHT),
        }
        terms = [
            (option, text, *(effects.get(option) or (4 << place, 0)))
            for option, texts in vars(self).items()
            for place, text in enumerate(texts or ())
        ]
        return [
            dict(zip(TERMS.names, (number, option, text, pattern, grants, denies), strict=True))
            for number, (option, text, grants, denies) in enumerate(terms)
            for pattern in _patterns(text)
        ]


def _terms(given: object) -> tuple[str, ...]:
    terms = [] if given is None else as_list(given)
    if any(isinstance(term, bytes) for term in terms):
        raise UsageError(r"Name a binary item as text, as in 'a' or '\x00', not as bytes.")
    if any(isinstance(term, Iterable | None) and not isinstance(term, str) for term in terms):
        raise UsageError(f"Name items in a flat list, not as {given!r}. For either, write 'a|b'.")
    texts = (str(term).lower() if isinstance(term, bool) else str(term) for term in terms)
    return tuple(dict.fromkeys(text.encode(errors="backslashreplace").decode() for text in texts))


def _patterns(text: str) -> list[str | None]:
    """A term's alternatives as patterns for LIKE."""
    if not re.search(r"[*?|]", text):
        return [None]
    escaped = re.sub(r"[%_\\]", r"\\\g<0>", text)
    return list(re.sub(r"\*+", "%", escaped).replace("?", "_").split("|"))
