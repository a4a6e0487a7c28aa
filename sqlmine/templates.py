"""Renders the queries in `sql/`. Each sees its engine's macros as `db`."""

from functools import cache

import jinja2


def render(dialect: str, template: str, /, **parameters: object) -> str:
    """The SQL of `sql/<template>.sql`. Nothing is escaped here: callers pass safe text only."""
    return _environment(dialect).get_template(f"{template}.sql").render(parameters).strip()


@cache
def _environment(dialect: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine.sql", ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["db"] = environment.get_template(f"dialects/{dialect}.sql").module
    return environment
