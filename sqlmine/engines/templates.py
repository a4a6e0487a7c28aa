"""Renders the queries in `sql/`. Each sees its engine's macros as `db`."""

from functools import cache

import jinja2


def render(dialect: str, template: str, /, *arguments: object, **parameters: object) -> str:
    """The SQL of a query. Nothing is escaped here: callers pass safe text only.

    `rules/level` is the file `sql/rules/level.sql`, and `tables:copy` is the macro `copy` in the
    file `sql/tables.sql`.
    """
    file, _, macro = template.partition(":")
    found = _environment(dialect).get_template(f"{file}.sql")
    if macro:
        return str(getattr(found.module, macro)(*arguments, **parameters)).strip()
    return found.render(parameters).strip()


@cache
def _environment(dialect: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine.sql", ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["db"] = environment.get_template(f"engines/{dialect}/dialect.sql").module
    return environment
