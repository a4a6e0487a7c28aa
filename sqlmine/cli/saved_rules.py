"""What `--rules` names: a file, or else a table of the database."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from sqlmine.cli.options import given


def saved_rules(name: str, source: Mapping[str, Any]) -> object:
    if not source["con"] or Path(name).is_file():
        return name
    from sqlmine.features.rescore.saved_rules import stored_rules
    from sqlmine.model import Resources

    resources = Resources(**given({f.name: source.get(f.name) for f in fields(Resources)}))
    return stored_rules(name, source["con"], resources)
