"""`--dry-run`: the estimate of a run, in place of the run."""

import inspect
import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import click

from sqlmine.cli.messages import harmless
from sqlmine.cli.output import Output

dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Print an estimate of the work and the plan; write nothing."
)


def show_estimate(baskets: Any, mining: Mapping[str, Any], output: Output) -> None:
    if mining.get("basis", "all") != "all":  # a basis comes from the closed sets
        mining = {**mining, "kind": "closed"}
    heeded = inspect.signature(baskets.estimate).parameters
    estimate = baskets.estimate(**{name: mining[name] for name in mining if name in heeded})
    output.progress.close()
    as_json = output.format in ("json", "jsonl")
    click.echo(json.dumps(asdict(estimate)) if as_json else harmless(str(estimate)))
    if ignored := [f"{name}=" for name in mining if name not in (*heeded, "basis")]:
        output.tell(f"The estimate takes no account of {', '.join(ignored)}.")
