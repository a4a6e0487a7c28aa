"""`sqlmine.violations`: the rows that break one functional dependency."""

from sqlmine.errors import UsageError
from sqlmine.features.dependencies.table import Columns, open_table
from sqlmine.output import Result
from sqlmine.session import Loader


class Violations(Result):
    noun = "violating row"
    unit = "row"


def violations(loader: Loader, determinant: Columns, dependent: Columns) -> Violations:
    if not dependent:
        raise UsageError("Give dependent=, the column that should be determined.")
    with open_table(loader) as table:
        left, right, columns = table.named(determinant), table.named(dependent), table.chosen(None)
        quote, flag = table.work.engine.quote, "remove"
        while flag in map(str.lower, [*columns, *left, *right]):
            flag += "_"
        columns = [name for name in table.relation.columns if name in (*columns, *left, *right)]
        rows = table.work.fetch(
            "features/dependencies/violations",
            source=table.relation,
            columns=[quote(name) for name in columns],
            determinant=[table.cell(name) for name in left],
            dependent=[table.cell(name) for name in right],
            others=[table.cell(name) for name in columns if name not in (*left, *right)],
            flag=quote(flag),
        )
        size = table.work.row("tables:count", table=table.relation)["total"]
        removed = rows[flag].to_numpy().sum()
        note = (
            f"The dependency holds without {removed:,} of them: an error of {removed / size:.4g}."
            if removed
            else "The dependency holds."
        )
        settings = {"determinant": left, "dependent": right}
        return table.result(Violations, rows, size, settings, [note])
