"""Tells from texts themselves whether they are all numbers, dates or times."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from sqlmine.errors import DataError
from sqlmine.model import Table
from sqlmine.read.reading import Reading, shortened

Sort = Literal["number", "date", "time"]
SORTS: tuple[Sort, ...] = ("number", "date", "time")

_DAYS = ("%d-%m-%Y", "%m-%d-%Y", "%Y-%m-%d", "%d-%m-%y", "%m-%d-%y", "%d-%b-%Y", "%d-%b-%y")
_DAYS_IN_WORDS = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_HOURS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_REMEDIES = {
    "number": "Mend that value, or list it under missing=.",
    "date": 'Say how its dates are spelt, as in date_format="%d/%m/%Y", or list that value under'
    " missing=.",
    "time": "Mend that value, or list it under missing=.",
}


class Form(NamedTuple):
    """A way to read text: a macro of `sql/read/text.sql` and its arguments."""

    macro: str
    given: tuple[object, ...] = ()
    cast: str | None = None  # the type, if a plain cast reads the texts that have this form


ISO_DATES = (Form("iso_timestamp", cast="TIMESTAMP"), Form("zoned_timestamp", cast="TIMESTAMPTZ"))
LOCAL_DATES = tuple(
    Form("written_date", ([day + hour for hour in _HOURS],)) for day in _DAYS + _DAYS_IN_WORDS
)


class TextValues:
    """The distinct texts of a column, or of some constants. `cells` has the column `cell`."""

    def __init__(
        self, reading: Reading, name: str, cells: Table | str, *, ids: bool = False
    ) -> None:
        self.name, self.cells, self._reading = name, cells, reading
        self.are_ids = ids  # whether they are the keys, items or groups
        date_format = reading.options.date_format
        stated = [Form("given_date", (reading.literal(date_format),))] if date_format else []
        self._forms: Mapping[Sort, Sequence[Form]] = {
            "number": (
                Form("integer", cast="BIGINT"),
                Form("huge_integer", cast="HUGEINT"),
                Form("real", cast="DOUBLE"),
                Form("long_decimal"),
                Form("decimal_comma", (reading.decimal_comma,)),
            ),
            "date": (*stated, *ISO_DATES, *(() if stated else LOCAL_DATES)),
            "time": (Form("time"),),
        }
        self._found: dict[Sort, Form | None] = {}

    def are(self, sort: Sort) -> bool:
        return self._form(sort) is not None

    def fitting(self, forms: Sequence[Form]) -> list[Form]:
        """The forms that every text has."""
        misfits = self._misfits([self._tried(form) for form in forms])
        return [form for form, misfit in zip(forms, misfits, strict=True) if misfit is None]

    def include(self, sort: Sort) -> bool:
        """Whether any text is of a sort."""
        return self._example(f"{self._in_any_form(sort)} IS NOT NULL") is not None

    @cached_property
    def are_codes(self) -> bool:
        """Whether they only look like numbers: ids, or such texts as 007."""
        return (
            self.are_ids
            or self._example(self._reading.work.render("read/text:is_code", "cell")) is not None
        )

    @cached_property
    def have_digits(self) -> bool:
        return self._example(self._reading.work.spell("matches", "cell", "[0-9]")) is not None

    def read(self, sort: Sort, cell: str) -> str:
        """An expression that reads one of the texts, or an error that names one that is unfit."""
        form = self._form(sort)
        if form is None:
            raise self._refusal(sort)
        return self.spelled(form, cell)

    def spelled(self, form: Form, cell: str) -> str:
        # A cast spares each row the test of its form.
        return f"CAST({cell} AS {form.cast})" if form.cast else self._tried(form, cell)

    def _form(self, sort: Sort) -> Form | None:
        if sort not in self._found:
            forms = self._forms[sort]
            # The local dates are many and slow to try, so they come only if need be.
            fitting = self.fitting([form for form in forms if form not in LOCAL_DATES])
            if not fitting and forms[-1] in LOCAL_DATES:
                fitting = self.fitting(LOCAL_DATES)
                self._check_agreement(fitting)
            self._found[sort] = next(iter(fitting), None)
        return self._found[sort]

    def _check_agreement(self, forms: Sequence[Form]) -> None:
        differences = [f"{self._tried(forms[0])} <> {self._tried(form)}" for form in forms[1:]]
        if differences and (odd := self._example(" OR ".join(differences))):
            raise DataError(
                f"In the column {self.name!r}, {shortened(odd)} could have the day or the month"
                ' first. Say which, as in date_format="%d/%m/%Y".'
            )

    def _refusal(self, sort: Sort) -> DataError:
        used = f"The column {self.name!r} is used as a {sort}, but holds"
        odd = self._example(f"{self._in_any_form(sort)} IS NULL")
        if odd is None:
            # Each text fits some form, so two that need different ones are shown.
            tried = [self._tried(form) for form in self._forms[sort]]
            odd = self._example(f"{tried[0]} IS NULL")
            own = f"cell = {self._reading.literal(odd or '')}"
            form = next(form for form in tried if self._example(f"{own} AND {form} IS NOT NULL"))
            return DataError(
                f"{used} {shortened(odd)} and {shortened(self._example(f'{form} IS NULL'))}, which"
                " cannot be read exactly in one way. Write them alike."
            )
        if sort == "number" and self.fitting(ISO_DATES):
            return DataError(
                f"{used} {shortened(odd)}. In SQL, put a date in quotes: '2025-07-01'."
            )
        return DataError(
            f"{used} {shortened(odd)}. {_REMEDIES[sort]} To compare texts, write"
            f" CAST({self._reading.quote(self.name)} AS VARCHAR)."
        )

    def _tried(self, form: Form, cell: str = "cell") -> str:
        return self._reading.work.render(f"read/text:{form.macro}", cell, *form.given)

    def _in_any_form(self, sort: Sort) -> str:
        tests = " OR ".join(f"{self._tried(form)} IS NOT NULL" for form in self._forms[sort])
        return f"nullif({tests}, false)"

    def _example(self, condition: str) -> str | None:
        return self._misfits([f"CASE WHEN {condition} THEN NULL ELSE 1 END"])[0]

    def _misfits(self, readings: Sequence[str]) -> list[str | None]:
        row = self._reading.work.row("read/misfits", values=self.cells, readings=readings)
        return list(row.values())
