"""What `--rules` names: a file, or else a table of the database."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from sqlmine.cli.options import given
from sqlmine.cli.output import Output


def saved_rules(name: str, source: Mapping[str, Any], output: Output) -> object:
    output.protect([name, source["con"]])
    if not source["con"] or Path(name).is_file():
        return name
    from sqlmine.api.call import Target
    from sqlmine.api.given_rules import stored_rules
    from sqlmine.model import Resources

    resources = Resources(**given({f.name: source.get(f.name) for f in fields(Resources)}))
    tables = filter(None, (output.into, output.into_long))
    targets = [Target.of(table, output.replace, output.append) for table in tables]
    return stored_rules(name, source["con"], resources, filter(None, targets))
