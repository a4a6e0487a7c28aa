"""Tells from texts themselves whether they are all numbers, dates or times, and in which form."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from sqlmine.errors import DataError
from sqlmine.model import Table
from sqlmine.read.reading import Reading, listed, question, shortened

Sort = Literal["number", "date", "time"]
SORTS: tuple[Sort, ...] = ("number", "date", "time")
MOST_MARKERS = 5  # So many words among numbers may all mean that there is no value.

_DAYS = ("%d-%m-%Y", "%m-%d-%Y", "%Y-%m-%d", "%d-%m-%y", "%m-%d-%y", "%d-%b-%Y", "%d-%b-%y")
_DAYS_IN_WORDS = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_HOURS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_ISO = "[0-9]{4}[-/][0-9]+[-/][0-9]+([T ][0-9:.]+)?"  # A cast would pass over an offset.


class Form(NamedTuple):
    """A way to write values: a pattern whose texts can be cast to `type`, or else what
    `decimal_mark=` or `date_format=` would say."""

    spelling: str
    type: str | None = None


WHOLE_NUMBERS = (Form("[-+]?[0-9]+", "BIGINT"), Form("[-+]?[0-9]+", "HUGEINT"))
DECIMALS = (
    Form("[-+]?0*[0-9]{0,15}([.][0-9]*)?([eE][-+]?[0-9]+)?", "DOUBLE"),  # It holds 15 digits.
    Form("[-+]?[0-9]*([.][0-9]{0,12})?([eE][+]?[0-9]+)?", "DECIMAL(38, 12)"),
)
POINT, COMMA, EXCEL = Form("."), Form(","), Form("excel")
ZONED = Form("[0-9]{4}[-/].*", "TIMESTAMPTZ")
ISO_DATES = (Form(_ISO, "TIMESTAMP"), ZONED)
LOCAL_DATES = tuple(map(Form, _DAYS + _DAYS_IN_WORDS))
TIMES = (Form("[0-9]{1,2}:[0-9:.]+", "TIME"),)


@dataclass(eq=False)
class TextValues:
    """The texts that the expression `cell` gives in `table`: a column, or some constants."""

    reading: Reading
    name: str
    table: Table | str
    cell: str
    are_ids: bool = False  # whether they are keys, items or groups
    _found: dict[tuple[str, int], list[str]] = field(default_factory=dict)

    @cached_property
    def cells(self) -> Table:
        work = self.reading.work
        return work.table("read/values/text_values:cells", table=self.table, cell=self.cell)

    def are(self, sort: Sort) -> bool:
        return self.fitting(self._forms(sort)) is not None

    def include(self, sort: Sort) -> bool:
        return bool(self._examples(f"NOT ({self._unread(self._forms(sort))})"))

    def any_match(self, pattern: str) -> bool:
        return bool(self._examples(self.reading.work.spell("matches", "cell", pattern)))

    def fitting(self, forms: Iterable[Form]) -> Form | None:
        """The first form that every text has."""
        return next((form for form in forms if not self._examples(self._unread([form]))), None)

    def read(self, sort: Sort, cell: str) -> str:
        """An expression that reads one of the texts, or an error that names one that is unfit."""
        form = self.fitting(self._forms(sort))
        if form is None:
            raise self._refusal(sort)
        if form in (POINT, COMMA, *DECIMALS):
            self._check_number(form)
        if form in LOCAL_DATES and form.spelling != self.reading.options.date_format:
            self._check_date(form)
        # A plain cast spares each row the test of its form.
        is_plain = form.type and form != ZONED
        return f"CAST({cell} AS {form.type})" if is_plain else self._value(form, cell)

    def _forms(self, sort: Sort) -> Sequence[Form]:
        """In the order of preference. A stated date format rules a column where it fits any."""
        if sort == "number" and usual_mark(self.reading) == ",":
            return (*WHOLE_NUMBERS, COMMA, *DECIMALS, POINT)
        if sort == "number":
            return (*WHOLE_NUMBERS, *DECIMALS, POINT, COMMA)
        if sort == "time":
            return TIMES
        stated = self.reading.options.date_format
        if stated and self._examples(f"{self._value(Form(stated))} IS NOT NULL"):
            return (Form(stated), *ISO_DATES)
        return (*ISO_DATES, *LOCAL_DATES)

    def _check_number(self, form: Form) -> None:
        """Amounts must be in one currency, and 1,250 must not be open to two readings."""
        reading = self.reading
        if not form.type:
            amounts = reading.work.fetch("read/values/text_values:currencies", cells=self.cells)
            if len(amounts) > 1:
                shown = listed(sorted(amounts["cell"].to_pylist()), 3)
                raise DataError(f"{self._holds} several currencies: {shown}. Convert them to one.")
        # A bare number with the file's usual mark is taken at its word.
        if reading.options.decimal_mark or not self.any_match(f"[^-+0-9eE{usual_mark(reading)}]"):
            return
        if odd := self._disputed(form, POINT if form == COMMA else COMMA):
            raise question(
                f"{self._holds} {shortened(odd)}, which could have decimals or thousands.",
                {f"if 1{m}5 is one and a half": {"decimal_mark": m} for m in ".,"},
            )

    def _check_date(self, form: Form) -> None:
        for other in LOCAL_DATES[LOCAL_DATES.index(form) + 1 :]:
            if odd := self._disputed(form, other):
                raise question(
                    f"{self._holds} {shortened(odd)}, which could have the day or the month first.",
                    {"for the day": _stating(form, odd), "for the month": _stating(other, odd)},
                )

    def _disputed(self, form: Form, other: Form) -> str | None:
        """A text that another form reads differently, if that form fits them all too."""
        differ = f"{self._value(form)} <> {self._value(other)}"
        return next(iter(self._examples(differ)), None) if self.fitting([other]) else None

    def _refusal(self, sort: Sort) -> DataError:
        forms, cause = self._forms(sort), f"The column {self.name!r} is used as a {sort}, but holds"
        odd = self._examples(self._unread(forms), MOST_MARKERS + 1)
        if not odd:  # Each text has some form, so each form that some have lacks another.
            used = (form for form in forms if self._examples(f"NOT {self._unread([form])}"))
            unlike = {self._examples(self._unread([form]))[0] for form in used}
            return DataError(
                f"{cause} {listed(sorted(unlike))}, which cannot be read exactly in one way."
                " Write them alike."
            )
        if sort == "number" and self.fitting(ISO_DATES):
            return DataError(
                f"{cause} {shortened(odd[0])}. In SQL, put a date in quotes: '2025-07-01'."
            )
        cause += f" {shortened(odd[0])}."
        for form in (EXCEL, Form("%Y%m%d"), *LOCAL_DATES) if sort == "date" else ():
            unread = f"regexp_matches(cell, '[0-9]') AND {self._unread([form])}"
            if form not in forms and self.any_match("[0-9]") and not self._examples(unread):
                return question(cause, {"if its dates are so written": _stating(form, odd[0])})
        if self.include(sort) and (ways := as_missing(self.reading, odd)):
            return question(cause, ways)
        formats = ", or give their date_format= in the codes of strptime" if sort == "date" else ""
        return DataError(
            f"{cause} Mend such values{formats}. To compare texts, write"
            f" CAST({self.reading.quote(self.name)} AS VARCHAR)."
        )

    @property
    def _holds(self) -> str:
        return f"The column {self.name!r} holds" if self.name else "The SQL holds"

    def _value(self, form: Form, cell: str = "cell") -> str:
        """An expression for a text's value, which is NULL if it has another form."""
        render = self.reading.work.render
        if form == ZONED:  # A cast allows no space before the offset.
            tight = f"replace(replace({cell}, ' -', '-'), ' +', '+')"
            return render("read/values/text_values:shaped", cell, *form, tight)
        if form.type:
            return render("read/values/text_values:shaped", cell, *form)
        if form in (POINT, COMMA):
            return render("read/values/text_values:written_number", cell, form.spelling)
        if form == EXCEL:
            return render("read/values/text_values:excel_date", cell, _ISO)
        day = re.sub("[./]", "-", form.spelling)
        formats = [self.reading.literal(day + hour) for hour in _HOURS]
        return render("read/values/text_values:written_date", cell, formats, "%Y" in day)

    def _unread(self, forms: Iterable[Form]) -> str:
        return " AND ".join(f"({self._value(form)} IS NULL)" for form in forms)

    def _examples(self, condition: str, most: int = 1) -> list[str]:
        if (condition, most) not in self._found:
            rows = self.reading.work.fetch(
                "read/values/text_values:examples", cells=self.cells, condition=condition, most=most
            )
            self._found[condition, most] = sorted(rows["cell"].to_pylist())
        return self._found[condition, most]


def _stating(form: Form, text: str) -> dict[str, object]:
    """The option that states a form of dates, with the text's own mark between the parts."""
    return {"date_format": form.spelling.replace("-", re.sub("[^./-]", "", text)[:1])}


def usual_mark(reading: Reading) -> str:
    return reading.options.decimal_mark or ("," if reading.decimal_comma else ".")


def as_missing(reading: Reading, words: Sequence[str]) -> dict[str, dict[str, object]]:
    """The way out that reads words such as n/a or #DIV/0! as no value. 12 kg is no such word."""
    if len(words) > MOST_MARKERS or any(re.match(r"(?!#\D).*\d", word) for word in words):
        return {}
    markers = [*reading.options.markers, *words]
    return {"if that means no value": {"missing": markers if len(markers) > 1 else markers[0]}}


def own_sort(columns: Sequence[TextValues]) -> Sort | None:
    """What columns are where nothing asks for a type. Ids, and codes as 007 or 12E3, stay text."""
    sort = next((sort for sort in SORTS if all(column.are(sort) for column in columns)), None)
    codes = (c.are_ids or c.any_match("^[-+]?0[0-9]|^[0-9]+[eE][0-9]") for c in columns)
    return None if sort == "number" and any(codes) else sort


def likeliest(columns: Sequence[TextValues], sorts: Sequence[Sort] = SORTS) -> Sort:
    """The sort that all the values have, or else the one to name in the refusal."""
    shared = (sort for sort in sorts if all(column.are(sort) for column in columns))
    partial = (sort for sort in sorts if any(column.include(sort) for column in columns))
    return next(shared, None) or next(partial, sorts[0])
